#include "brain/files/format.hpp"

#include <gmock/gmock.h>

#include "tests/support/files.hpp"
#include "tests/support/worlds.hpp"
#include "world/scenario/settings.hpp"

namespace skittish::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::StartsWith;

std::vector<std::string> warnings_for(const std::string& path) {
    Sources sources;
    Warnings warnings;
    brain::load(xml::parse(sources.open(path, {})), sources, warnings);
    return warnings.lines();
}

std::string error_in(const std::string& nodes) {
    return input_error_of([&] {
        brain::from_xml("<brain><basal-ganglia>\n" + nodes + "</basal-ganglia></brain>", "b.xml",
                        sense_names());
    });
}

TEST(BrainFile, RefusesWhatCannotRun) {
    EXPECT_EQ(
        error_in("<top name='a'><input from='rest'/></top>\n<bottom name='rest'><input "
                 "from='a'/></bottom>"),
        "b.xml:3: expected signals to flow one way, but this input closes a cycle: a -> rest -> a");
    EXPECT_THAT(
        error_in("<top name='a'/><bottom name='rest'><input from='a' times='rest'/></bottom>"),
        HasSubstr("cycle: rest -> rest"));
    EXPECT_THAT(error_in("<top name='feed'/><bottom name='rest'><input from='fed'/></bottom>"),
                HasSubstr("did you mean feed?"));
    EXPECT_THAT(error_in("<bottom name='rest'><input from='heat'/></bottom>"),
                HasSubstr("expected <sensor name=\"heat\"/>"));
    EXPECT_THAT(error_in("<bottom name='rest'/>\n<bottom name='rest'/>"),
                StartsWith("b.xml:3: expected a new name"));
    EXPECT_THAT(error_in("<bottom name='dead'/>"), HasSubstr("expected stand, graze"));
    EXPECT_THAT(error_in("<top name='a'/>"), HasSubstr("expected at least one bottom node"));
}

TEST(BrainFile, AUserCanAddADriveAnEmotionAndANode) {
    const Scratch scratch;
    scratch.write("dozy.xml", R"(<brain>
      <cortex><sensor name="lying" sense="resting"/></cortex>
      <hypothalamus><drive name="sleep" growth="0.2" start="-2"><input from="lying" weight="-0.4"/></drive></hypothalamus>
      <amygdala><emotion name="gloom" threshold="0.2" rise="0.1"><input from="sleep"/></emotion></amygdala>
      <basal-ganglia persistence="0.3">
        <bottom name="wander" bias="0.4"/>
        <bottom name="nap" action="rest"><input from="sleep"/></bottom>
      </basal-ganglia></brain>)");
    const std::string species =
        scratch.write("sloth.xml", R"(<species name="sloth" brain="dozy.xml">
      <motion walk="2" top-speed="2"><scale emotion="gloom" by="-0.9"/></motion></species>)");
    World world(scenario_of("<animal species='" + species + "'/>"));
    const auto speed = [&] { return length(world.at(col::velocity, 0)); };
    run_for(world, 2);
    const float cheerful = speed();
    run_for(world, 10);
    EXPECT_EQ(world.at(col::action, 0), Action::wander);
    EXPECT_LT(speed(), 0.3 * cheerful);
    run_for(world, 10);
    EXPECT_EQ(world.at(col::action, 0), Action::rest);
}

/// A small brain of our own in the thesis's format.
std::string write_thesis_brain(const Scratch& scratch, const std::string& more_nodes) {
    scratch.write("data/c.xml",
                  "<contents>\n<sensor name='C_Flight_Zone' weight='1' plot='Y'/>\n#<sensor "
                  "name='C_Chew'/>\n</contents>");
    scratch.write("data/h.xml", "<contents/>");
    scratch.write("data/a.xml", R"(<contents><node><system name="A_FearSystem" plot="No"/>
        <input weight="1" from="c_flight_zone"/><function name="sigmoid" threshold="0.3"/></node></contents>)");
    scratch.write("data/b.xml", R"(<contents><node><node_name name="B_BLN_Stare"/></node>
        <node><node_name name="B_BLN_Flee"/><input weight="1" from="A_FearSystem"/></node>)" +
                                    more_nodes + "</contents>");
    return scratch.write(
        "meta.xml",
        R"(<contents><brain_conf cortex_file="data/c.xml" hypothalamus_file=".\data\h.xml"
        amygdala_file="data/a.xml" basalganglia_file="data/b.xml"/></contents>)");
}

TEST(ThesisFormat, LoadsAndDrivesAnAnimal) {
    const Scratch scratch;
    const std::string meta = write_thesis_brain(scratch, "");
    EXPECT_THAT(warnings_for(meta), Contains(HasSubstr("c.xml:3: warning: \"#\" hides C_Chew")));
    EXPECT_THAT(
        warnings_for(meta),
        Contains(HasSubstr(
            "a.xml:2: warning: nothing is called c_flight_zone; reading it as C_Flight_Zone")));
    World world(scenario_of("<animal heading='180' brain='" + meta + "'/>" + wolf_at(-6, 0),
                            {"A_FearSystem.fall=20"}));
    run_for(world, 4);
    EXPECT_GT(fear_of(world, 0), 0.8);
    EXPECT_GT(place_of(world, 0).x, 8);
}

TEST(ThesisFormat, ACycleIsAnError) {
    const Scratch scratch;
    const std::string meta = write_thesis_brain(
        scratch, "\n<node><node_name name='B_TLN_X'/><input weight='1' from='B_TLN_X'/></node>");
    EXPECT_THAT(input_error_of([&] { warnings_for(meta); }),
                HasSubstr("b.xml:3: expected signals to flow one way"));
}

TEST(ThesisFormat, TheThesissOwnFilesLoadWithAWarningForEachDefect) {
    const std::string meta = thesis_folder().value_or("") / "Deer_01.xml";
    if (!thesis_folder()) GTEST_SKIP() << "reads ../shared/thesis-config, which is absent";
    const std::vector<std::string> warnings = warnings_for(meta);
    for (const char* defect :
         {"nothing is called C_CheW", "B_ILN_Move is defined twice",
          "B_TLN_Drink lists C_Flight_Zone twice", "C_Flight_Zone excites B_TLN_Graze",
          "A_FearSystem excites B_BLN_Chew", "C_Swallow raises H_Thirst",
          "B_ILN_Drink only inhibits B_BLN_Swallow", "no bottom node flees",
          "B_ILN_Stare feeds nothing", "H_Sexual feeds nothing", "A_JoySystem feeds no node",
          "H_Curiosity grows and no input lowers it", "A_AngerSystem add up to 0.96",
          "hides C_Nose_Water"}) {
        EXPECT_THAT(warnings, Contains(HasSubstr(defect)));
    }

    // As printed, it only ever chews, which the body carries out as grazing.
    World world(scenario_of("<animal species='deer' brain='" + meta + "'/>"));
    int chewing = 0;
    run_for(world, 120, [&] { chewing += static_cast<int>(world.sense_of(0, "chewing")); });
    EXPECT_GT(chewing, 30 * 30);
    EXPECT_GT(length(place_of(world, 0)), 0.5);
}

}  // namespace
}  // namespace skittish::test
