#include <gmock/gmock.h>

#include <csignal>
#include <filesystem>

#include "common/recording/recording.hpp"
#include "tests/support/process.hpp"
#include "tests/support/textured_model.hpp"
#include "tests/viewer/photograph.hpp"

namespace skittish::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using Words = std::vector<std::string>;

constexpr int width = 480;
constexpr int height = 270;

/// Three sheep face a wolf that stands 40 m off, and from the third second is upon them.
constexpr auto scare = R"(<scenario duration="6">
  <field width="90" depth="30"/>
  <weather wind-speed="2"/>
  <animal species="sheep" x="0" y="0" heading="0"/>
  <animal species="sheep" x="-2" y="2" heading="0"/>
  <animal species="sheep" x="-2" y="-2" heading="0"/>
  <animal species="wolf">
    <waypoint t="2" x="40" y="0"/> <waypoint t="3" x="4" y="0"/>
  </animal>
</scenario>)";

/// A red roof, 4 m square and 1 m up.
constexpr auto roof =
    "mtllib roof.mtl\nusemtl red\nv -2 1 -2\nv -2 1 2\nv 2 1 2\nv 2 1 -2\nf 1 2 3 4\n";
constexpr auto with_roof = R"(<scenario duration="1"><scenery model="roof.obj"/></scenario>)";

Words operator+(Words words, const Words& more) {
    words.insert(words.end(), more.begin(), more.end());
    return words;
}

class Capture : public testing::Test {
  protected:
    std::string record(const std::string& scenario = scare, const Words& options = {}) {
        std::string path = scratch.path("run.herd");
        const Outcome outcome = skittish(Words{"run", scratch.write("scenario.xml", scenario),
                                               "--brains", "inline", "--out", path, "--force"} +
                                         options);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return path;
    }
    static Outcome view(const Words& arguments, const Words& environment = {}) {
        return skittish(Words{"view", "--size", "480x270"} + arguments,
                        Words{"DISPLAY"} + environment);
    }
    Photograph photograph(const Words& arguments) {
        const std::string path = scratch.path("picture.png");
        fs::remove(path);
        const Outcome outcome = view(arguments + Words{"--screenshot", path});
        EXPECT_EQ(outcome.status, 0);
        EXPECT_THAT(outcome.err, testing::Not(HasSubstr("OpenSceneGraph")));
        return Photograph(path);
    }
    void expect_refusal(const Words& arguments, int status, const std::string& cause,
                        const Words& environment = {}) {
        const Outcome outcome =
            view(arguments + Words{"--screenshot", scratch.path("never.png")}, environment);
        EXPECT_EQ(outcome.status, status) << cause;
        EXPECT_THAT(outcome.err, HasSubstr(cause));
        for (const auto& file : fs::directory_iterator(scratch.path()))
            EXPECT_FALSE(file.path().filename().string().starts_with("never")) << cause;
    }

    Scratch scratch;
};

TEST_F(Capture, AScreenshotShowsSkyGrassAndSheepThatFearThenTints) {
    const std::string run = record();
    const Photograph calm = photograph({run, "--bare"});
    EXPECT_EQ(calm.width(), width);
    EXPECT_EQ(calm.height(), height);
    EXPECT_TRUE(is_sky(calm.at(0, 0)) || is_sky(calm.at(width - 1, 0)));
    EXPECT_GT(calm.count(is_grass), width * height / 2);
    EXPECT_GT(calm.count_where([&](int x, int y) { return y > 100 && is_wool(calm.at(x, y)); }),
              30);
    EXPECT_EQ(calm.count(is_frightened), 0);

    EXPECT_GT(photograph({run, "--bare", "--at", "4.5"}).count(is_frightened), 30);
    EXPECT_EQ(photograph({run, "--bare", "--at", "4.5", "--overlays", "none"}).count(is_frightened),
              0);
}

TEST_F(Capture, ALiveWorldIsPicturedAtTheTimeAsked) {
    const Process world({"skittish", "run", scratch.write("scare.xml", scare), "--brains", "inline",
                         "--speed", "2", "--duration", "600", "--set", "sheep.fear.fall=600"});
    const Photograph picture = photograph({world.address(), "--bare", "--at", "4"});
    EXPECT_GT(picture.count(is_grass), width * height / 2);
    EXPECT_GT(picture.count(is_frightened), 10);
}

