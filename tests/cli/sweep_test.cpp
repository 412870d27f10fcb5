#include <gmock/gmock.h>

#include <cmath>
#include <csignal>

#include "common/os/process.hpp"
#include "common/recording/database.hpp"
#include "tests/support/sweeps.hpp"

namespace skittish::test {
namespace {

using testing::HasSubstr;
using testing::Not;

/// Plots take most of a small sweep's time, so only the tests that look at them have gnuplot.
class Sweep : public testing::Test {
  protected:
    void describe(const std::string& inside, int seeds = 2, double duration_s = 2) {
        scratch.write("field.xml", "<scenario duration=\"" + std::to_string(duration_s) +
                                       R"("><herd count="4"/></scenario>)");
        scratch.write("e.xml", R"(<experiment scenario="field.xml" seeds=")" +
                                   std::to_string(seeds) + "\">" + inside + "</experiment>");
    }

    [[nodiscard]] Process start(const std::string& folder, const std::string& jobs = "2") const {
        return Process({"skittish", "sweep", scratch.path("e.xml"), "--out", scratch.path(folder),
                        "--jobs", jobs},
                       environment);
    }
    [[nodiscard]] Outcome sweep(const std::string& folder = "out") const {
        return start(folder).finish();
    }
    [[nodiscard]] std::vector<CsvRow> rows(const std::string& name = "out/results.csv") const {
        return rows_of_csv(scratch.read(name));
    }
    [[nodiscard]] bool reaches(std::int64_t runs) const {
        return eventually([&] { return runs_kept_in(scratch.path("out")) >= runs; });
    }

