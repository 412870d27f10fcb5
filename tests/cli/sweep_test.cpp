#include <gmock/gmock.h>

#include <cmath>
#include <csignal>

#include "common/model_version.hpp"
#include "common/os/process.hpp"
#include "common/recording/database.hpp"
#include "tests/cli/sweep_fixture.hpp"

namespace skittish::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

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
    EXPECT_EQ(outcome.status, 1);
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

    Database(scratch.path("out/results.sqlite")).run("PRAGMA user_version = 3");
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

TEST_F(Sweep, ADifferenceSaysHowManyPairsItIsMadeFrom) {
    describe(R"(<vary path="herd.radius" values="5 9"/>)", 5);
    ASSERT_EQ(sweep().status, 0);
    Database(scratch.path("out/results.sqlite"))
        .run("DELETE FROM measures WHERE name = 'cohesion' AND combination = 1 AND seed > 2");
    ASSERT_EQ(sweep().status, 0);
    const std::string table = table_of("cohesion");
    EXPECT_THAT(table, HasSubstr("mean | runs | minus “herd.radius=5” | pairs\n"));
    EXPECT_THAT(table, ContainsRegex("\n5 [|] [^|]+ [|] 2 [|] baseline\n"));
    EXPECT_THAT(table, ContainsRegex("\n9 [|] [^|]+ [|] 5 [|] [^|]+ [|] 2$"));
    std::vector<CsvRow> summary = rows("out/summary.csv");
    std::erase_if(summary, [](const CsvRow& row) { return row.at("measure") != "cohesion"; });
    EXPECT_EQ(summary.at(1).at("n"), "5");
    EXPECT_EQ(summary.at(1).at("less herd.radius=5 pairs"), "2");
}

TEST_F(Sweep, SingleRunsAreNotSaidToHaveIntervals) {
    replace_gnuplot(R"sh(while read -r verb what name; do
        [ "$what" != output ] || { name=${name%?}; echo '<svg></svg>' >"${name#?}"; }; done)sh");
    const std::string inside = R"(<vary path="herd.radius" values="5 9"/><report><plot/></report>)";
    describe(inside, 1);
    ASSERT_EQ(sweep().status, 0);
    EXPECT_THAT(scratch.read("out/report.html"),
                testing::AllOf(HasSubstr("Each point is a single run"), Not(HasSubstr("95%"))));
    describe(inside, 2);
    ASSERT_EQ(sweep().status, 0);
    EXPECT_THAT(scratch.read("out/report.html"), HasSubstr("with 95% intervals.</p>"));
}

TEST_F(Sweep, AFailedCombinationIsMarkedAndIsNoBaselineUnlessNamed) {
    const std::string vary = R"(<vary path="herd.count" values="-1 3 5"/>)";
    describe(vary + "<report><plot/></report>");
    EXPECT_EQ(sweep().status, 1);
    EXPECT_THAT(scratch.read("out/report.html"),
                testing::AllOf(HasSubstr("Every run of “herd.count=-1” failed, so the baseline is "
                                         "“herd.count=3”"),
                               HasSubstr("Not shown, since every run failed: herd.count=-1.")));
    EXPECT_THAT(table_of("speed"), HasSubstr("\n-1 |  | 0 (2 failed) | "));
    EXPECT_THAT(table_of("speed"), ContainsRegex("\n5 [|] [^|]+ [|] 2 [|] [^|]+±[^|]+ [|] 2$"));
    EXPECT_EQ(rows("out/summary.csv").back().count("less herd.count=3"), 1U);

    describe(vary + R"(<report><compare with="-1"/></report>)");
    EXPECT_EQ(sweep().status, 1);
    EXPECT_THAT(table_of("speed"), ContainsRegex("\n5 [|] [^|]+ [|] 2 [|] baseline failed$"));
}

TEST_F(Sweep, LongNamesAreWholeInTheTables) {
    const std::string zeros(120, '0');
    describe(R"(<vary path="herd.radius" values="5.)" + zeros + "1 5." + zeros + R"(2"/>)");
    ASSERT_EQ(sweep().status, 0);
    EXPECT_THAT(table_of("speed"), HasSubstr("\n5." + zeros + "2 | "));
}

TEST_F(Sweep, CtrlCWhileTheReportIsDrawnLeavesTheOldOne) {
    describe(R"(<vary path="herd.radius" values="5 9"/>)");
    ASSERT_EQ(sweep().status, 0);
    scratch.write("out/report.html", "a good report");
    // A terminal sends Ctrl-C to the sweep and to its gnuplot.
    replace_gnuplot("kill -INT $PPID $$");
    const Outcome outcome = sweep();
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("report.html was not written"));
    EXPECT_EQ(scratch.read("out/report.html"), "a good report");

    replace_gnuplot("echo no such terminal >&2; exit 1");
    EXPECT_EQ(sweep().status, 1);
    EXPECT_THAT(scratch.read("out/report.html"), HasSubstr("No plot: gnuplot failed: no such"));
}

TEST_F(Sweep, AnOpenQueryHoldsNoRunUp) {
    describe(R"(<vary path="herd.count" values="3 5"/>)", 20, 30);
    Process sweeping = start("out");
    ASSERT_TRUE(reaches(1));
    const Database notebook(scratch.path("out/results.sqlite"));
    Statement unfinished = notebook.query("SELECT * FROM runs");
    ASSERT_TRUE(unfinished.next());
    EXPECT_EQ(sweeping.finish().status, 0);
    EXPECT_EQ(rows().size(), 40U);
}