TEST_F(Capture, EachOverlayMarksThePicture) {
    const Words plain{record(), "--bare", "--at", "4.5", "--pitch", "40", "--overlays"};
    const Photograph none = photograph(plain + Words{"none"});
    EXPECT_EQ(photograph(plain + Words{"none"}).differences_from(none), 0);
    for (const std::string overlay : {"scent", "zones", "steering", "trails", "wind"})
        EXPECT_GT(photograph(plain + Words{overlay}).differences_from(none), 60) << overlay;
}

TEST_F(Capture, CoatsShowAGeneOrAFamily) {
    const std::string run = record(R"(<scenario duration="1" tick-rate="5">
        <herd species="breeding-sheep" count="6" radius="3"/></scenario>)");
    const Photograph plain = photograph({run, "--bare"});
    const Photograph by_gene = photograph({run, "--bare", "--colour", "marker"});
    EXPECT_GT(by_gene.differences_from(plain), 200);
    EXPECT_GT(photograph({run, "--bare", "--colour", "family"}).differences_from(by_gene), 200);
    EXPECT_THAT(view({run, "--colour", "markr", "--screenshot", scratch.path("no.png")}).err,
                HasSubstr("marker"));
}

TEST_F(Capture, TheLegendAndTheInspectorAreInThePicture) {
    const std::string run = record();
    // Nobody is afraid yet, so this colour can only be the legend's.
    EXPECT_GT(photograph({run}).count(is_frightened), 50);
    const auto lit = [](Pixel p) { return p.red > 200 && p.green > 130 && p.blue < 40; };
    EXPECT_EQ(photograph({run, "--at", "4"}).count(lit), 0);
    EXPECT_GT(photograph({run, "--at", "4", "--inspect", "--animal", "0"}).count(lit), 500);
}

TEST_F(Capture, TheMapAndTheMarkersAreInAPictureOnlyIfAskedFor) {
    const std::string run = record();
    const auto predator = [](Pixel p) { return p == Pixel{0xE6, 0x9F, 0}; };
    EXPECT_EQ(photograph({run}).count(predator), 0);
    EXPECT_GT(photograph({run, "--map"}).count(predator), 500) << "the wolf is out of sight";
    const int with_no_marker =
        photograph({run, "--map", "--at", "4", "--place", "4,0"}).count(predator);
    EXPECT_GT(with_no_marker, 5);
    EXPECT_LT(with_no_marker, 200);
}

TEST_F(Capture, CamerasStandWhereTheyAreTold) {
    const Words plain{record(), "--bare", "--animal", "0", "--camera"};
    const auto wool_in = [&](const Words& camera) {
        const Photograph picture = photograph(plain + camera);
        return picture.count_where(
            [&](int x, int y) { return y > height * 0.46 && is_wool(picture.at(x, y)); });
    };
    const int from_afar = wool_in({"orbit"});
    EXPECT_GT(wool_in({"follow"}), 2 * from_afar);
    EXPECT_GT(wool_in({"walk", "--place", "0,-3"}), 2 * from_afar);
    // The others stand behind it, and it cannot see itself.
    EXPECT_LT(wool_in({"eyes"}), from_afar / 2);
}

TEST_F(Capture, AStereoPairShowsOneSceneFromTwoPlaces) {
    const Photograph pair = photograph({record(), "--stereo", "--at", "4.5"});
    const auto afraid_in = [&](int half) {
        return pair.count_where(
            [&](int x, int y) { return x / (width / 2) == half && is_frightened(pair.at(x, y)); });
    };
    EXPECT_GT(afraid_in(0), 10);
    EXPECT_NEAR(afraid_in(0), afraid_in(1), 0.3 * afraid_in(0));
    EXPECT_GT(pair.count_where([&](int x, int y) {
        return x < width / 2 && pair.at(x, y) != pair.at(x + width / 2, y);
    }),
              width * height / 8);
}

TEST_F(Capture, TheLightFollowsTheHour) {
    const auto dark = [](Pixel p) { return p.red + p.green + p.blue < 200; };
    EXPECT_LT(photograph({record(), "--bare"}).count(dark), width * height / 10);
    EXPECT_GT(photograph({record(scare, {"--set", "weather.hour=0"}), "--bare"}).count(dark),
              width * height * 8 / 10);
}

TEST_F(Capture, GrassShowsWhereItHasBeenEaten) {
    const std::string run = record(R"(<scenario duration="900">
        <field width="12" depth="12"/> <herd count="12" radius="4"/></scenario>)");
    const Words above{run, "--bare", "--place", "0,0", "--distance", "12", "--pitch", "90", "--at"};
    EXPECT_LT(photograph(above + Words{"900"}).count(is_grass),
              photograph(above + Words{"0"}).count(is_grass) * 3 / 4);
}

