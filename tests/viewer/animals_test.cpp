#include <gmock/gmock.h>

#include "figure/figure_file.hpp"
#include "figure/mesh.hpp"
#include "figure/model.hpp"
#include "server/snapshot.hpp"
#include "tests/support/process.hpp"
#include "tests/support/worlds.hpp"
#include "viewer/animals/herd_node.hpp"
#include "viewer/output/canvas.hpp"
#include "viewer/output/offscreen.hpp"

namespace skittish::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

/// A herd at its first frame, seen from the south.
struct Stage {
    explicit Stage(const std::string& body) : scenario(scenario_of(body)) {
        complete_for_watching(frame, *scenario,
                              [&](AnimalId id) { return world.at(col::species, id); });
    }

    void show_from(float distance_m) {
        shot.eye = {0, -0.8F * distance_m, 0.6F * distance_m};
        shot.forward = {0, 0.8F, -0.6F};
        shot.focus_m = distance_m;
        shot.far_m = 10 * distance_m;
        view.eye = shot.eye;
        view.view_projection = shot.view() * shot.projection();
        view.height_px = static_cast<float>(shot.size.height);
        herd.update({&frame, &frame, 0, 0}, view);
    }

    std::shared_ptr<const Model> scenario;
    World world{scenario};
    Frame frame = frame_of(world);
    HerdNode herd{scenario};
    viewer::Shot shot;
    HerdView view;
};