TEST_F(Sweep, TheFirstReleasesResultsAreReportedWholeAndLeftAsTheyAre) {
    const std::filesystem::path released = source_folder() / "tests/data/sweep-1";
    const std::string stored = read_file(released / "results.sqlite");
    scratch.write("out/results.sqlite", stored);
    const Outcome outcome =
        skittish({"sweep", released / "experiment.xml", "--out", scratch.path("out"), "--report"});
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    const std::vector<CsvRow> then = rows_of_csv(read_file(released / "results.csv"));
    ASSERT_EQ(rows().size(), 6U);
    for (std::size_t i = 0; i < then.size(); ++i)
        EXPECT_THAT(rows().at(i), testing::IsSupersetOf(then[i]));
    EXPECT_THAT(scratch.read("out/report.html"),
                testing::AllOf(HasSubstr("Skittish 0.1.0, model version 2."),
                               HasSubstr("These runs are of model version 2."),
                               HasSubstr("data:image/png")));
    EXPECT_THAT(rows(), testing::Each(testing::Contains(testing::Pair("model_version", "2"))));
    EXPECT_TRUE(scratch.read("out/results.sqlite") == stored);
}

/// A sweep that the first release was stopped in, after 5 of its 8 runs.
class HalfDoneSweep : public Sweep {
  protected:
    void SetUp() override {
        scratch.write("e.xml", read_file(released / "experiment.xml"));
        scratch.write("field.xml", read_file(released / "field.xml"));
        scratch.write("out/results.sqlite", read_file(released / "results.sqlite"));
    }

    std::filesystem::path released = source_folder() / "tests/data/sweep-1-half-done";
    std::string today = std::to_string(model_version);
};

TEST_F(HalfDoneSweep, IsFinishedUnderTodaysModelAndKeepsItsRows) {
    const Outcome outcome = sweep();
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.out, HasSubstr("8 of 8 runs done (3 now)"));
    const std::vector<CsvRow> then = rows_of_csv(read_file(released / "results.csv"));
    ASSERT_EQ(then.size(), 5U);
    for (CsvRow row : then) {
        row["model_version"] = "2";
        EXPECT_THAT(rows(), testing::Contains(testing::IsSupersetOf(row)));
    }
    EXPECT_THAT(
        rows(),
        testing::Contains(testing::Contains(testing::Pair("model_version", today))).Times(3));
    EXPECT_THAT(
        scratch.read("out/report.html"),
        testing::AllOf(HasSubstr("Model version 2<"), HasSubstr("Model version " + today + "<")));

    const std::vector<CsvRow> finished = rows();
    EXPECT_THAT(sweep().out, HasSubstr("8 of 8 runs done (0 now)"));
    EXPECT_EQ(rows(), finished);
    EXPECT_TRUE(Database(scratch.path("out/results.sqlite"))
                    .query("SELECT 1 FROM pragma_user_version WHERE user_version = 2")
                    .next());
}

TEST_F(HalfDoneSweep, PoolsNoTwoModels) {
    ASSERT_EQ(sweep().status, 0);
    const std::vector<CsvRow> summary = rows("out/summary.csv");
    for (CsvRow row : rows_of_csv(read_file(released / "summary.csv"))) {
        row["model_version"] = "2";
        EXPECT_THAT(summary, testing::Contains(testing::IsSupersetOf(row)));
    }
    // Seed 3 has one run of each model, so of today's three runs only those of seed 4 are a pair.
    const CsvRow todays{{"measure", "cohesion"},
                        {"herd.count", "5"},
                        {"model_version", today},
                        {"n", "2"},
                        {"less herd.count=3 pairs", "1"}};
    EXPECT_THAT(summary, testing::Contains(testing::IsSupersetOf(todays)));
}

TEST_F(HalfDoneSweep, MindsAChangeInAUsersFileButNotInAShippedOne) {
    Database(scratch.path("out/results.sqlite"))
        .run("UPDATE files SET data = 'older' WHERE name = 'sheep.xml'");
    const std::string before = scratch.read("out/results.sqlite");
    scratch.write("field.xml", read_file(released / "field.xml") + "<!-- edited -->");
    EXPECT_THAT(sweep().err, HasSubstr("from before field.xml changed"));
    EXPECT_TRUE(scratch.read("out/results.sqlite") == before);
    scratch.write("field.xml", read_file(released / "field.xml"));
    EXPECT_EQ(sweep().status, 0);
}

TEST_F(HalfDoneSweep, IsFinishedOnceAFileThatStatedNoEncodingHasBeenMended) {
    const std::string field = read_file(released / "field.xml");
    const std::string body = field.substr(field.find("<scenario"));
    const std::string as_it_was = body + "<!-- pr\xE9 -->";
    for (const std::string& mended :
         {body + "<!-- pr\u00E9 -->\r\n",
          R"(<?xml version="1.0" encoding="Windows-1252"?>)" + as_it_was}) {
        scratch.write("out/results.sqlite", read_file(released / "results.sqlite"));
        Database(scratch.path("out/results.sqlite"))
            .run("UPDATE files SET data = ? WHERE name = 'field.xml'", bytes_of(as_it_was));
        scratch.write("field.xml", mended);
        const Outcome outcome = sweep();
        EXPECT_THAT(outcome.out, HasSubstr("8 of 8 runs done (3 now)")) << outcome.err;
    }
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
