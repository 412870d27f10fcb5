#include <gmock/gmock.h>

#include <set>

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
        {R"(<vary path="herd.x" low="1" high="2"/>)", R"(need an <experiment> with design=)"},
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

TEST_F(ExperimentFile, ARangeGivesWholeNumbersOnlyWhereItMust) {
    const lab::Experiment experiment = load(R"(<experiment design="latin" samples="12">
        <vary path="herd.count" low="3" high="6"/><vary path="herd.radius" low="3" high="6"/>
        <vary path="rules.escape" low="0" high="1"/><vary path="herd.x" low="50" high="50.000012"/>
        </experiment>)");
    const auto labels = [&](std::size_t factor) {
        std::multiset<std::string> all;
        for (std::size_t cell = 0; cell < 12; ++cell) all.insert(experiment.label_of(cell, factor));
        return all;
    };
    EXPECT_THAT(labels(0), ElementsAre("3", "3", "3", "4", "4", "4", "5", "5", "5", "6", "6", "6"));
    EXPECT_THAT(labels(1), testing::IsSupersetOf({"3.125", "3.375", "5.875"}));
    EXPECT_EQ(labels(2).count("1"), 6U);
    EXPECT_THAT(labels(3), testing::IsSupersetOf({"50.0000005", "50.0000115"}));
    EXPECT_THAT(warnings.lines(), testing::IsEmpty());
}

// A folder knows its runs by their values, so other values would strand every stored sweep.
TEST_F(ExperimentFile, ADesignsValuesNeverChange) {
    const auto last_of = [&](const std::string& design) {
        const lab::Experiment experiment = load("<experiment samples='8' design='" + design + R"('>
            <vary path="herd.count" low="2" high="99"/><vary path="herd.x" low="-5" high="5"/>
            </experiment>)");
        return experiment.describe(experiment.cells.size() - 1);
    };
    EXPECT_EQ(last_of("latin"), "herd.count=8, herd.x=-4.375");
    EXPECT_EQ(last_of("sobol"), "herd.count=9, herd.x=-3.539758");
}

TEST_F(ExperimentFile, ASlipInASampledDesignNamesItsCause) {
    const std::string range = R"(<vary path="herd.x" low="0" high="1"/>)";
    std::string many;
    for (int i = 0; i < 33; ++i)
        many += R"(<vary low="0" high="1" path="herd.x)" + std::to_string(i) + "\"/>";
    const std::vector<std::array<std::string, 3>> cases{
        {"design='sobel'", range, "did you mean sobol?"},
        {"samples='8'", "", R"(expected design="latin" or design="sobol")"},
        {"design='latin'", "", "expected a <vary"},
        {"design='latin' samples='4'", range, "at least 5"},
        {"design='sobol' samples='65536'", range, "at most 33333"},
        {"design='sobol' seeds='100000'", range, "at most 10000000 runs"},
        {"design='latin'", many, "at most 32 ranges"},
        {"design='latin'", range + range, "varied already"},
        {"design='latin'", R"(<vary path="herd.x" values="1 2"/>)", "expected low and high"},
        {"design='latin'", R"(<vary path="herd.x" low="2" high="2"/>)", "more than low"},
        {"design='latin'", R"(<vary path="herd.x" low="2" hihg="3"/>)", "did you mean high?"},
        {"design='latin'", R"(<vary path="herd.cuont" low="2" high="9"/>)", "did you mean count?"},
        {"design='latin'", R"(<vary path="herd.count" low="2.5" high="9"/>)", "a whole number"},
        {"design='latin'", R"(<vary path="scenario.seed" low="1" high="9"/>)", "first-seed"},
        {"design='latin'", range + "<condition name='a'/>", "each condition on its own"},
        {"design='latin'", range + "<report><paths/></report>", "has no levels"},
        {"design='latin'", range + "<report><plot where='herd.x=0'/></report>", "has no levels"},
    };
    for (const auto& slip : cases) {
        EXPECT_THAT(input_error_of(
                        [&] { load("<experiment " + slip[0] + ">" + slip[1] + "</experiment>"); }),
                    HasSubstr(slip[2]));
    }
    load("<experiment design='sobol' samples='10'>" + range + "</experiment>");
    EXPECT_THAT(warnings.lines().back(), HasSubstr("a power of two, such as 16"));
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
