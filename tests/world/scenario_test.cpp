#include <gmock/gmock.h>

#include "common/recording/packed_recipe.hpp"
#include "tests/support/files.hpp"
#include "tests/support/worlds.hpp"

namespace skittish::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

TEST(Scenario, EveryShippedOneLoadsWithoutAWarning) {
    ASSERT_THAT(shipped_names("scenarios"), testing::Contains("meadow"));
    for (const std::string& name : shipped_names("scenarios")) {
        Warnings warnings;
        EXPECT_GT(load_scenario(name, {}, warnings)->animals, 0U);
        EXPECT_THAT(warnings.lines(), testing::IsEmpty()) << name;
    }
}

TEST(Scenario, EveryElementHasDefaults) {
    const auto scenario = scenario_of(
        "<field/><weather/><rules/><air/><grass/><water/><rock/><tree/><wall/><fence/><herd/"
        "><animal/><animal><waypoint/></animal>");
    EXPECT_EQ(scenario->ticks, 1800U);
    EXPECT_EQ(scenario->animals, 22U);
    EXPECT_EQ(scenario->land.field.size(), (Vec2{200, 200}));
    World empty(scenario_of(""));
    run_for(empty, 1);
    EXPECT_EQ(empty.tick(), 30U);
}

TEST(Scenario, BadInputIsRefusedWithItsLineAndWhatWasExpected) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"<herd cuont='3'/>", "did you mean count?"},
        {"<hred/>", "did you mean herd?"},
        {"<weather wind-sped='3'/>", "did you mean wind-speed?"},
        {"<herd x='nan'/>", "expected metres"},
        {"<herd radius='1,5'/>", "with a point for decimals"},
        {"<herd count='-3'/>", "expected a whole number from 0 to 500000000"},
        {"<herd count='2.5'/>", "expected a whole number"},
        {"<herd count='1.000'/>", "in digits alone"},
        {"<herd count='99999999999999999999999'/>", "expected a whole number"},
        {"<herd count='5000000'/>", "expected no more animals than fit"},
        {"<field width='1e9'/>", "from 1 to 20000"},
        {"<animal x='101'/>", "a place in the field"},
        {"<herd species='shep'/>", "did you mean sheep?"},
        {"<herd species='absent.xml'/>", "absent.xml: No such file"},
        {"<herd brain='absent.xml'/>", "absent.xml: No such file"},
        {"<field height-map='absent.png'/>", "absent.png: No such file"},
        {"<rules flocking='maybe'/>", "expected on or off"},
        {"<animal><waypoint t='5'/><waypoint t='4'/></animal>", "expected 5 or later"},
        {"<event at='50' set='weather.wind-speed' value='-1'/>", "expected metres a second"},
        {"<event at='50' set='field.width' value='10'/>", "what can change during a run"},
    };
    for (const auto& [element, expected] : cases) {
        const std::string error = input_error_of([&] { scenario_of("\n\n" + element); });
        EXPECT_THAT(error, StartsWith("test.xml:3: ")) << element;
        EXPECT_THAT(error, HasSubstr(expected));
    }
}

TEST(Scenario, AnErrorInASpeciesNamesThatFile) {
    const Scratch scratch;
    const std::string goat = scratch.write(
        "goat.xml",
        "<species name='goat'>\n<cohesion><scale emotion='feer' by='1'/></cohesion></species>");
    EXPECT_THAT(input_error_of([&] { scenario_of("<herd species='" + goat + "'/>"); }),
                testing::AllOf(StartsWith(goat + ":2: "), HasSubstr("did you mean fear?")));
}

