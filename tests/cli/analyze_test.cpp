#include <fmt/core.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "common/text.hpp"
#include "lab/measures/observe.hpp"
#include "server/watch/playback.hpp"
#include "tests/support/process.hpp"
#include "tests/support/worlds.hpp"
#include "world/insight.hpp"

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
    EXPECT_EQ(recorded["catches"], world.death_count());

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
             {{"analyze", file, "--series", taken}, "--force"},
             {{"analyze", file, "--plot", scratch.write("taken.svg", "mine")}, "--force"},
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

TEST(Analyze, ReplacesAFileOnlyWhenForcedAndOnlyWithASoundOne) {
    const Scratch scratch;
    const std::string file = scratch.write("d.csv", little_drive());
    const std::string series = scratch.write("s.csv", "mine");
    const std::string plot = scratch.write("p.svg", "mine");
    const std::vector<std::string> command{"analyze", file, "--series", series,
                                           "--plot",  plot, "--force"};
    EXPECT_EQ(skittish(command, {"PATH=/nowhere"}).status, 1);  // so gnuplot is not found
    EXPECT_EQ(scratch.read("s.csv") + scratch.read("p.svg"), "minemine");
    EXPECT_EQ(skittish(command).status, 0);
    EXPECT_THAT(scratch.read("s.csv"), testing::StartsWith("track,kind,time"));
    EXPECT_THAT(scratch.read("p.svg"), HasSubstr("<svg"));
}

TEST(Analyze, NamesTheKindsThatItLeavesOut) {
    const Scratch scratch;
    const std::string file = scratch.write(
        "k.csv", "t,id,kind,x,y\n0,a,ewe,0,0\n0,b,ewe,0,1\n0,c,ewee,0,2\n0,d,dog,0,9\n");
    EXPECT_THAT(skittish({"analyze", file}).err,
                HasSubstr("only the kind ewe is measured, and not \"ewee\";"));
}

TEST(Analyze, RefusesInputPastItsLimitsInLittleMemory) {
    const Scratch scratch;
    const std::string huge = scratch.write("huge.csv", little_drive());
    std::filesystem::resize_file(huge, std::size_t{300} << 20U);
    const std::string program =
        std::filesystem::canonical("/proc/self/exe").parent_path() / "skittish";
    for (const auto& [command, cause] : std::vector<std::array<std::string, 2>>{
             {R"("$0" analyze "$1")", "at most 256 MiB"},
             {R"(yes 0,1,2,3 | "$0" analyze -)", "at most 256 MiB"},
             {R"(yes 0,1,2,3 | head -c 90000000 | "$0" analyze -)", "at most 40,000,000 cells"}}) {
        const Outcome outcome =
            Process({"sh", "-c", "ulimit -v 2000000; " + command, program, huge}).finish();
        EXPECT_EQ(outcome.status, 2) << command;
        EXPECT_THAT(outcome.err, HasSubstr(cause));
    }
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

    EXPECT_THAT(skittish({"export", herd, "-"}).out,
                testing::ContainsRegex("\n0.2,2,[^,]*,[^,]*,-0.500,[^\n]*,stand,0.000,absent\n"));

    Playback playback(herd);
    playback.seek(0.2);
    const Frame& frame = *playback.moment().before;
    EXPECT_THAT(frame[Frame::Column::y], testing::ElementsAre(-4500, -3500, 4500));
    EXPECT_THAT(frame.ids, testing::ElementsAre(0, 1, 3));
    const auto& species = playback.model()->settings.conditions().species;
    EXPECT_EQ(species[static_cast<std::size_t>(frame[Frame::Column::kind][2])].figure, "dog");
    const World* const detail = playback.detail(1);
    ASSERT_NE(detail, nullptr);
    EXPECT_FALSE(insight_into(*detail, 0));
}

/// Whether `analyze` gives the right figures for a case, or else names what the case allows it to.
void check_ordinary_file(const std::filesystem::path& folder, const nlohmann::json& each) {
    std::vector<std::string> arguments{"analyze", "--json"};
    for (const nlohmann::json& file : each["file"])
        arguments.push_back(folder / file.get<std::string>());
    for (const nlohmann::json& flag : each["flags"]) arguments.push_back(flag);
    const Outcome outcome = skittish(arguments);
    const bool names_cause = std::ranges::any_of(each["or_names"], [&](const nlohmann::json& word) {
        return lower_case(outcome.err).find(lower_case(word.get<std::string>())) !=
               std::string::npos;
    });
    if (outcome.status != 0 || each["expect"].is_null()) {
        EXPECT_TRUE(names_cause) << outcome.err;
        EXPECT_TRUE(outcome.status == 2 || (outcome.status == 0 && each.value("warning", false)));
        return;
    }
    const auto result = nlohmann::json::parse(outcome.out);
    for (const auto& measure : each["expect"].items()) {
        const double expected = measure.value();
        EXPECT_NEAR(result[measure.key()]["mean"], expected, 0.02 * expected) << measure.key();
    }
}

/// This reads ../shared/inputs, which is not part of this project, and is skipped without it.
TEST(OrdinaryTrackFiles, AreReadRightlyOrRefusedWithTheCause) {
    const std::filesystem::path folder = source_folder() / "../shared/inputs";
    if (!std::filesystem::exists(folder)) GTEST_SKIP() << "../shared/inputs is absent";
    const auto cases = nlohmann::json::parse(read_file(folder / "cases.json"));
    EXPECT_FALSE(cases.empty());
    for (const nlohmann::json& each : cases) {
        SCOPED_TRACE(each["file"].dump());
        check_ordinary_file(folder, each);
    }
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
    for (const char* folder : {"sheep", "goats", "zebras"})
        EXPECT_EQ(analyzed({at(folder), "--no-complexity"})["counts"]["spikes"], 0) << folder;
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
