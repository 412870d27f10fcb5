// A world with births, as the commands show it.
#include <gmock/gmock.h>

#include <csignal>
#include <nlohmann/json.hpp>

#include "common/recording/recording.hpp"
#include "common/text.hpp"
#include "lab/traces.hpp"
#include "server/watch/feed.hpp"
#include "tests/support/process.hpp"

namespace skittish::test {
namespace {

class Generations : public testing::Test {
  protected:
    using Line = std::vector<std::string>;

    static Line small_run(const Line& options) {
        Line words{"skittish",       "run",   "generations",    "--duration=200", "--set",
                   "flock.count=60", "--set", "wolves.count=6", "--json"};
        words.insert(words.end(), options.begin(), options.end());
        return words;
    }
    static nlohmann::json result_of(const Line& words) {
        const Outcome outcome = Process(words).finish();
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return nlohmann::json::parse(outcome.out);
    }
    static std::vector<Line> rows_of(const std::string& csv) {
        std::vector<Line> rows;
        std::istringstream text(csv);
        for (std::string line; std::getline(text, line);) {
            std::istringstream fields(line + ',');
            rows.emplace_back();
            for (std::string field; std::getline(fields, field, ',');) rows.back().push_back(field);
        }
        return rows;
    }
    static std::string lives_in(const std::string& recording) {
        return skittish({"export", recording, "-", "--lives"}).out;
    }