TEST_F(Capture, AModelHasItsMaterialsFromDiskOrFromTheRecording) {
    scratch.write("roof.obj", roof);
    scratch.write("roof.mtl", "newmtl red\nKd 1 0 0\nKa 1 0 0\nKs 0 0 0\n");
    const Words above{record(with_roof), "--bare", "--distance", "12", "--pitch", "90"};
    const auto red = [](Pixel p) { return p.red > 2 * p.green + 50; };
    EXPECT_GT(photograph(above).count(red), 10'000);

    for (const std::string name : {"roof.obj", "roof.mtl"}) fs::remove(scratch.path(name));
    EXPECT_GT(photograph(above).count(red), 10'000);
}

TEST_F(Capture, AnAc3dModelStandsWithYUp) {
    scratch.write(
        "roof.ac",
        "AC3Db\nMATERIAL \"red\" rgb 1 0 0 amb 0 0 0 emis 0 0 0 spec 0 0 0 shi 0 trans 0\n"
        "OBJECT world\nkids 1\nOBJECT poly\nnumvert 4\n-2 1 -2\n-2 1 2\n2 1 2\n2 1 -2\n"
        "numsurf 1\nSURF 0x20\nmat 0\nrefs 4\n0 0 0\n1 0 0\n2 0 0\n3 0 0\nkids 0\n");
    const std::string run =
        record(R"(<scenario duration="0"><scenery model="roof.ac"/></scenario>)");
    EXPECT_GT(photograph({run, "--bare", "--distance", "12", "--pitch", "90"}).count([](Pixel p) {
        return p.red > 2 * p.green + 150;
    }),
              10'000);
}

TEST_F(Capture, CheckNamesABrokenModelAndAMissingTexture) {
    write_textured_tile(scratch);
    fs::remove(scratch.path("two colours.ppm"));
    scratch.write("roof.obj", "no model");
    const Outcome outcome = skittish(
        {"check",
         scratch.write(
             "field.xml",
             R"(<scenario><animal species="tile.xml"/><scenery model="roof.obj"/></scenario>)")});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr("two colours.ppm is left out"),
                                            HasSubstr("field.xml:1: expected a model")));
}

TEST_F(Capture, SceneryAndFiguresKeepTheirTexturesInARecording) {
    for (const std::string tile :
         {R"(<scenery model="tile.obj"/>)", R"(<animal species="tile.xml" heading="270"/>)"}) {
        write_textured_tile(scratch);
        const std::string run = record(R"(<scenario duration="0">)" + tile + "</scenario>");
        for (const std::string name : {"tile.obj", "tile.mtl", "two colours.ppm"})
            fs::remove(scratch.path(name));
        const Photograph picture = photograph({run, "--bare", "--place", "0,0", "--distance", "12",
                                               "--pitch", "89", "--bearing", "0"});
        const Pixel north = picture.at(width / 2, height / 2 - 25);
        const Pixel south = picture.at(width / 2, height / 2 + 25);
        EXPECT_GT(north.red, north.blue + 100) << tile;
        EXPECT_GT(south.blue, south.red + 100) << tile;
    }
}

TEST_F(Capture, AProgramWithoutTheReaderOfModelsBesideItFindsItOnThePath) {
    write_textured_tile(scratch);
    const std::string alone = scratch.path("skittish");
    fs::copy_file(program_folder() / "skittish", alone);
    const std::string run = scratch.path("run.herd");
    const std::string field = scratch.write(
        "field.xml", R"(<scenario duration="0"><scenery model="tile.obj"/></scenario>)");
    const Outcome outcome = Process({alone, "run", field, "--brains=inline", "--out", run},
                                    {"PATH=" + program_folder().string()})
                                .finish();
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_TRUE(Recording(run).head().recipe.files.contains(scratch.path("two colours.ppm")));
}

TEST_F(Capture, ATextureThatIsNoPictureIsNamedAndNotKept) {
    write_textured_tile(scratch);
    scratch.write("two colours.ppm", "a secret");
    const std::string run = scratch.path("run.herd");
    const Outcome outcome = skittish(
        {"run",
         scratch.write("field.xml",
                       R"(<scenario duration="0"><animal species="tile.xml"/></scenario>)"),
         "--out", run});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, HasSubstr("two colours.ppm is left out: it is not a PNG"));
    EXPECT_FALSE(Recording(run).head().recipe.files.contains(scratch.path("two colours.ppm")));
}

