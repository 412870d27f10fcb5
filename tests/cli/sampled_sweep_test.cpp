#include <gmock/gmock.h>

#include <csignal>

#include "common/recording/database.hpp"
#include "tests/cli/sweep_fixture.hpp"

namespace skittish::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class SampledSweep : public Sweep {
  protected:
    /// The last value does nothing, since the rule `starvation` is off.
    void sample(const std::string& attributes, const std::string& counts = R"(low="4" high="12")") {
        scratch.write("field.xml", R"(<scenario duration="4"><herd/></scenario>)");
        scratch.write("e.xml", R"(<experiment scenario="field.xml" )" + attributes + R"(>
            <vary path="herd.count" )" +
                                   counts + R"(/><vary path="herd.radius" low="10" high="40"/>
            <vary path="needs.parches" low="1000" high="2000"/></experiment>)");
    }

    [[nodiscard]] CsvRow row_of(const std::string& file, const std::string& measure,
                                const std::string& path) const {
        for (const CsvRow& row : rows("out/" + file)) {
            if (row.at("measure") == measure && row.at("path") == path) return row;
        }
        throw std::runtime_error(file + " lacks " + measure + " and " + path);
    }
};

TEST_F(SampledSweep, ALatinHypercubeFindsWhatEachValueDoes) {
    sample(R"(design="latin" samples="27" seeds="6")");
    ASSERT_EQ(sweep().status, 0);
    EXPECT_EQ(rows().size(), 27U * 6);
    EXPECT_FALSE(std::filesystem::exists(scratch.path("out/sensitivity.csv")));
    // Every animal survives, so the values explain all of that measure.
    const CsvRow survivors = row_of("trends.csv", "survivors", "herd.count");
    EXPECT_NEAR(std::stod(survivors.at("change")), 8, 1e-6);
    EXPECT_EQ(survivors.at("seed_share"), "0");
    // A point in a disc lies at two thirds of its radius on average, and a little nearer to the
    // centre of a small herd. So 30 m more of radius gives a little under 20 m.
    const CsvRow cohesion = row_of("trends.csv", "cohesion", "herd.radius");
    EXPECT_LT(std::stod(cohesion.at("low")), 18.5);
    EXPECT_GT(std::stod(cohesion.at("high")), 18.5);
    EXPECT_THAT(findings(),
                AllOf(HasSubstr("survivors rises by 8 as herd.count goes from 4 to 12."),
                      HasSubstr("m as herd.radius goes from 10 to 40, so the herd is looser."),
                      HasSubstr("The seed explains 0% of its variance among runs"),
                      Not(HasSubstr("needs.parches"))));
}

TEST_F(SampledSweep, SobolsIsResumedAndExtendedToTheSameFiles) {
    sample(R"(design="sobol" samples="16" seeds="2")");
    ASSERT_EQ(sweep("whole").status, 0);
    EXPECT_THAT(scratch.read("whole/sensitivity.csv"),
                testing::StartsWith("measure,path,first_order,total,first_order_low,"
                                    "first_order_high,total_low,total_high,"));

    sample(R"(design="sobol" samples="8" seeds="1")");
    ASSERT_EQ(sweep().status, 0);
    EXPECT_EQ(row_of("sensitivity.csv", "cohesion", "herd.radius").at("seed_share"), "");
    sample(R"(design="sobol" samples="16" seeds="2")");
    Process first = start("out", "1");
    ASSERT_TRUE(reaches(60));
    first.signal(SIGKILL);
    first.finish();
    const Outcome outcome = start("out", "3").finish();
    EXPECT_THAT(outcome.out, AllOf(HasSubstr("160 of 160 runs done"), Not(HasSubstr("(160 now)"))));
    for (const std::string file :
         {"/results.csv", "/summary.csv", "/trends.csv", "/sensitivity.csv", "/report.html"})
        EXPECT_TRUE(scratch.read("out" + file) == scratch.read("whole" + file)) << file;
    EXPECT_EQ(row_of("sensitivity.csv", "cohesion", "needs.parches").at("total_high"), "0");

    sample(R"(design="sobol" samples="16" seeds="2" sample-seed="2")");
    EXPECT_THAT(sweep().err, HasSubstr("holds a different experiment"));
}

TEST_F(SampledSweep, AHalfFinishedSeedGivesNoEffectToAValueThatDoesNothing) {
    sample(R"(design="sobol" samples="8" seeds="2")");
    ASSERT_EQ(sweep().status, 0);
    Database(scratch.path("out/results.sqlite"))
        .run("DELETE FROM runs WHERE seed = 2 AND combination % 3 = 0");
    ASSERT_EQ(skittish({"sweep", scratch.path("e.xml"), "--out", scratch.path("out"), "--report"},
                       environment)
                  .status,
              0);
    const CsvRow idle = row_of("sensitivity.csv", "cohesion", "needs.parches");
    EXPECT_EQ(idle.at("total"), "0");
    EXPECT_EQ(idle.at("samples"), "8");
}

TEST_F(SampledSweep, ARangeThatIsPartlyOutOfBoundsLosesOnlyThoseSamples) {
    sample(R"(design="latin" samples="16" seeds="1")", R"(low="-4" high="11")");
    const Outcome outcome = sweep();
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("some runs will fail"));
    EXPECT_THAT(outcome.out, HasSubstr("4 failed"));
    EXPECT_THAT(findings(), HasSubstr("It takes at least two seeds"));
    EXPECT_THAT(scratch.read("out/report.html"),
                HasSubstr("Only 12 of the 16 samples have this measure."));
}

}  // namespace
}  // namespace skittish::test