    Scratch scratch;
    const std::string herd = scratch.path("a.herd");
};

TEST_F(Generations, ThePedigreeHasEveryoneWhoLivedAndAgreesWithTheRun) {
    const nlohmann::json run = result_of(small_run({"--brains=inline", "--out", herd}));
    const std::size_t births = run["births"];
    ASSERT_GT(births, 30U);
    const std::vector<Line> rows = rows_of(lives_in(herd));
    ASSERT_EQ(rows.size(), 1 + 66 + births);
    EXPECT_EQ(rows[0], (Line{"id", "kind", "sex", "mother", "father", "born", "died", "cause",
                             "alarm-scent", "flight-distance", "marker", "sociability", "speed"}));
    std::size_t living = 0;
    for (std::size_t id = 0; id + 1 < rows.size(); ++id) {
        const Line& row = rows[id + 1];
        ASSERT_EQ(row[0], std::to_string(id));
        EXPECT_EQ(row[6].empty(), row[7].empty()) << id;
        EXPECT_EQ(row[10].empty(), row[1] == "wolf") << id;
        living += row[6].empty() ? 1 : 0;
        ASSERT_EQ(row[3].empty(), id < 66);
        if (id < 66) continue;
        const Line& mother = rows.at(std::stoul(row[3]) + 1);
        const Line& father = rows.at(std::stoul(row[4]) + 1);
        EXPECT_EQ((Line{mother[1], mother[2], father[1], father[2]}),
                  (Line{row[1], "female", row[1], "male"}));
        EXPECT_LT(std::stod(mother[5]), std::stod(row[5]));
    }
    EXPECT_EQ(living, run["living"]);
    EXPECT_EQ(66 + births - living, run["deaths"]);

    const lab::Chart chart = lab::chart_of(*open_feed(herd, "", 0), {.populations = true});
    ASSERT_EQ(chart.lines.size(), 2U);
    EXPECT_EQ(chart.lines[0].points.front().y, 60);
    EXPECT_EQ(chart.lines[0].points.back().y + chart.lines[1].points.back().y, living);
    for (const std::string option : {"--genes", "--gene=marker"}) {
        EXPECT_EQ(
            skittish({"plot", herd, option, "--force", "--out", scratch.path("a.svg")}).status, 0);
        EXPECT_THAT(scratch.read("a.svg"), testing::HasSubstr("marker"));
    }
}

TEST_F(Generations, HaveOneHashAndOnePedigreeInEveryPlacementAndAfterACrash) {
    const nlohmann::json whole = result_of(small_run({"--brains=inline", "--out", herd}));
    std::vector<Line> placements{{"--brains=pool:2"}, {"--brains=process"}};
    if (exists(program_folder() / "skittish-rank")) placements.push_back({"--ranks=3"});
    const std::string other = scratch.path("b.herd");
    for (Line options : placements) {
        options.insert(options.end(), {"--out", other, "--force"});
        EXPECT_EQ(result_of(small_run(options))["hash"], whole["hash"]) << options[0];
        EXPECT_EQ(lives_in(other), lives_in(herd)) << options[0];
    }

    const std::string killed = scratch.path("killed.herd");
    Process doomed(small_run({"--brains=pool:2", "--speed=40", "--out", killed}));
    std::ignore = doomed.address();
    ASSERT_TRUE(eventually([&] { return Recording(killed).last_tick() > 400; }));
    doomed.signal(SIGKILL);
    ASSERT_EQ(doomed.finish().status, 128 + SIGKILL);
    const nlohmann::json resumed = result_of({"skittish", "resume", killed, "--json"});
    for (const char* const field : {"hash", "births", "deaths", "living"})
        EXPECT_EQ(resumed[field], whole[field]) << field;
    EXPECT_EQ(lives_in(killed), lives_in(herd));
}

TEST_F(Generations, AnExplosionStopsAtTheLimitWithAWholeRecording) {
    const nlohmann::json run = result_of(
        small_run({"--brains=inline", "--out", herd, "--set", "scenario.population-limit=80"}));
    EXPECT_EQ(run["ended"], "limit");
    EXPECT_LE(run["living"], 80);
    EXPECT_LT(run["ticks"], 1000);
    EXPECT_EQ(Recording(herd).last_tick(), run["ticks"]);
    EXPECT_TRUE(Recording(herd).closed());
    EXPECT_EQ(skittish({"export", herd, "-"}).err, "");
}

TEST_F(Generations, APlotShowsAFewHuntersThatDieOutBesideManyPrey) {
    const Outcome outcome =
        skittish({"plot", "generations", "--until=100", "--set", "wolf.needs.starves=20", "--set",
                  "wolf.hungry.bias=-1", "--out", scratch.path("a.svg")});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(scratch.read("a.svg"),
                testing::AllOf(testing::HasSubstr(">wolf<"), testing::HasSubstr("100<")));
}

TEST_F(Generations, ASweepReportsPopulationsAndGenes) {
    const std::string experiment = scratch.write("e.xml", R"(
        <experiment scenario="generations" seeds="1">
          <set path="scenario.duration" value="200"/><set path="flock.count" value="60"/>
          <set path="wolves.count" value="6"/><measure step="10" complexity="off"/></experiment>)");
    ASSERT_EQ(skittish({"sweep", experiment, "--out", scratch.path("out")}).status, 0);
    const std::vector<Line> rows = rows_of(scratch.read("out/results.csv"));
    const auto found = [&](const char* measure) {
        return std::stod(rows.at(1).at(index_of(rows[0], measure).value()));
    };
    const nlohmann::json run = result_of(small_run({"--brains=inline"}));
    EXPECT_EQ(found("sheep_living") + found("wolf_living"), run["living"]);
    EXPECT_EQ(found("sheep_births") + found("wolf_births"), run["births"]);
    EXPECT_EQ(found("catches"), found("sheep_caught"));
    EXPECT_GT(found("deaths"), found("catches"));
    result_of(small_run({"--brains=inline", "--out", herd}));
    EXPECT_EQ(result_of({"skittish", "analyze", herd, "--step=10", "--json"})["catches"],
              found("sheep_caught"));
    EXPECT_NEAR(found("sheep_speed"), 3, 0.1);
    EXPECT_NEAR(found("sheep_marker_sd"), 1, 0.3);
}

}  // namespace
}  // namespace skittish::test