TEST(Animals, AHerdOfAnySizeCostsABoundedNumberOfTrianglesEach) {
    Stage stage(R"(<herd species="sheep" count="10000" radius="60"/>)");
    for (const float distance_m : {10.0F, 40.0F, 170.0F}) {
        stage.show_from(distance_m);
        const HerdNode::Load load = stage.herd.load();
        EXPECT_LE(load.triangles, 160'000 + 40 * load.animals) << distance_m;
        EXPECT_EQ(load.animals == 10'000, distance_m > 100) << "those out of view are left out";
    }
}

TEST(Animals, TheAbsentAndTheOneLookedThroughAreNotDrawn) {
    Stage stage(R"(<herd species="sheep" count="3" radius="2"/>)");
    stage.frame[Frame::Column::posture][1] = static_cast<int>(Posture::absent);
    complete_for_watching(stage.frame, *stage.scenario, [](AnimalId) { return std::uint8_t{0}; });
    stage.view.left_out = 2;
    stage.show_from(10);
    EXPECT_EQ(stage.herd.load().animals, 1);
    EXPECT_FALSE(stage.herd.present(1));
}

TEST(Animals, AnEyeIsAheadOfTheBodyAndGoesDownToGraze) {
    Stage stage(R"(<animal species="sheep" x="3" y="4" heading="90"/>)");
    stage.show_from(10);
    const osg::Vec3f eye = stage.herd.eye_point(0);
    EXPECT_NEAR(eye.y(), 4.57, 0.12);
    EXPECT_NEAR(eye.z(), stage.herd.height_m(0), 0.1);
    stage.frame[Frame::Column::posture][0] = static_cast<int>(Posture::eating);
    stage.herd.move({&stage.frame, &stage.frame, 0, 5});
    EXPECT_LT(stage.herd.eye_point(0).z(), 0.25);
}

TEST(Animals, ASheepIsWhiteUntilFearTintsItNearOrFar) {
    Stage stage(R"(<animal species="sheep" x="0" y="0" heading="0"/>)");
    stage.frame[Frame::Column::fear][0] = 1'000;
    const viewer::Offscreen context(stage.shot.size, false);
    viewer::Canvas canvas;
    for (const float distance_m : {150.0F, 60.0F, 4.0F}) {
        for (const bool tinted : {false, true}) {
            stage.view.tint_by_fear = tinted;
            stage.show_from(distance_m);
            canvas.draw(*stage.herd.node(), stage.shot, 0);
            const viewer::Picture picture = viewer::read_picture(stage.shot.size);
            const viewer::Size size = picture.size;
            const Vec2 back = stage.shot.pixel_of({0, 0, 0.6F}).value_or(Vec2{});
            const std::uint8_t* const rgb =
                &picture.bytes.at(3 * (std::lround(back.y) * size.width + std::lround(back.x)));
            EXPECT_GT(rgb[0], 130) << distance_m;
            EXPECT_EQ(rgb[1] < rgb[0] / 2, tinted) << distance_m;
        }
    }
}

/// A hopper in the thesis's formats: a body in AC3D, on a Wavefront leg that is 1 long.
class OwnCreature : public testing::Test {
  protected:
    OwnCreature() {
        scratch.write("body.ac", R"(AC3Db
MATERIAL "blue" rgb 0 0 1 amb 0 0 0 emis 0 0 0 spec 0 0 0 shi 0 trans 0
OBJECT world
kids 1
OBJECT poly
numvert 3
0 0 0
0 0 2
0 0.5 0
numsurf 1
SURF 0x20
mat 0
refs 3
0 0 0
1 0 0
2 0 0
kids 0
)");
        scratch.write("leg.obj",
                      "mtllib paint.mtl\nusemtl red\nv 0 -1 0\nv 0 0 0.1\nv 0 0 -0.1\nf 1 2 3\n");
        scratch.write("paint.mtl", "newmtl red\nKd 1 0 0\n");
        scratch.write("hopper.frame", "frame 0 1 -30\nframe 1 1 30\n");
    }

    [[nodiscard]] std::string geom_with(const std::string& leg) const {
        return scratch.write(
            "hopper.geom",
            "root-joint - 0 0 0\njoint 0 0 0 0\npart 0 0 0 0 body.ac BODY\npart 1 0 0 0 " + leg +
                " LEG\n");
    }

    [[nodiscard]] figure::Figure imported(const std::string& leg) const {
        Sources sources;
        figure::Figure hopper = figure::load_figure(sources, geom_with(leg), {});
        import_models(hopper, sources);
        return hopper;
    }

    /// Records one hopper, and then removes all of its files.
    [[nodiscard]] std::string recording_with(const std::string& leg) const {
        scratch.write("hopper.xml",
                      R"(<species name="hopper" figure=")" + geom_with(leg) + R"("/>)");
        const std::string scenario = scratch.write(
            "field.xml", R"(<scenario duration="1"><animal species="hopper.xml"/></scenario>)");
        std::string herd = outputs.path("run.herd");
        const Outcome run = skittish({"run", scenario, "--brains", "inline", "--out", herd});
        EXPECT_EQ(run.status, 0) << run.err;
        std::filesystem::remove_all(scratch.path());
        return herd;
    }

    Scratch scratch;
    Scratch outputs;
};

TEST_F(OwnCreature, KeepsItsColoursAndIsStoodOnTheGround) {
    const figure::Figure hopper = imported("leg.obj");
    EXPECT_FLOAT_EQ(hopper.height_m, 1.5);
    const figure::Mesh mesh = mesh_of(hopper, figure::Detail::near);
    ASSERT_EQ(mesh.triangles(), 2);
    const auto has = [&](glm::vec3 at, figure::Colour colour) {
        return std::ranges::any_of(mesh.vertices, [&](const auto& vertex) {
            return vertex.at == at && vertex.colour == colour;
        });
    };
    EXPECT_TRUE(has({2, 0, 1}, {0, 0, 1}));
    EXPECT_TRUE(has({0, 0, 0}, {1, 0, 0}));
}

TEST_F(OwnCreature, ItsStrideIsHowFarItsFeetCarryIt) {
    // Two legs of length 2 each push through 60 degrees, and swing back with the knee bent.
    scratch.write("hopper.frame",
                  "frame 0 1 -30\n frame 10 1 30\n frame 0 3 30\n frame 10 3 -30\n"
                  "frame 0 2 0\n frame 10 2 0\n frame 11 2 120\n frame 19 2 120\n"
                  "frame 0 4 0\n frame 1 4 120\n frame 9 4 120\n frame 10 4 0\n");
    const std::string geom = scratch.write("hopper.geom", R"(root-joint - 0 0 0
        joint 0 0.1 0 0
        joint 1 0 -1 0
        joint 0 -0.1 0 0
        joint 3 0 -1 0
        part 2 0 0 0 leg.obj
        part 4 0 0 0 leg.obj)");
    Sources sources;
    figure::Figure walker = figure::load_figure(sources, geom, {});
    import_models(walker, sources);
    EXPECT_NEAR(walker.gaits.at(0).stride_m, 4, 0.4);
}

TEST_F(OwnCreature, ABrokenModelIsNamedWithTheLineThatAskedForIt) {
    const std::string body = read_file(scratch.path("body.ac"));
    const std::map<std::string, std::string> broken{
        {"empty.obj", ""},
        {"words.obj", "this is no model\n"},
        {"speck.obj", "v 0 0 0\nf 1 1 1\n"},
        {"huge.obj", "v 0 0 0\nv 1e30 0 0\nv 0 1 0\nf 1 2 3\n"},
        {"cut.ac", body.substr(0, body.find("0 0 2"))},
        {"noise.3ds", std::string(300, '\xA5')},
        {"noise.osgt", std::string(300, '\xA5')},
        {"leg.unheard", "v 0 0 0\n"},
    };
    for (const auto& file : broken) {
        scratch.write(file.first, file.second);
        EXPECT_THAT(input_error_of([&] { std::ignore = imported(file.first); }),
                    AllOf(HasSubstr("hopper.geom:4: expected a model"), HasSubstr(file.first)));
    }
}

TEST_F(OwnCreature, TravelsInARecording) {
    const std::string herd = recording_with("leg.obj");
    const Outcome exported = skittish({"export", herd, outputs.path("run.glb")});
    EXPECT_EQ(exported.status, 0) << exported.err;
    EXPECT_THAT(read_file(outputs.path("run.glb")), HasSubstr(R"("joint-1")"));
    const Outcome viewed = skittish({"view", herd, "--screenshot", outputs.path("run.png")});
    EXPECT_EQ(viewed.status, 0) << viewed.err;
}

TEST_F(OwnCreature, ABrokenOneGivesStatus2AndNoFile) {
    scratch.write("words.obj", "this is no model\n");
    const std::string herd = recording_with("words.obj");
    for (const std::vector<std::string>& command :
         {std::vector<std::string>{"export", herd, outputs.path("run.glb")},
          {"view", herd, "--screenshot", outputs.path("run.png")}}) {
        const Outcome outcome = skittish(command);
        EXPECT_EQ(outcome.status, 2);
        EXPECT_THAT(outcome.err, HasSubstr("words.obj: it is not a well-formed .obj model"));
        EXPECT_FALSE(std::filesystem::exists(command.back()));
    }
}

TEST(Animals, ANewbornIsDrawnSmall) {
    Stage stage(R"(<herd species="breeding-sheep" count="2" radius="2"/>)");
    while (stage.world.birth_count() == 0) stage.world.step();
    stage.frame = frame_of(stage.world);
    stage.show_from(10);
    EXPECT_NEAR(stage.herd.height_m(2) / stage.herd.height_m(0), 0.55, 0.15);
}

}  // namespace
}  // namespace skittish::test