    Scratch scratch;
    std::vector<std::string> environment{"PATH=/nonexistent"};
};

TEST_F(Sweep, KilledHalfwayItEndsWithTheSameRowsOnAnyNumberOfJobs) {
    describe(R"(<vary path="herd.count" values="3 5 7 9"/>)", 25, 30);
    ASSERT_EQ(start("whole", "1").finish().status, 0);
    EXPECT_THAT(scratch.read("whole/results.csv"),
                testing::StartsWith("seed,status,hash,herd.count,speed,"));
    ASSERT_EQ(rows("whole/results.csv").size(), 100U);

    Process first = start("out", "3");
    ASSERT_TRUE(reaches(40));
    first.signal(SIGKILL);
    ASSERT_EQ(first.finish().status, 128 + SIGKILL);
    const std::int64_t kept = runs_kept_in(scratch.path("out"));
    ASSERT_LT(kept, 100);
    EXPECT_THAT(start("out", "5").finish().out,
                HasSubstr("100 of 100 runs done (" + std::to_string(100 - kept) + " now)"));
    for (const std::string file : {"/results.csv", "/summary.csv", "/report.html"})
        EXPECT_EQ(scratch.read("out" + file), scratch.read("whole" + file)) << file;
}

TEST_F(Sweep, NeitherMemoryNorTheReportGrowsWithTheRuns) {
    describe(R"(<vary path="herd.count" values="2 3"/>)", 1'500, 0.2);
    Process sweeping = start("out");
    const auto peak_kb = [&] {
        const std::string status = read_file("/proc/" + std::to_string(sweeping.pid()) + "/status");
        return std::stoi(status.substr(status.find("VmHWM:") + 6));
    };
    ASSERT_TRUE(reaches(100));
    const int early_kb = peak_kb();
    ASSERT_TRUE(reaches(1'200));
    EXPECT_LT(peak_kb(), 1.15 * early_kb);

    sweeping.signal(SIGINT);
    const Outcome outcome = sweeping.finish();
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr(" left"));
    EXPECT_EQ(std::ssize(rows()), runs_kept_in(scratch.path("out")));
    const std::string page = scratch.read("out/report.html");
    EXPECT_THAT(page, testing::AllOf(HasSubstr("was interrupted"), HasSubstr("--seed 500 "),
                                     Not(HasSubstr("--seed 501 "))));
}

TEST_F(Sweep, AWrongValueOrACrashIsARowWithItsReason) {
    describe(R"(<vary path="scenario.duration" values="-1 86400 1"/>)", 1);
    Process sweeping = start("out", "1");
    std::vector<pid_t> workers;
    ASSERT_TRUE(eventually([&] { return !(workers = descendants_of(sweeping.pid())).empty(); }));
    kill(workers.front(), SIGKILL);
    const Outcome outcome = sweeping.finish();
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.out, HasSubstr("2 failed"));
    const std::vector<CsvRow> all = rows();
    ASSERT_EQ(all.size(), 3U);
    EXPECT_EQ(all[0].at("scenario.duration"), "-1");
    EXPECT_THAT(all[0].at("status"), HasSubstr("expected seconds from 0"));
    EXPECT_EQ(all[1].at("status"), "failed: its process was ended by signal 9 (Killed)");
    EXPECT_EQ(all[1].at("speed"), "");
    EXPECT_EQ(all[2].at("status"), "ok");

    // The crashed run is tried again, and its process goes when the sweep does.
    Process again = start("out", "1");
    ASSERT_TRUE(eventually([&] { return !(workers = descendants_of(again.pid())).empty(); }));
    const Outcome rival = sweep();
    EXPECT_EQ(rival.status, 2);
    EXPECT_THAT(rival.err, HasSubstr("a sweep is running in this one"));
    again.signal(SIGKILL);
    EXPECT_TRUE(eventually([&] { return has_ended(workers.front()); }, 5));
}

TEST_F(Sweep, AFolderTakesMoreOfItsExperimentButNoOther) {
    const std::string two = R"(<vary path="herd.count" values="3 5"/>)";
    describe(two);
    ASSERT_EQ(sweep().status, 0);
    const std::string before = scratch.read("out/results.sqlite");
    const auto expect_refusal = [&](const std::string& reason) {
        const Outcome outcome = sweep();
        EXPECT_EQ(outcome.status, 2) << reason;
        EXPECT_THAT(outcome.err, HasSubstr(reason));
    };
    describe(R"(<vary path="herd.count" values="3 6"/>)");
    expect_refusal("a different experiment, which includes \"herd.count=5\"");
    describe(two + R"(<set path="rules.grazing" value="off"/>)");
    expect_refusal("a different experiment");
    describe(two + R"(<measure from="1"/>)");
    expect_refusal("measured in another way");
    describe(two, 1);
    expect_refusal("with seeds 1 to 2");
    describe(two, 2, 3);
    expect_refusal("from before field.xml changed");
    EXPECT_TRUE(scratch.read("out/results.sqlite") == before);

    describe(R"(<vary path="herd.count" values="2 3 5"/>)", 3);
    EXPECT_THAT(sweep().out, HasSubstr("9 of 9 runs done (5 now)"));
    ASSERT_EQ(sweep("fresh").status, 0);
    EXPECT_EQ(rows(), rows("fresh/results.csv"));

    Database(scratch.path("out/results.sqlite")).run("UPDATE experiment SET model_version = 1");
    expect_refusal("version 1 of the model");
    Database(scratch.path("out/results.sqlite")).run("PRAGMA user_version = 2");
    expect_refusal("needs a newer Skittish");
    scratch.write("out/results.sqlite", "These are my notes, and not a database.");
    expect_refusal("expected the results of a sweep");
    std::filesystem::remove(scratch.path("out/results.sqlite"));
    expect_refusal("has a results.csv but no results.sqlite");
}

TEST_F(Sweep, AChangedSpeciesIsADifferentExperiment) {
    scratch.write("goat.xml", R"(<species name="goat"/>)");
    describe(R"(<vary path="herd.species" values="sheep goat.xml"/>)");
    ASSERT_THAT(sweep().out, HasSubstr("0 failed"));
    scratch.write("goat.xml", R"(<species name="goat"><motion walk="1"/></species>)");
    EXPECT_THAT(sweep().err, HasSubstr("from before goat.xml changed"));
}

TEST_F(Sweep, DifferencesArePairedBySeed) {
    describe(R"(<vary path="herd.radius" values="5 9"/>)", 3);
    ASSERT_EQ(sweep().status, 0);
    const std::vector<CsvRow> runs = rows();
    double sum = 0;
    double squares = 0;
    for (std::size_t seed = 0; seed < 3; ++seed) {
        const double gap =
            std::stod(runs[3 + seed].at("cohesion")) - std::stod(runs[seed].at("cohesion"));
        sum += gap;
        squares += gap * gap;
    }
    const double margin = 4.302653 * std::sqrt((squares - sum * sum / 3) / 2 / 3);
    std::vector<CsvRow> summary = rows("out/summary.csv");
    std::erase_if(summary, [](const CsvRow& row) { return row.at("measure") != "cohesion"; });
    EXPECT_EQ(summary.at(0).at("less herd.radius=5"), "");
    EXPECT_NEAR(std::stod(summary.at(1).at("less herd.radius=5")), sum / 3, 1e-5);
    EXPECT_NEAR(std::stod(summary.at(1).at("less herd.radius=5 high")), sum / 3 + margin, 1e-5);
}

TEST_F(Sweep, AnotherOriginMeasuresTheSameSamples) {
    describe(R"(<measure from="2" until="9" step="0.25">
        <origin name="centre"/><origin name="afar" x="1e5"/></measure>)",
             1, 10);
    ASSERT_EQ(sweep().status, 0);
    const CsvRow row = rows().at(0);
    EXPECT_EQ(row.at("complexity_from_centre"), row.at("complexity"));
    EXPECT_NEAR(std::stod(row.at("complexity_from_afar")), 1, 0.001);
}

TEST_F(Sweep, NamesStayTextAndEachCommandRepeatsItsRow) {
    environment.clear();
    const std::string canary = scratch.path("ran");
    scratch.write("it's $(a) goat.xml",
                  R"(<species name="&lt;i>goat"><motion walk="1"/></species>)");
    describe(R"(<condition name="=1+1, &quot;so&quot; 5%s"/>
        <condition name="&lt;script>'`touch )" +
                 canary + R"(`">
          <set path="herd.species" value="it's $(a) goat.xml"/></condition>
        <report><paths title="&lt;script>"/><singular-values/></report>)",
             1);
    const Outcome outcome = sweep();
    ASSERT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, Not(HasSubstr("lacks its plots")));
    EXPECT_FALSE(std::filesystem::exists(canary));
    const std::vector<CsvRow> all = rows();
    EXPECT_EQ(all.at(0).at("condition"), R"('=1+1, "so" 5%s)");

    const std::string page = scratch.read("out/report.html");
    EXPECT_THAT(page, testing::AllOf(HasSubstr("&lt;script&gt;"), Not(HasSubstr("<script")),
                                     HasSubstr("data:image/png"), HasSubstr("data:image/svg+xml"),
                                     Not(HasSubstr("://"))));
    std::size_t end = page.find(R"(<h2 id="runs">)");
    for (const CsvRow& row : all) {
        const std::size_t start = page.find("skittish run", end);
        end = page.find("</code>", start);
        const std::string command = page.substr(start, end - start) + " --brains inline";
        EXPECT_THAT(
            Process({"/bin/sh", "-c", command}, {"PATH=" + program_folder().string()}).finish().out,
            HasSubstr("hash " + row.at("hash")))
            << command;
    }
}