TEST(Scenario, APathReachesIntoTheScenarioItsSpeciesAndTheirBrains) {
    const auto scenario = shipped(
        "hills", {"herd.count=3", "stags.count=4", "rules.grazing=off", "flight-zone.radius=9",
                  "deer.cohesion.fear.by=5", "deer.needs.starves=7", "fear.fall=2",
                  "deer.fear.fall=3", "fear.fear-scent.weight=0.5", "wolf.hunger.growth=1"});
    const Settings& settings = scenario->settings;
    const std::vector<Species>& species = settings.conditions().species;
    EXPECT_EQ(scenario->animals, 9U);
    EXPECT_FALSE(settings.conditions().rules.grazing);
    EXPECT_EQ(species[0].flight_zone.radius_m, 9);
    EXPECT_EQ(species[1].flight_zone.radius_m, 30);
    EXPECT_EQ(species[1].flocking.cohesion.scales[0].by, 5);
    EXPECT_EQ(species[1].needs.starves_s, 7);
    const brain::Program& sheep = settings.brains()[0];
    EXPECT_EQ(sheep.find("fear")->parameters.fall_s, 2);
    EXPECT_EQ(sheep.inputs_of(*sheep.find("fear"))[2].weight, 0.5);
    EXPECT_EQ(settings.brains()[1].find("fear")->parameters.fall_s, 3);
    EXPECT_EQ(settings.brains()[2].find("hunger")->parameters.bias, 1);
    EXPECT_THAT(input_error_of([] { shipped("hills", {"herd.cont=3"}); }),
                StartsWith("--set herd.cont=3: <herd> has no attribute cont"));
}

TEST(Scenario, AnEventTakesEffectAtItsTick) {
    World world(
        scenario_of("<event at='1' set='weather.wind-speed' value='4'/><event at='0.5' "
                    "set='weather.wind-speed' value='2'/>"));
    const auto wind = [&] { return world.context().conditions.weather.wind_m_per_s; };
    run_for(world, 29.0 / 30);
    EXPECT_EQ(wind(), 2);
    world.step();
    EXPECT_EQ(wind(), 4);
}

TEST(Scenario, AHerdStartsWhereItIsPutAndIdsFollowTheFile) {
    const World world(
        scenario_of(R"(<animal species="deer" x="5" y="6" heading="90"/><rock x="-50" radius="4"/>
        <herd count="200" x="-50" radius="12"/><herd count="500" x="90" radius="300"/>)"));
    EXPECT_EQ(place_of(world, 0), (Vec2{5, 6}));
    EXPECT_EQ(world.at(col::heading, 0), (Vec2{0, 1}));
    for (AnimalId id = 1; id <= 200; ++id) {
        EXPECT_THAT(length(place_of(world, id) - Vec2{-50, 0}),
                    testing::AllOf(testing::Gt(4), testing::Le(12)));
    }
    for (AnimalId id = 201; id <= 700; ++id)
        EXPECT_TRUE(world.model().land.field.contains(place_of(world, id)));
}

TEST(Scenario, ItsRecipeLoadsWithNoDisk) {
    std::shared_ptr<const Model> scenario;
    {
        const Scratch scratch;
        scratch.write("kinds/goat.xml",
                      "<species name='goat' brain='../dull.xml'><body radius='0.4'/></species>");
        scratch.write(
            "dull.xml",
            "<brain><basal-ganglia><bottom name='wander' bias='1'/></basal-ganglia></brain>");
        Warnings warnings;
        scenario = load_scenario(
            scratch.write("s.xml", "<scenario><herd species='kinds/goat.xml'/></scenario>"),
            {{"herd.count", "4"}}, warnings);
    }
    World first(scenario);
    World second(load_scenario(decode_recipe(encode(scenario->recipe))));
    run_for(first, 2);
    run_for(second, 2);
    EXPECT_EQ(column_of(second, col::action), std::vector(4, Action::wander));
    EXPECT_EQ(first.hash(), second.hash());
}

TEST(Tuning, AnEmptyFileMeansNone) {
    EXPECT_FLOAT_EQ(shipped("sheepdog")->settings.conditions().species[0].radius_m.usual, 0.15F);
    const auto untuned = shipped("sheepdog", {"tuning.file="});
    EXPECT_TRUE(untuned->tunings.empty());
    EXPECT_EQ(untuned->settings.conditions().species[0].radius_m,
              scenario_of("<herd/>")->settings.conditions().species[0].radius_m);
}

}  // namespace
}  // namespace skittish::test
