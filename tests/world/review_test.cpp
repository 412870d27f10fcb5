// Scenarios that run, but would not do what their author meant.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "tests/support/files.hpp"
#include "tests/support/worlds.hpp"

namespace skittish::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

/// `body` starts on line 2.
std::vector<std::string> warnings_about(const std::string& body,
                                        const std::vector<Override>& overrides = {}) {
    Warnings warnings;
    parse_scenario("test.xml", "<scenario>\n" + body + "</scenario>", overrides, warnings);
    return warnings.lines();
}

/// Fences round 0,0. The east side has a gap in its middle.
std::string square_pen(float side_m, float gap_m = 0) {
    return fmt::format(
        "<fence x1='-{0}' y1='-{0}' x2='{0}' y2='-{0}'/><wall x1='-{0}' y1='{0}' x2='{0}' "
        "y2='{0}'/>"
        "<fence x1='-{0}' y1='-{0}' x2='-{0}' y2='{0}'/><fence x1='{0}' y1='-{0}' x2='{0}' "
        "y2='-{1}'/>"
        "<fence x1='{0}' y1='{1}' x2='{0}' y2='{0}'/>",
        side_m / 2, gap_m / 2);
}

std::ptrdiff_t starters_in(const Box& box, const std::string& body, int seed = 1) {
    const World world(scenario_of(body, {fmt::format("scenario.seed={}", seed)}));
    std::ptrdiff_t count = 0;
    for (AnimalId id = 0; id < world.id_count(); ++id)
        count += box.contains(place_of(world, id)) ? 1 : 0;
    return count;
}

TEST(Pens, AHerdStartsInThePenRoundItsCentre) {
    const std::string gate = "<gate x1='10' y1='-3' x2='10' y2='3'/>";
    for (int seed = 1; seed <= 3; ++seed) {
        for (const std::string& body :
             {square_pen(20) + "<herd count='30'/>", square_pen(20) + gate + "<herd count='30'/>",
              square_pen(20) + "<herd count='30' x='9' y='-9' radius='80'/>"})
            EXPECT_EQ(starters_in(Box{}.grown(10), body, seed), 30) << body;
        EXPECT_EQ(starters_in(Box{}.grown(2.5F), square_pen(5) + "<herd count='30'/>", seed), 30);
        // One may stand in the gap itself.
        EXPECT_EQ(starters_in(Box{}.grown(11), square_pen(20, 3) + "<herd count='30'/>", seed), 30);
    }
    EXPECT_THAT(warnings_about(square_pen(20) + gate + "<herd count='30'/>"), IsEmpty());
}

TEST(Pens, AHerdKeepsOutOfAPenThatIsBesideIt) {
    EXPECT_EQ(starters_in(Box{}.grown(10), square_pen(20) + "<herd count='200' x='14'/>"), 0);
}

TEST(Pens, OnlyAFenceThatDividesAHerdsGroundKeepsItToOneSide) {
    const Box east{{5, -100}, {100, 100}};
    const std::string across = "<fence x1='5' y1='-100' x2='5' y2='100'/>";
    EXPECT_EQ(starters_in(east, across + "<herd count='100'/>"), 0);
    EXPECT_GT(starters_in(east, "<wall x1='5' y1='-9' x2='5' y2='9'/><herd count='100'/>"), 25);
    EXPECT_NEAR(starters_in(east, across + "<herd count='100' x='5'/>"), 50, 15);
    EXPECT_NEAR(starters_in(east, across + "<herd count='100' width='200'/>"), 47, 15);
}

TEST(Gates, OneThatIsLaidOverAFenceOrAWallOpensIt) {
    for (const std::string barrier :
         {"<fence x1='0' y1='-20' x2='0' y2='20'/>", "<wall x1='0.3' y1='20' x2='0.3' y2='-20'/>",
          "<fence y1='-20' y2='1'/><fence y1='1' y2='20'/>"}) {
        const std::string body =
            "<field width='40' depth='40'/>" + barrier +
            "<gate name='g' x1='0' y1='-2' x2='0' y2='2' open='off'/><event at='8' set='g.open' "
            "value='on'/><animal x='-5' y='4'><goal x='6' y='4'/></animal>";
        EXPECT_THAT(warnings_about(body), IsEmpty());
        World world(scenario_of(body));
        for (int step = -380; step <= 380; ++step) {
            const float y = 0.05F * static_cast<float>(step);
            ASSERT_FALSE(world.model().land.barriers.is_clear({-3, y}, {6, 0}, 0.05F)) << y;
        }
        run_for(world, 8);
        EXPECT_LT(place_of(world, 0).x, 0) << barrier;
        run_for(world, 30);
        EXPECT_GT(place_of(world, 0).x, 4) << barrier;
    }
}

