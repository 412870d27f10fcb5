#include <fmt/core.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "lab/measures/observe.hpp"
#include "tests/support/process.hpp"
#include "tests/support/worlds.hpp"
#include "world/watch/insight.hpp"
#include "world/watch/playback.hpp"

namespace skittish::test {
namespace {

using testing::HasSubstr;

nlohmann::json analyzed(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"analyze", "--json"});
    const Outcome outcome = skittish(arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return nlohmann::json::parse(outcome.out);
}

/// Three animals of `kind`, the last of them lost at 0.2 s, and a dog. All are far from the origin.
std::string little_drive(const std::string& kind = "sheep") {
    std::string file = "time,id,kind,x,y\n";
    for (int i = 0; i < 6; ++i) {
        for (int id = 0; id < 4; ++id) {
            if (id == 2 && i == 2) continue;
            file += fmt::format("{:.1f},{},{},{:.3f},{}\n", 0.1 * i, id, id == 3 ? "dog" : kind,
                                380'000 + 0.013 * i * (id + i), 7'000'000 + id * id);
        }
    }
    return file;
}

TEST(Analyze, ARunItsRecordingAndItsExportAgree) {
    const Scratch scratch;
    const std::string herd = scratch.path("hunt.herd");
    ASSERT_EQ(
        skittish({"run", "hunt", "--brains", "inline", "--duration", "40", "--out", herd}).status,
        0);
    ASSERT_EQ(skittish({"export", herd, scratch.path("hunt.csv")}).status, 0);
    nlohmann::json recorded = analyzed({herd});
    nlohmann::json exported = analyzed({scratch.path("hunt.csv")});
    for (const char* key : {"counts", "tracks"}) exported[key] = recorded[key];
    EXPECT_EQ(recorded, exported);

    World world(shipped("hunt", {"scenario.duration=40"}));
    const auto row = lab::observe_run(world, {}, false, {}).row;
    const std::map<std::string, double> seen(row.begin(), row.end());
    for (const std::string_view name : lab::measure_names)
        EXPECT_EQ(recorded[std::string(name)]["mean"], seen.at(std::string(name))) << name;
    EXPECT_EQ(recorded["complexity"], seen.at("complexity"));
    EXPECT_EQ(recorded["alarm"]["speed"], seen.at("alarm_speed"));
    EXPECT_EQ(recorded["time_budget"]["flee"], seen.at("budget_flee"));
    EXPECT_EQ(recorded["catches"], world.deaths().size());

    const nlohmann::json wolf = analyzed({herd, "--kind", "Wolf"});
    EXPECT_GT(wolf["speed"]["mean"], 0);
    EXPECT_TRUE(wolf["nearest_neighbour"]["mean"].is_null());
    EXPECT_TRUE(wolf["threat_distance"]["sd"].is_null());
}

TEST(Analyze, NamesStayText) {
    const Scratch scratch;
    const std::string file = scratch.write("<i>`x`.csv", little_drive(R"("=1+1 <b>""&'")"));
    EXPECT_EQ(analyzed({file})["kind"], R"(=1+1 <b>"&')");
    EXPECT_THAT(skittish({"analyze", file, "--series", "-"}).out,
                HasSubstr(R"(,"'=1+1 <b>""&'",0.1,3,)"));
    EXPECT_EQ(
        skittish({"analyze", file, "--plot", scratch.path("p.svg"), "--show", "paths"}).status, 0);
    EXPECT_THAT(scratch.read("p.svg"), AllOf(HasSubstr("&lt;i>`x`.csv"), HasSubstr("=1+1 &lt;b>")));
    ASSERT_EQ(skittish({"import", file, scratch.path("i.herd")}).status, 0);
    ASSERT_EQ(skittish({"export", scratch.path("i.herd"), scratch.path("e.csv")}).status, 0);
    EXPECT_EQ(analyzed({scratch.path("e.csv")})["kind"], R"(=1+1 <b>"&')");
}

TEST(Analyze, SaysWhichUnitsItHas) {
    const Scratch scratch;
    const std::string file = scratch.write("v.csv", "frame,x,y\n1,0,0\n2,3,4\n");
    const Outcome outcome = skittish({"analyze", file});
    EXPECT_THAT(outcome.out, HasSubstr("5.000     0.000  unit/frame"));
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("--fps"), HasSubstr("--scale")));
    EXPECT_EQ(analyzed({file, "--fps", "4", "--scale", "0.5"})["speed"]["mean"], 10);
}

TEST(Analyze, RefusesWhatWouldMisleadOrLoseAFile) {
    const Scratch scratch;
    const std::string file = scratch.write("d.csv", little_drive());
    const std::string video = scratch.write("v.csv", "frame,x,y\n1,0,0\n2,3,4\n");
    const std::string taken = scratch.write("taken.herd", "mine");
    for (const auto& [arguments, cause] :
         std::vector<std::pair<std::vector<std::string>, std::string>>{
             {{"analyze", file, "--kind", "shep"}, "did you mean sheep?"},
             {{"analyze", file, video}, "--scale"},
             {{"analyze", file, "--series", file}, "being read"},
             {{"analyze", scratch.path("none.csv")}, "No such file"},
             {{"import", file, "--out", file, "--force"}, "being read"},
             {{"import", file, taken}, "--force"},
             {{"import", file, file, scratch.path("two.herd")}, "separate tracks"},
         }) {
        const Outcome outcome = skittish(arguments);
        EXPECT_EQ(outcome.status, 2) << cause;
        EXPECT_THAT(outcome.err, HasSubstr(cause));
    }
    EXPECT_EQ(scratch.read("d.csv"), little_drive());
    EXPECT_EQ(scratch.read("taken.herd"), "mine");
}

TEST(Import, PlaysCentredWithFiguresByKindAndNoBrains) {
    const Scratch scratch;
    const std::string file = scratch.write("d.csv", little_drive());
    const std::string herd = scratch.path("d.herd");
    ASSERT_EQ(skittish({"import", file, "--out", herd}).status, 0);
    const nlohmann::json real = analyzed({file});
    const nlohmann::json imported = analyzed({herd});
    for (const char* name : {"speed", "cohesion", "threat_distance"})
        EXPECT_NEAR(imported[name]["mean"], real[name]["mean"], 1e-6) << name;
    EXPECT_NEAR(imported["centred_complexity"], real["centred_complexity"], 1e-4);
    EXPECT_FALSE(imported.contains("time_budget"));

    Playback playback(herd);
    playback.seek(0.2);
    const Frame& frame = *playback.moment().before;
    EXPECT_THAT(frame[Frame::Column::y], testing::ElementsAre(-4500, -3500, -500, 4500));
    EXPECT_EQ(frame[Frame::Column::posture][2], index(Posture::absent));
    const auto& species = playback.scenario()->settings.conditions().species;
    EXPECT_EQ(species[playback.species()[3]].figure, "dog");
    const World* const detail = playback.detail(1);
    ASSERT_NE(detail, nullptr);
    EXPECT_FALSE(insight_into(*detail, 0));
}

/// These read ../shared/tracks, which is not part of this project, and are skipped without it.
class PublishedTracks : public testing::Test {
  protected:
    void SetUp() override {
        if (!std::filesystem::exists(at(""))) GTEST_SKIP() << "../shared/tracks is absent";
    }
    static std::string at(const std::string& name) {
        return source_folder() / "../shared/tracks" / name;
    }
};

TEST_F(PublishedTracks, TheSheepDrivesHaveTheirKnownFigures) {
    const nlohmann::json drives = analyzed({at("sheep")});
    EXPECT_EQ(drives["tracks"].size(), 19);
    const std::array means{1.298, 0.837, 1.228, 0.570, 1.125, 5.42};
    const std::array sds{0.865, 0.179, 0.385, 0.165, 0.559, 1.98};
    for (std::size_t i = 0; i < means.size(); ++i) {
        const std::string name(lab::measure_names.at(i));
        const double tolerance = name == "threat_distance" ? 0.005 : 0.002;  // given to two places
        EXPECT_NEAR(drives[name]["mean"], means.at(i), tolerance) << name;
        EXPECT_NEAR(drives[name]["sd"], sds.at(i), tolerance) << name;
    }
    EXPECT_NEAR(drives["tracks"][0]["complexity"], 2.5355, 1e-4);
    EXPECT_NEAR(drives["tracks"][0]["centred_complexity"], 7.1392, 1e-4);
}

TEST_F(PublishedTracks, EveryFormatReads) {
    for (const auto& [name, animals, repeated] :
         std::vector<std::tuple<std::string, int, int>>{{"movebank_buffalo.csv", 6, 56},
                                                        {"trackdf_goat_gps", 16, 1},
                                                        {"trackr_video.csv", 8, 0},
                                                        {"idtrackerai_wide.csv", 8, 0}}) {
        const nlohmann::json result = analyzed({at("formats/" + name)});
        EXPECT_EQ(result["animals"], animals) << name;
        EXPECT_EQ(result["counts"]["repeated"], repeated) << name;
        EXPECT_EQ(result["tracks"].size(), 1) << name;
        EXPECT_TRUE(result["complexity"].is_number()) << name;
    }
}

}  // namespace
}  // namespace skittish::test