TEST_F(Sweep, AFigureAddedLaterRunsOnlyWhatItShows) {
    describe(R"(<vary path="herd.count" values="3 5"/>)");
    ASSERT_EQ(sweep().status, 0);
    describe(
        R"(<vary path="herd.count" values="3 5"/><report><paths where="herd.count=5"/></report>)");
    const Outcome outcome = sweep();
    EXPECT_THAT(outcome.out, HasSubstr("4 of 4 runs done (1 now)"));
    EXPECT_THAT(outcome.err, HasSubstr("gnuplot is not on the PATH"));
}

TEST_F(Sweep, AMisspeltPathRunsNothing) {
    describe(R"(<vary path="herd.cuont" values="3 5"/>)");
    EXPECT_EQ(sweep().status, 2);
    EXPECT_FALSE(std::filesystem::exists(scratch.path("out")));
    EXPECT_EQ(skittish({"check", scratch.path("e.xml")}).status, 2);
    EXPECT_EQ(skittish({"check", "thesis"}).out,
              "thesis is an experiment with 24 combinations on 20 seeds\n");
}

TEST_F(Sweep, TheThesisExperimentPassesItsAcceptanceChecks) {
    ASSERT_EQ(Process({"skittish", "sweep", "thesis", "--out", scratch.path("out")}, environment)
                  .finish(550)
                  .status,
              0);
    std::map<std::string, std::map<std::string, double>> omega;  // by size, then condition
    for (const CsvRow& row : rows("out/summary.csv")) {
        // A rigid herd has four degrees of freedom, and the origin adds one.
        if (row.at("measure") == "centred_complexity" && row.at("condition") == "Rigid") {
            EXPECT_LE(std::stod(row.at("mean")), 4);
        }
        if (row.at("measure") != "complexity") continue;
        EXPECT_EQ(row.at("n"), "20");
        omega[row.at("herd.count")][row.at("condition")] = std::stod(row.at("mean"));
    }
    double none_before = 0;
    for (const std::string size : {"5", "10", "15", "20"}) {
        const std::map<std::string, double>& of = omega.at(size);
        for (const auto& [condition, mean] : of)
            EXPECT_LE(of.at("Rigid"), mean) << size << condition;
        EXPECT_LE(of.at("Rigid"), 5) << size;
        EXPECT_GT(of.at("None"), std::exchange(none_before, of.at("None"))) << size;
        EXPECT_LT(of.at("Emotion"), of.at("None")) << size;
        EXPECT_LT(of.at("Emotion"), of.at("Escape")) << size;
    }
}

}  // namespace
}  // namespace skittish::test