TEST(Gates, OneThatHangsInAGapLeavesTheFencesAsTheyWereDrawn) {
    const auto model = scenario_of(square_pen(20, 3) +
                                   "<gate x1='10' y1='-1.5' x2='10' y2='1.5'/>"
                                   "<fence x1='10' y1='1.5' x2='20' y2='1.5'/>");
    EXPECT_EQ(model->land.barriers.all().size(), 6U);
}

TEST(Review, NamesEachMistakeWithItsLine) {
    const std::string upright = "<gate name='g' x1='0' y1='-2' x2='0' y2='2'/>";
    const std::string fence = "<fence y1='-9' y2='9'/>";
    const std::vector<std::pair<std::string, std::string>> cases{
        {"<water x='150'/>", "<water> lies outside the field"},
        {"<rock y='-102'/>", "x from -100 to 100 and y from -100 to 100"},
        {"<wall x1='101' y1='5' x2='120' y2='5'/>", "<wall> lies outside the field"},
        {"<field fenced='off'/><fence x1='4' x2='4'/>", "<fence> has no length"},
        {"<fold x='101'/>", "<fold> lies outside the field"},
        {"<beacon x='101'/>", "<beacon> lies outside the field"},
        {"<gate x1='101' y1='0' x2='104' y2='0'/>", "<gate> lies outside the field"},
        {"<gate x1='100' y1='0' x2='100' y2='4'/>", "edge of the field, which never opens"},
        {upright + "<fence x1='1.5' y1='-9' x2='1.5' y2='9'/>", "joins nothing at x=0 y=-2"},
        {upright + "<fence x1='-9' x2='9'/>", "<gate> joins nothing"},
        {upright + fence + "<rock radius='3'/>", "blocked even when it is open"},
        {upright + fence + "<event at='5' set='g.open' value='on'/>",
         "unless it says open=\"off\""},
        {"<water radius='20'/><herd/>", "<herd> is in the <water> of radius 20 at x=0 y=0"},
        {"<rock x='3' radius='4'/><animal/>", "<animal> is in the <rock> of radius 4 at x=3"},
        {"<water x='30'/><herd count='3'><goal x='30'/></herd>", "<goal> is in the <water>"},
        {"<water radius='9'/><fold/>", "<fold> is in the <water>"},
        {square_pen(4) + "<herd count='200'/>", "so some start outside"},
        {square_pen(20) + "<herd width='40'/>", "of its width and depth across a fence"},
        {"<event at='90' set='weather.hour' value='3'/>",
         "<event> at 90 s comes too late, since the run ends at 60 s"},
        {"<herd><goal at='60'/></herd>", "<goal> at 60 s comes too late"},
        {"<animal><deed do='call' at='61'/></animal>", "<deed> at 61 s comes too late"},
        {"<herd name='a'/><herd name='a'/>", "the <herd> on line 2 has this name too"},
        {upright + fence + upright, "the <gate> on line 2 has this name too"},
        {"<herd/><event set='wolf.hunting.prey' value='shep'/>", "did you mean sheep?"},
        {"<herd/><event set='sheep.flight-zone.ignores' value='Person'/>", "did you mean person?"},
        {"<herd/><event set='hunting.reach' value='2'/>", "only the wolf that a viewer may place"},
    };
    for (const auto& [body, expected] : cases) {
        EXPECT_THAT(warnings_about(body),
                    ElementsAre(AllOf(StartsWith("test.xml:2: warning: "), HasSubstr(expected))))
            << body;
    }
}

TEST(Review, PassesWhatIsMerelyUnusual) {
    const std::string double_gate =
        "<field depth='8'/><gate x1='0' y1='-4' x2='0' y2='0'/><gate x1='0' y1='0' x2='0' y2='4'/>";
    for (const std::string body :
         {"<water x='103'/><fence x1='90' x2='150'/>", "<field fenced='off'/><water x='150'/>",
          "<water/><herd/>", "<water x='30'/><herd><goal x='30' radius='7'/></herd>",
          "<herd/><event set='wolf.hunting.prey' value='Sheep, deer'/>", double_gate.c_str()})
        EXPECT_THAT(warnings_about(body), IsEmpty()) << body;
    const std::string event = "<event at='50' set='weather.hour' value='3'/>";
    EXPECT_THAT(warnings_about(event, {{"scenario.duration", "5"}}), IsEmpty());
}

