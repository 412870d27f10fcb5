#include <gmock/gmock.h>

#include "tests/cli/sweep_fixture.hpp"

namespace skittish::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

using SweepFindings = Sweep;

TEST_F(SweepFindings, SayWhatChangedWhichWayAndByHowMuch) {
    describe(R"(<vary path="herd.radius" values="20 5"/>
                <report><plot measure="catches"/></report>)",
             12);
    ASSERT_EQ(sweep().status, 0);
    const std::string text = findings();
    std::smatch said;
    ASSERT_TRUE(std::regex_search(
        text, said,
        std::regex(R"(The distance to the herd's centre is (\S+) ± (\S+) m lower with )"
                   R"(herd.radius=5 than with herd.radius=20 \((\S+) against (\S+) m\), so the )"
                   R"(herd is tighter\.)")))
        << text;
    std::vector<CsvRow> summary = rows("out/summary.csv");
    std::erase_if(summary, [](const CsvRow& row) { return row.at("measure") != "cohesion"; });
    const double difference = std::stod(summary.at(1).at("less herd.radius=20"));
    EXPECT_NEAR(std::stod(said[1]), -difference, 0.05);
    EXPECT_NEAR(std::stod(said[2]),
                std::stod(summary.at(1).at("less herd.radius=20 high")) - difference, 0.05);
    EXPECT_NEAR(std::stod(said[3]), std::stod(summary.at(1).at("mean")), 0.05);
    EXPECT_NEAR(std::stod(said[4]), std::stod(summary.at(0).at("mean")), 0.05);
    EXPECT_THAT(text, AllOf(HasSubstr("There is no clear change in catches."),
                            Not(HasSubstr("survivors"))));
}

TEST_F(SweepFindings, NameTheCombinationAndKeepRisesApartFromFalls) {
    describe(R"(<condition name="usual"><set path="herd.radius" value="20"/></condition>
                <condition name="tight"><set path="herd.radius" value="3"/></condition>
                <condition name="wide"><set path="herd.radius" value="80"/></condition>
                <vary path="herd.count" values="10 20"/><report><compare/></report>)",
             8, 0.5);
    ASSERT_EQ(sweep().status, 0);
    EXPECT_THAT(findings(),
                AllOf(ContainsRegex("m higher under “wide” than under “usual” [^)]*), so the herd "
                                    "is looser. That is for herd.count=.0. Of 4 comparisons, 2 "
                                    "show a clear rise"),
                      HasSubstr("m lower under “tight” than under “usual”")));
}

TEST_F(SweepFindings, SayWhyThereAreNone) {
    describe(R"(<vary path="needs.parches" values="1000 2000"/>)", 3);
    ASSERT_EQ(sweep().status, 0);
    EXPECT_THAT(findings(), HasSubstr("No measure changes at all"));
    std::filesystem::remove_all(scratch.path("out"));
    describe(R"(<vary path="herd.radius" values="5 50"/>)", 1);
    ASSERT_EQ(sweep().status, 0);
    EXPECT_THAT(findings(), HasSubstr("It takes at least two seeds"));
}

// The deer are far away, but their number sets the sheep's ids, and so all their random numbers.
TEST_F(SweepFindings, AreRareForAValueThatOnlyReshufflesTheRandomNumbers) {
    scratch.write("field.xml", R"(<scenario duration="10" tick-rate="10">
        <field width="2000" depth="2000"/><herd name="deer" species="deer" x="900" y="900"/>
        <herd count="10" radius="10"/><animal species="wolf" x="-18" heading="0"/></scenario>)");
    constexpr int sets = 40;
    int with_findings = 0;
    int with_an_interval_off_zero = 0;
    for (int set = 0; set < sets; ++set) {
        std::filesystem::remove_all(scratch.path("out"));
        scratch.write("e.xml", R"(<experiment scenario="field.xml" seeds="6" first-seed=")" +
                                   std::to_string(1 + 6 * set) + R"("><measure kind="sheep"/>
                                   <vary path="deer.count" values="1 11"/></experiment>)");
        ASSERT_EQ(sweep().status, 0);
        with_findings += findings().starts_with(" No measure changes clearly") ? 0 : 1;
        const auto is_off_zero = [](const CsvRow& row) {
            const std::string& low = row.at("less deer.count=1 low");
            return !low.empty() && std::stod(low) * std::stod(row.at("less deer.count=1 high")) > 0;
        };
        with_an_interval_off_zero +=
            std::ranges::any_of(rows("out/summary.csv"), is_off_zero) ? 1 : 0;
    }
    EXPECT_LE(with_findings, sets / 10);
    // So it is the allowance for many comparisons that keeps them rare.
    EXPECT_GT(with_an_interval_off_zero, sets / 4);
}

TEST_F(SweepFindings, ComeWithTheSpeciesTheWindowAndEachMeasuresMeaning) {
    scratch.write("goat.xml", R"(<species name="goat"><life/><gene name="speed"/></species>)");
    describe(R"(<vary path="herd.species" values="sheep goat.xml"/>
                <measure from="1" until="9" step="0.5"/>)");
    ASSERT_EQ(sweep().status, 0);
    EXPECT_THAT(
        scratch.read("out/report.html"),
        AllOf(HasSubstr("The species measured is sheep or goat, whichever is the most "
                        "numerous in the run. It is measured every 0.5 s, from 1 s to 2 s."),
              HasSubstr("The distance to the herd's centre (metres)"),
              HasSubstr("A higher value means a looser herd."),
              HasSubstr("The goat population's final size (a count)"),
              HasSubstr("The goat population's mean “speed”")));
}

}  // namespace
}  // namespace skittish::test