TEST_F(Capture, AVideoHasEveryFrameWhateverItsName) {
    const std::string run = record();
    for (const std::string name : {"-a: $(b) 100%d.mp4", "small.GIF"}) {
        const std::string video = scratch.path(name);
        const Outcome outcome = view({run, "--bare", "--video", video, "--at", "1", "--until", "5",
                                      "--speed", "2", "--fps", "5"});
        ASSERT_EQ(outcome.status, 0) << outcome.err;
        const Scratch frames;
        ASSERT_EQ(Process({"ffmpeg", "-i", "file:" + video, frames.path("%d.png")}).finish().status,
                  0);
        EXPECT_EQ(Photograph(frames.path("1.png")).count(is_frightened), 0);
        EXPECT_GT(Photograph(frames.path("10.png")).count(is_frightened), 10);
        EXPECT_FALSE(fs::exists(frames.path("11.png")));
    }
}

TEST_F(Capture, FramesCanBeTimed) {
    const Outcome outcome = view({record(), "--time-frames", "3"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.out, HasSubstr(" ms a frame: the median of 3 at 480x270"));
}

TEST_F(Capture, ARunThatWasKilledIsShownWithAWarning) {
    const std::string run = scratch.path("killed.herd");
    Process world(
        {"skittish", "run", "meadow", "--brains", "inline", "--speed", "1", "--out", run});
    ASSERT_TRUE(eventually([&] { return skittish({"export", run, "-"}).status == 0; }));
    world.signal(SIGKILL);
    world.finish();
    const Outcome outcome = view({run, "--screenshot", scratch.path("killed.png")});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, HasSubstr("has not ended in good order"));
    EXPECT_GT(Photograph(scratch.path("killed.png")).count(is_grass), width * height / 3);
}

TEST_F(Capture, BadInputIsNamedAndLeavesNoPicture) {
    const std::string run = record();
    const std::string whole = read_file(run);
    expect_refusal({scratch.write("cut.herd", whole.substr(0, whole.size() / 2))}, 2, "cut.herd: ");
    expect_refusal({scratch.write("poem.herd", "Little lamb")}, 2, "another kind of file");
    expect_refusal({scratch.path("absent.herd")}, 2, "absent.herd: expected a recording");
    expect_refusal({run, "--at", "7"}, 2, "--at 7: expected at most 6, where the recording ends");
    expect_refusal({run, "--animal", "4"}, 2, "--animal 4: expected an id below 4");
    expect_refusal({run, "--overlays", "fear,sent"}, 2, "did you mean scent?");
    expect_refusal({run, "--camera", "drone"}, 2, "orbit, follow, eyes or walk");
    expect_refusal({run, "--place", "1;2"}, 2, "--place 1;2: expected");
    expect_refusal({run, "--video", scratch.path("absent/film.mp4")}, 2, "cannot write this file");

    scratch.write("roof.obj", "no model");
    expect_refusal({record(with_roof)}, 2, "scenario.xml:1: expected a model");
}

TEST_F(Capture, WhatTheHostLacksIsNamedAndLeavesNoPicture) {
    const std::string run = record();
    expect_refusal({run, "--video", scratch.path("never.mp4")}, 1, "--video needs ffmpeg",
                   {"PATH=" + scratch.path()});
    // Mesa 25 crashes if its cache holds a shader that it is then forced to refuse.
    expect_refusal({run}, 1, "a shader failed",
                   {"force_glsl_version=110", "MESA_SHADER_CACHE_DISABLE=true"});
    expect_refusal({run}, 1, "libegl-mesa0", {"__EGL_VENDOR_LIBRARY_DIRS=" + scratch.path()});

    const Outcome unset = view({run});
    EXPECT_EQ(unset.status, 1);
    EXPECT_THAT(unset.err, HasSubstr("DISPLAY is not set. Without a display, use --screenshot"));
    const Outcome wrong = skittish({"view", run}, {"DISPLAY=nonsense"});
    EXPECT_EQ(wrong.status, 1);
    EXPECT_THAT(wrong.err, HasSubstr("cannot open an OpenGL window on display nonsense"));
}

TEST_F(Capture, HelpEndsWithAnExample) {
    EXPECT_THAT(view({"--help"}).out, HasSubstr("Example: skittish view "));
}

}  // namespace
}  // namespace skittish::test