TEST(Review, CountsTheRestOfManyAlike) {
    std::string rocks;
    for (int i = 0; i < 1005; ++i) rocks += "<rock x='500'/>\n";
    const std::vector<std::string> warnings = warnings_about(rocks);
    ASSERT_EQ(warnings.size(), 6U);
    EXPECT_EQ(warnings.back(), "test.xml:7: warning: 1,000 more of the same kind, from here on");
}

TEST(Paths, OneThatNamesNoSpeciesDoesNotPassOverTheFirstForAVisitor) {
    const Scratch scratch;
    const std::string herd =
        "<herd species='" + scratch.write("goat.xml", "<species name='goat'/>") + "'/>";
    const auto model = scenario_of(herd, {"motion.top-speed=9"});
    const std::vector<Species>& species = model->settings.conditions().species;
    EXPECT_EQ(species[0].motion.top_m_per_s.weight.usual, 9);
    EXPECT_EQ(species[1].motion.top_m_per_s.weight.usual, 6.5F);
    EXPECT_THAT(warnings_about(herd + "<animal species='wolf'/>", {{"motion.top-speed", "9"}}),
                ElementsAre(EndsWith("write goat.motion.top-speed or wolf.motion.top-speed")));
}

TEST(Paths, AWrongOneIsToldTheOneThatWorks) {
    const std::string body =
        "<herd name='flock' species='hill-sheep'/><animal species='wolf' x='50'/>"
        "<event name='storm' set='weather.wind-speed' value='3'/>";
    for (const auto& [wrong, right] : {std::pair("wolf.x=3", "animal.x=3"),
                                       {"sheep.count=3", "flock.count=3"},
                                       {"wolf.top-speed=3", "wolf.motion.top-speed=3"},
                                       {"flock.speed=3", "sheep.motion.top-speed=3"},
                                       {"flock.motion.lag=1", "sheep.motion.lag=1"},
                                       {"storm.wind-speed=9", "storm.value=9"},
                                       {"wind.speed=9", "weather.wind-speed=9"},
                                       {"field.duration=9", "scenario.duration=9"},
                                       {"sheep.flocking=off", "rules.flocking=off"},
                                       {"count=9", "flock.count=9"}}) {
        const std::string set = wrong;
        EXPECT_THAT(input_error_of([&] { scenario_of(body, {set}); }),
                    EndsWith(std::string("; try --set ") + right));
        EXPECT_NO_THROW(scenario_of(body, {right}));
    }
    EXPECT_THAT(input_error_of([&] { scenario_of(body, {"wolf.count=3"}); }),
                EndsWith("make the <animal> on line 1 one"));
    EXPECT_THAT(
        input_error_of([&] { scenario_of("<animal species='dog'/>" + body, {"wolf.x=3"}); }),
        EndsWith("on line 1 name=\"mine\", and try --set mine.x=3"));
    EXPECT_THAT(input_error_of([&] { scenario_of(body + "<event set='flock.lag' value='1'/>"); }),
                EndsWith("; try set=\"sheep.motion.lag\""));
    EXPECT_THAT(input_error_of([&] { scenario_of(body, {"sheep.fear.threshold=x"}); }),
                testing::Not(HasSubstr("try")));
}

TEST(Suggestions, AnEverydayWordLeadsToOursAndAStrangeOneToNone) {
    for (const auto& [written, ours] : {std::pair("pond", "water"),
                                        {"Lake", "water"},
                                        {"stone", "rock"},
                                        {"flock", "herd"},
                                        {"sheep", "herd"},
                                        {"wolf", "animal"},
                                        {"herd number='3'", "count"}}) {
        const std::string element = fmt::format("<{}/>", written);
        EXPECT_THAT(input_error_of([&] { scenario_of(element); }),
                    EndsWith(fmt::format("did you mean {}?", ours)));
    }
    for (const std::string element : {"<road/>", "<barn/>", "<bird/>", "<house/>"}) {
        EXPECT_THAT(input_error_of([&] { scenario_of(element); }),
                    AllOf(HasSubstr("cannot hold"), testing::Not(HasSubstr("did you mean"))));
    }
}

}  // namespace
}  // namespace skittish::test
