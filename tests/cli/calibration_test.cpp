#include <fmt/core.h>
#include <gmock/gmock.h>

#include <csignal>
#include <nlohmann/json.hpp>

#include "tests/support/process.hpp"

namespace skittish::test {
namespace {

using testing::HasSubstr;

nlohmann::json calibration_json(std::vector<std::string> words) {
    // The longest fit takes over two minutes of one core.
    constexpr double hung_s = 540;
    words.insert(words.begin(), "skittish");
    words.emplace_back("--json");
    const Outcome outcome = Process(std::move(words)).finish(hung_s);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return nlohmann::json::parse(outcome.out);
}

/// The drives of Jadhav et al., which are not part of this project.
std::optional<std::string> real_drives() {
    const auto folder = source_folder().parent_path() / "shared/tracks/sheep";
    return std::filesystem::exists(folder) ? std::optional(folder.string()) : std::nullopt;
}

/// Three sheep that walk east at 1 m/s, and stop dead at `stop_s`.
std::string walkers(double stop_s) {
    std::string text = "time,id,kind,x,y\n";
    for (int tenth = 0; tenth <= 100; ++tenth) {
        for (int id = 0; id < 3; ++id)
            text += fmt::format("{},{},sheep,{},{}\n", tenth / 10.0, id,
                                500'000 + std::min(tenth / 10.0, stop_s), 4'000'000 + id);
    }
    return text;
}

TEST(Sheepdog, TheDogCollectsAScatteredFlockAndDrivesItToTheFold) {
    for (const std::string seed : {"1", "2", "3"}) {
        const auto run = calibration_json({"run", "sheepdog", "--brains", "inline", "--seed", seed,
                                           "--set", "herd.radius=12", "--set", "animal.x=-38"});
        EXPECT_LT(run["ticks"], 120 * 30);
        EXPECT_EQ(run["complete"], true);
        EXPECT_EQ(run["ended"], "folded");
        EXPECT_EQ(run["deaths"], 0);
    }
}

TEST(Sheepdog, TheSummaryAndTheJsonTellAFoldFromRunningOutOfTime) {
    for (const auto& [seconds, ended, summary] :
         {std::tuple("120", "folded", "the whole flock is in the fold"),
          {"10", "time", "the time ran out before the whole flock was in the fold"}}) {
        const Outcome run =
            skittish({"run", "sheepdog", "--brains", "inline", "--duration", seconds, "--json"});
        EXPECT_EQ(nlohmann::json::parse(run.out)["ended"], ended);
        EXPECT_THAT(run.err, HasSubstr(summary));
    }
}

TEST(Placement, DogsRunnersMemoriesAndScriptsGiveOneHash) {
    for (const auto& [name, seconds] :
         {std::pair("sheepdog", "120"), {"chase", "13"}, {"farmyard", "110"}, {"beacon", "30"}}) {
        const auto hash = [&, &scenario = name, &duration = seconds](const std::string& brains,
                                                                     const std::string& simd) {
            return calibration_json({"run", scenario, "--duration", duration, "--brains", brains,
                                     "--simd", simd})["hash"];
        };
        EXPECT_EQ(hash("pool:2", "auto"), hash("inline", "scalar")) << name;
    }
}

TEST(Fit, ItRecoversAValueFromTheModelsOwnTracksAndWritesAFileThatScenariosUse) {
    const Scratch scratch;
    // How long the last ewe dawdles outside the fold is chance, so the tracks stop before that.
    std::vector<std::string> words{"fit", "sheepdog", "--set", "scenario.duration=20"};
    for (const std::string seed : {"101", "102", "103"}) {
        words.push_back(scratch.path(seed + ".herd"));
        calibration_json({"run", "sheepdog", "--brains", "inline", "--seed", seed, "--set",
                          "dog.herding.behind=7", "--duration", "20", "--out", words.back()});
    }
    const std::string out = scratch.path("mine.xml");
    words.insert(words.end(),
                 {"--vary", "dog.herding.behind=2:9", "--vary", "dog.needs.fills=1:2", "--seeds",
                  "3", "--test-seeds", "2", "--evaluations", "14", "--out", out});
    const auto fit = calibration_json(words);
    const double found = fit["values"]["dog.herding.behind"];
    EXPECT_NEAR(found, 7, 0.4);
    EXPECT_EQ(fit["values"]["dog.needs.fills"], 1.5);

    const auto hash = [](const std::string& set) {
        return calibration_json(
            {"run", "sheepdog", "--brains", "inline", "--duration", "20", "--set", set})["hash"];
    };
    EXPECT_EQ(hash("tuning.file=" + out), hash(fmt::format("dog.herding.behind={}", found)));
    EXPECT_EQ(skittish({"check", out}).status, 0);
    EXPECT_THAT(skittish(words).err, HasSubstr("--force"));
}

TEST(Fit, AnInterruptLeavesTheBestSoFar) {
    const Scratch scratch;
    Process fit({"skittish", "fit", "sheepdog", scratch.write("a.csv", walkers(99)), "--seeds", "1",
                 "--threads", "1", "--evaluations", "100000", "--out", scratch.path("a.xml")});
    std::ignore = fit.await("tried");
    fit.signal(SIGINT);
    EXPECT_EQ(fit.finish().status, 1);
    EXPECT_EQ(skittish({"run", "sheepdog", "--duration", "1", "--set",
                        "tuning.file=" + scratch.path("a.xml")})
                  .status,
              0);
}

TEST(Fit, BadInputIsRefusedBeforeAnythingRuns) {
    const Scratch scratch;
    const std::string tracks = scratch.write("a.csv", walkers(99));
    for (const auto& [vary, message] : {std::pair("motion.lag=3:1", "LOW:HIGH"),
                                        {"motion.walk", "no bounds"},
                                        {"moton.lag=1:2", "did you mean motion"},
                                        {"motion.lag=1:100", "60"}}) {
        const Outcome outcome =
            skittish({"fit", "sheepdog", tracks, "--vary", vary, "--out", scratch.path("a.xml")});
        EXPECT_EQ(outcome.status, 2) << vary;
        EXPECT_THAT(outcome.err, HasSubstr(message));
        EXPECT_FALSE(std::filesystem::exists(scratch.path("a.xml")));
    }
    EXPECT_THAT(skittish({"forecast", "sheepdog", tracks, "--horizon", "60"}).err,
                HasSubstr("--horizon"));
    EXPECT_THAT(skittish({"forecast", "sheepdog", tracks, "--folds", "zz"}).err,
                HasSubstr("some of the files"));
}

TEST(Forecast, ThePlainBaselinesAreExactAndNothingIsKnownOfTheFuture) {
    const Scratch scratch;
    const auto steady =
        calibration_json({"forecast", "sheepdog", scratch.write("a.csv", walkers(99))});
    EXPECT_EQ(steady["frames"], 41);
    for (const char* baseline :
         {"own_velocity", "flock_velocity", "damped_flock_velocity", "regression"})
        EXPECT_LT(steady["miss"][baseline], 1e-3) << baseline;

    // The one start is at 1 s, and the two tracks differ only after it. So the model makes one
    // forecast for both, which lies between the two outcomes, 9 m apart.
    const auto miss = [&](double stop_s) -> double {
        return calibration_json({"forecast", "sheepdog", scratch.write("b.csv", walkers(stop_s)),
                                 "--horizon", "9", "--set", "rules.grazing=off", "--set",
                                 "rules.flocking=off", "--set",
                                 "sheep.separation.weight=0"})["miss"]["model"];
    };
    EXPECT_NEAR(miss(1) + miss(99), 9, 0.01);
    EXPECT_GT(miss(1), 0.5);
}

TEST(RealSheep, TheShippedDriveMatchesAllSixMeansAndArrives) {
    const auto drives = real_drives();
    if (!drives) GTEST_SKIP() << "../shared/tracks/sheep is absent";
    const auto fit = calibration_json({"fit", "sheepdog", *drives, "--evaluations", "0"});
    ASSERT_EQ(fit["measures"].size(), 6U);
    for (const auto& [name, measure] : fit["measures"].items())
        EXPECT_LT(std::abs(measure["gap"].get<double>()), 0.25) << name;
    EXPECT_EQ(fit["arrived"], 20);
}

TEST(RealSheep, AForecastFittedToOtherDrivesMissesAsTheManualSays) {
    const auto drives = real_drives();
    if (!drives) GTEST_SKIP() << "../shared/tracks/sheep is absent";
    const auto scores = calibration_json({"forecast", "sheepdog", *drives, "--folds", "t8"});
    EXPECT_EQ(scores["frames"], 4527);
    EXPECT_NEAR(scores["miss"]["own_velocity"], 4.25, 0.005);
    EXPECT_NEAR(scores["miss"]["flock_velocity"], 3.83, 0.005);
    EXPECT_NEAR(scores["miss"]["damped_flock_velocity"], 3.39, 0.005);
    EXPECT_NEAR(scores["miss"]["regression"], 2.84, 0.005);
    // The shipped values have seen every drive, and would miss by only 2.78 m.
    EXPECT_NEAR(scores["miss"]["model"], 2.91, 0.005);
}

}  // namespace
}  // namespace skittish::test
