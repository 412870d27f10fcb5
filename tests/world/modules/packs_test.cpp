// Who eats whom, and how wolves hunt together.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "tests/support/files.hpp"
#include "tests/support/worlds.hpp"

namespace skittish::test {
namespace {

TEST(Prey, AHunterLeavesAloneWhatItDoesNotNameAndIsNotFearedByIt) {
    for (const auto& [species, is_prey] : {std::pair("goat", true), {"zebra", false}}) {
        World world(scenario_of(fmt::format(
            R"(<animal species="{}" heading="0"/><animal species="pack-wolf" x="8"/>)", species)));
        run_for(world, 0.5);
        EXPECT_EQ(world.sense_of(0, "flight-zone") > 0, is_prey) << species;
        EXPECT_EQ(world.sense_of(1, "prey") > 0, is_prey) << species;
    }
}

TEST(Prey, AHunterMayNameAnotherAndAMisspeltNameIsPointedOut) {
    const Scratch scratch;
    const std::string tiger = scratch.write("tiger.xml", R"(
        <species name="tiger" diet="meat" brain="hunter"><hunting prey="Wolf, dear"/></species>)");
    Warnings warnings;
    World world(parse_scenario("",
                               fmt::format(R"(<scenario><animal species="{}"/>
        <animal species="wolf" x="20"/><animal species="sheep" x="10"/></scenario>)",
                                           tiger),
                               {}, warnings));
    EXPECT_THAT(warnings.lines(), testing::ElementsAre(testing::HasSubstr("dear")));
    run_for(world, 0.5);
    EXPECT_EQ(world.at(col::prey, 0), 1U);
}

TEST(Prey, AHunterThatNamesNoneOfTheGrazersIsPointedOut) {
    Warnings warnings;
    parse_scenario("",
                   R"(<scenario><herd species="zebra"/><animal species="pack-wolf"/></scenario>)",
                   {}, warnings);
    EXPECT_THAT(warnings.lines(),
                testing::ElementsAre(testing::HasSubstr(
                    "wolf has no prey here, since wolf.hunting.prey does not name zebra")));
    EXPECT_THAT(input_error_of([] { shipped("pack", {"pack-wolf.pack.range=9"}); }),
                testing::HasSubstr("no species here has that name; expected deer, wolf or person"));
}

/// The length of the mean direction from the deer to the wolves, when the first deer takes fright.
/// It is 1 if they are all on one side, and 0 if they are evenly spread.
float one_sidedness(const std::vector<std::string>& sets) {
    constexpr AnimalId deer = 12;
    World world(shipped("pack", sets));
    while (!world.over() && std::ranges::count(column_of(world, col::action), Action::flee) == 0)
        world.step();
    Vec2 middle;
    for (AnimalId id = 0; id < deer; ++id) middle = middle + place_of(world, id) * (1.0F / deer);
    Vec2 sum;
    for (AnimalId id = deer; id < world.id_count(); ++id)
        sum = sum + unit(place_of(world, id) - middle);
    return length(sum) / static_cast<float>(world.id_count() - deer);
}

TEST(Pack, SpreadsRoundItsQuarryWhateverItsSize) {
    for (const std::string count : {"wolves.count=4", "wolves.count=12"}) {
        // Wolves that are spread over half a circle give 2/π, or 0.64.
        EXPECT_LT(one_sidedness({count}), 0.6) << count;
        EXPECT_GT(one_sidedness({count, "rules.packs=off"}), 0.9) << count;
    }
}

TEST(Pack, SharesTheKill) {
    World world(shipped("pack"));
    std::ptrdiff_t most_eating = 0;
    while (!world.over()) {
        world.step();
        const std::vector<Posture> postures = column_of(world, col::posture);
        most_eating =
            std::max(most_eating, std::ranges::count(std::span(postures).last(4), Posture::eating));
    }
    EXPECT_EQ(world.death_count(), 1U);
    EXPECT_EQ(most_eating, 4);
}

}  // namespace
}  // namespace skittish::test
