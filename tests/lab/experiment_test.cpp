#include <gmock/gmock.h>

#include "lab/report/estimate.hpp"
#include "lab/sweep/experiment_file.hpp"
#include "tests/support/files.hpp"

namespace skittish::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class ExperimentFile : public testing::Test {
  protected:
    lab::Experiment load(const std::string& text) {
        Sources sources;
        return lab::load_experiment(sources.open(scratch.write("e.xml", text), {}), warnings);
    }

    std::vector<std::string> values_of(const std::string& attributes) {
        const lab::Experiment experiment =
            load(R"(<experiment><vary path="herd.x" )" + attributes + "/></experiment>");
        std::vector<std::string> values;
        values.reserve(experiment.cells.size());
        for (const auto& level : experiment.factors[0].levels) values.push_back(level.label);
        return values;
    }

    Scratch scratch;
    Warnings warnings;
};

TEST_F(ExperimentFile, CrossesConditionsWithValuesInFileOrder) {
    const lab::Experiment experiment =
        load(R"(<experiment scenario="arena" seeds="3" first-seed="7">
        <set path="scenario.duration" value="2"/>
        <condition name="calm"><set path="rules.emotion" value="off"/></condition>
        <vary path="herd.count" values="5 10 15"/>
        <condition name="as it is"/></experiment>)");
    EXPECT_EQ(experiment.runs(), 18U);
    EXPECT_EQ(experiment.describe(4), "as it is, herd.count=10");
    EXPECT_EQ(experiment.command_for(2, 9),
              "skittish run arena --seed 9 --set scenario.duration=2 --set rules.emotion=off "
              "--set herd.count=15");
}

TEST_F(ExperimentFile, ReadsValuesAsPeopleListThem) {
    for (const std::string list : {"5 10 15", "5,10,15", "5, 10, 15,", " 5;10\r\n\t15 "})
        EXPECT_THAT(values_of("values=\"" + list + "\""), ElementsAre("5", "10", "15")) << list;
    EXPECT_THAT(values_of(R"(from="-0.3" to="0.1" step="0.1")"),
                ElementsAre("-0.3", "-0.2", "-0.1", "0", "0.1"));
}

TEST_F(ExperimentFile, FindsTheScenarioThatIsMeant) {
    const auto found = [&](const std::string& name) {
        return load("<experiment scenario=\"" + name + "\"/>").scenario;
    };
    EXPECT_EQ(found("meadow.xml"), "meadow");
    const std::string own = std::filesystem::canonical(scratch.write("meadow.xml", "<scenario/>"));
    EXPECT_EQ(found("meadow.xml"), own);
    EXPECT_EQ(found("meadow"), "meadow");
    const std::string other = std::filesystem::canonical(scratch.write("in/a.xml", "<scenario/>"));
    EXPECT_EQ(found("in\\a"), other);
}

TEST_F(ExperimentFile, ASlipIsAnErrorAtItsLine) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {R"(<vary path="herd.cuont" values="1 2"/>)", "did you mean count?"},
        {R"(<vary path="wether.wind-speed" values="1 2"/>)", "did you mean weather?"},
        {R"(<condition name="a"/><condition name="b"><set path="fear.treshold" value="1"/></condition>)",
         "did you mean threshold?"},
        {R"(<vary path="herd.count" values="-1 -2"/>)", "expected a whole number"},
        {R"(<vary path="count" values="1"/>)", "expected a path such as"},
        {R"(<vary path="herd.x" values="0,5 1,5"/>)", "a point for decimals"},
        {R"(<vary path="herd.x" values="1 1"/>)", "expected 1 only once"},
        {R"(<vary path="herd.x" values=" , "/>)", "at least one value"},
        {R"(<vary path="herd.x" value="1 2"/>)", "did you mean values?"},
        {R"(<vary path="herd.x" values="1"/><vary path="herd.x" values="2"/>)", "varied already"},
        {R"(<vary path="scenario.seed" values="1 2"/>)", "first-seed"},
        {R"(<vary path="herd.x" from="0" to="1" step="1e-9"/>)", "at most 100000 values"},
        {R"(<condition name="a"/><condition name="a"/>)", "a name of its own"},
        {R"(<measure kind="shep"/>)", "did you mean sheep?"},
        {R"(<condition name="a"/><report><plot measure="sped"/></report>)", "did you mean speed?"},
        {R"(<condition name="calm"/><report><compare with="clam"/></report>)", "mean calm?"},
        {R"(<vary path="herd.x" from="1" to="25"/><report><paths/></report>)", "at most 24 panels"},
    };
    for (const auto& slip : cases) {
        EXPECT_THAT(
            input_error_of([&] { load("<experiment>\n" + slip.first + "</experiment>"); }),
            testing::AllOf(testing::StartsWith(scratch.path("e.xml:2: ")), HasSubstr(slip.second)));
    }
    EXPECT_THAT(input_error_of([&] { load(R"(<experiment scenario="medow"/>)"); }),
                HasSubstr("did you mean meadow?"));
}

TEST_F(ExperimentFile, APathThatOnlySomeCellsHaveFailsTheOthers) {
    const lab::Experiment experiment = load(R"(<experiment>
        <vary path="herd.species" values="sheep deer"/>
        <vary path="deer.flight-zone.radius" values="20"/></experiment>)");
    EXPECT_THAT(experiment.cells[0].error, HasSubstr("cannot set radius of deer"));
    EXPECT_EQ(experiment.cells[1].error, "");
    EXPECT_THAT(warnings.lines(), ElementsAre(HasSubstr("e.xml:3: warning: some runs will fail")));
}

TEST(Estimate, HasStudentsInterval) {
    // Student's own example: the extra hours of sleep, for which t = 4.0621 with 9 degrees of
    // freedom.
    const lab::Estimate sleep = lab::estimate_of(
        std::vector{1.2, 2.4, 1.3, 1.3, 0.0, 1.0, lab::undefined, 1.8, 0.8, 4.6, 1.4});
    EXPECT_EQ(sleep.count, 10U);
    EXPECT_NEAR(sleep.mean - sleep.margin, 0.7001142, 1e-6);
    EXPECT_NEAR(sleep.mean + sleep.margin, 2.4598858, 1e-6);
    EXPECT_TRUE(sleep.excludes_zero());

    const lab::Estimate alone = lab::estimate_of(std::vector{3.0});
    EXPECT_EQ(alone.mean, 3);
    EXPECT_TRUE(std::isnan(alone.margin));
    EXPECT_FALSE(alone.excludes_zero());
}

}  // namespace
}  // namespace skittish::test
