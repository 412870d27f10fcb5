// No result may depend on where an animal is stored: in which slot, or in which band.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <atomic>
#include <numeric>
#include <random>

#include "tests/support/worlds.hpp"
#include "world/bands/in_process.hpp"
#include "world/population.hpp"

namespace skittish::test {
namespace {

using Script = std::multimap<Tick, input::Any>;

void run_to_end(World& world, const Script& script = {},
                const std::function<void()>& before_tick = {}) {
    while (!world.over()) {
        for (auto [due, last] = script.equal_range(world.tick()); due != last; ++due)
            world.apply(due->second);
        if (before_tick) before_tick();
        world.step();
    }
}

std::string plain_hash(const std::shared_ptr<const Model>& scenario, const Script& script = {}) {
    World world(scenario);
    run_to_end(world, script);
    return world.hash();
}

std::string shuffled_hash(const std::shared_ptr<const Model>& scenario, const Script& script = {}) {
    World world(scenario);
    std::mt19937 random(1);  // NOLINT(cert-*): seeded on purpose
    run_to_end(world, script, [&] {
        std::vector<Slot> order(world.herd().size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::shuffle(order, random);
        world.rearrange(order);
    });
    return world.hash();
}

struct Divided {
    std::string hash;
    std::size_t handovers = 0;     ///< ticks in which the first band gained or lost an animal
    std::size_t most_present = 0;  ///< in the first band, with its copies, when none has strayed
};

Divided as_bands(const std::shared_ptr<const Model>& scenario, std::size_t count,
                 const Script& script = {}, Tick ticks_between_tidies = 512) {
    Divided divided;
    run_as_bands(count, [&](BandExchange& exchange) {
        World band(scenario, {}, exchange);
        const bool is_first = band.bands().own() == 0;
        while (!band.over()) {
            for (auto [due, last] = script.equal_range(band.tick()); due != last; ++due)
                band.apply(due->second);
            const std::size_t owned = band.herd().owned();
            band.sense();
            if (is_first && band.tick() % ticks_between_tidies == 0)
                divided.most_present = std::max(divided.most_present, band.herd().size());
            band.think();
            band.act();
            if (band.tick() % ticks_between_tidies == 0) band.tidy();
            if (is_first && band.herd().owned() != owned) ++divided.handovers;
        }
        const std::string hash = band.hash();
        if (is_first) divided.hash = hash;
    });
    return divided;
}

class Storage : public testing::TestWithParam<std::string> {};

TEST_P(Storage, ShuffledSlotsAndTwoBandsGiveTheSameHash) {
    const auto scenario = abridged(GetParam());
    const std::string hash = plain_hash(scenario);
    EXPECT_EQ(shuffled_hash(scenario), hash);
    EXPECT_EQ(as_bands(scenario, 2).hash, hash);
}

INSTANTIATE_TEST_SUITE_P(Shipped, Storage, testing::ValuesIn(shipped_names("scenarios")),
                         [](const auto& named) { return named.param; });

// The shipped fields are so small that each band sees most of the other.
TEST(Bands, EachSeesOnlyItsNeighboursAndTheyStillGiveOneHash) {
    const auto scenario = scenario_of(R"(<field width="60" depth="1200" relief="5"/>
        <weather wind-speed="6" wind-from="170"/><water y="-300" radius="6"/><wall x1="-20" y1="5" x2="25" y2="-5"/>
        <herd count="900" width="50" depth="1150"/><herd count="150" y="10" radius="9"/>
        <herd species="wolf" count="25" width="50" depth="1150"/>
        <herd count="6" y="-12" radius="3"><goal y="40"/></herd>
        <animal species="wolf"><waypoint y="-500"/><waypoint t="4" y="-500"/><waypoint t="4" y="20"/></animal>
        <event at="6" set="rules.starvation" value="on"/><event at="6" set="deer.needs.parches" value="3"/>
        <herd species="deer" count="40" width="50" depth="1150"/>)",
                                      {"scenario.duration=14"});
    const Script script{
        {30, input::Place{"wolf", {0, 400}}}, {40, input::Drag{{5}, {0, 590}}},
        {200, input::Release{{5}}},           {210, input::Pose{7, {3, 300}, {0, 1}}},
        {250, input::Remove{{1122}}},         {260, input::StartDeed{{9}, Deed::shout}}};
    const std::string hash = plain_hash(scenario, script);
    EXPECT_EQ(shuffled_hash(scenario, script), hash);
    for (const std::size_t count : {2, 5}) {
        const Divided divided = as_bands(scenario, count, script, 50);
        EXPECT_EQ(divided.hash, hash) << count;
        EXPECT_GT(divided.handovers, 2U) << count;
        EXPECT_LT(divided.most_present, scenario->animals * (1.0 / count + 0.25)) << count;
    }
}

TEST(Bands, AStrayNeedsCopiesOfOnlyWhatIsAroundIt) {
    const auto scenario = scenario_of(R"(<field width="60" depth="4000"/>
        <herd count="800" width="50" depth="3950"/>)");
    run_as_bands(4, [&](BandExchange& exchange) {
        World band(scenario, {}, exchange);
        const AnimalId southerner =
            band.bands().pool_items(std::vector{values_of<col::id>(band.herd()).front()}).front();
        band.apply(input::Pose{southerner, {0, 1990}, {}});
        while (band.tick() < 6) band.step();
        band.sense();
        if (exchange.own() != 0) return;
        const std::span y = values_of<col::position>(band.herd()).y;
        EXPECT_EQ(std::ranges::count_if(y, [](float at) { return at > -700 && at < 1800; }), 0);
        EXPECT_GT(std::ranges::count_if(y, [](float at) { return at >= 1800; }), 5);
    });
}

TEST(Bands, FollowAHerdThatAllGoesToOneEnd) {
    const auto scenario = scenario_of(R"(<field width="60" depth="300"/>
        <herd count="120" width="40" depth="280"><goal y="135"/></herd>)",
                                      {"scenario.duration=400", "scenario.tick-rate=5"});
    run_as_bands(3, [&](BandExchange& exchange) {
        World band(scenario, {}, exchange);
        run_to_end(band);
        const std::span y = values_of<col::position>(band.herd()).y;
        EXPECT_THAT(y, testing::Each(testing::Gt(50)));
        EXPECT_NEAR(static_cast<double>(y.size()), 40, 20);
    });
}

TEST(Bands, TwoWolvesInDifferentOnesAtOneSheepMakeOneKill) {
    const auto scenario = scenario_of(
        R"(<animal y="0.1"/><animal species="wolf" y="-1.2"/>
        <animal species="wolf" y="1.4"/>)",
        {"scenario.duration=10", "sheep.motion.top-speed=0.01", "sheep.motion.walk=0.01"});
    World whole(scenario);
    run_to_end(whole);
    ASSERT_EQ(whole.death_count(), 1U);
    std::atomic<std::size_t> deaths = 0;
    run_as_bands(2, [&](BandExchange& exchange) {
        World band(scenario, {}, exchange);
        EXPECT_LT(band.herd().slot_of(static_cast<AnimalId>(1 + exchange.own())),
                  band.herd().owned());
        run_to_end(band);
        deaths += band.death_count();
        EXPECT_EQ(band.hash(), whole.hash());
    });
    EXPECT_EQ(deaths, 1U);
}

/// Each has sight that is wider than a band, and a wolf that leaps the field in a tick. In every
/// third, the herds start in one line from west to east, and so in one band.
std::shared_ptr<const Model> random_scenario(std::uint32_t seed) {
    std::mt19937 random(seed);
    const auto between = [&](int low, int high) {
        return low + static_cast<int>(random() % static_cast<std::uint32_t>(high - low + 1));
    };
    const int half_m = between(15, 150);
    const auto y = [&] { return between(3 - half_m, half_m - 3); };
    std::string body = fmt::format(R"(<field width="200" depth="{}" relief="3"/>)", 2 * half_m);
    body += fmt::format(R"(<weather wind-speed="4" wind-from="{}"/>)", between(0, 359));
    body += fmt::format(R"(<water x="80" y="{}" radius="2"/>)", y());
    body += fmt::format(R"(<wall x1="-30" y1="{}" x2="-20" y2="1"/>)", y());
    for (const auto& [species, most] : {std::pair("sheep", 90), {"deer", 20}, {"wolf", 6}}) {
        body += fmt::format(R"(<herd species="{}" count="{}" width="190" depth="{}"/>)", species,
                            between(2, most), seed % 3 == 0 ? 0.5 : 2 * half_m - 4);
    }
    body += fmt::format(R"(<herd count="3" x="-60" radius="2"><goal x="40" y="{}"/></herd>)", y());
    body += fmt::format(R"(<animal species="wolf"><waypoint y="-{0}"/><waypoint t="2" y="-{0}"/>
        <waypoint t="2" y="{0}"/></animal>)",
                        half_m - 2);
    return scenario_of(body, {fmt::format("scenario.seed={}", seed), "scenario.duration=12",
                              fmt::format("scenario.tick-rate={}", between(2, 15)),
                              fmt::format("sheep.sight.range={}", between(half_m, 400)),
                              fmt::format("sheep.cohesion.radius={}", between(5, 40)),
                              fmt::format("sheep.flight-zone.radius={}", between(5, 60))});
}

class RandomScenario : public testing::TestWithParam<std::uint32_t> {};

TEST_P(RandomScenario, HasOneHashInAnyNumberOfBands) {
    const auto scenario = random_scenario(GetParam());
    const float edge_m = scenario->land.field.high.y - 1;
    const Script script{{4, input::Pose{1, {0, edge_m}, {0, -1}}},
                        {5, input::Pose{1, {0, -edge_m}, {0, 1}}},
                        {6, input::Drag{{0}, {0, -edge_m}}},
                        {9, input::Release{{0}}}};
    const std::string hash = plain_hash(scenario, script);
    for (const std::size_t count : {2, 3, 4, 7})
        EXPECT_EQ(as_bands(scenario, count, script, 1 + GetParam() % 4 * 5).hash, hash) << count;
}

INSTANTIATE_TEST_SUITE_P(Seeded, RandomScenario, testing::Range(0U, 12U));

TEST(Bands, OneThatFailsStopsTheOthers) {
    const auto fail_in_one = [](BandExchange& exchange) {
        World band(shipped("meadow"), {}, exchange);
        if (band.bands().own() == 1) throw InputError("band 1");
        run_to_end(band);
    };
    EXPECT_THROW(run_as_bands(3, fail_in_one), InputError);
}

TEST(Births, AreNumberedByMotherAndLitterWhicheverBandHasThem) {
    std::array<std::vector<Birth>, 2> births{{{{9, 1}, {2, 0}, {9, 0}}, {{5, 0}}}};
    std::array<AnimalId, 2> next_ids{100, 100};
    run_as_bands(2, [&](BandExchange& band) {
        number_births(births.at(band.own()), Bands(band), next_ids.at(band.own()));
    });
    EXPECT_THAT(next_ids, testing::Each(104));
    EXPECT_EQ((std::array{births[0][1].id, births[1][0].id, births[0][2].id, births[0][0].id}),
              (std::array<AnimalId, 4>{100, 101, 102, 103}));
}

TEST(Slots, TheGoneAreDroppedAndEveryIdKeepsItsAnimal) {
    World world(
        scenario_of("<herd count='6'/><animal species='deer' x='40'/><herd count='6' x='-40'/>"));
    world.apply(input::Place{"person", {90, 90}});
    world.apply(input::Place{"person", {-90, 90}});
    world.apply(input::Remove{{13}});
    while (world.tick() < 4096) world.step();
    EXPECT_EQ(world.herd().size(), 14U);
    EXPECT_EQ(world.herd().slot_of(13), no_slot);
    EXPECT_EQ(place_of(world, 14), (Vec2{-90, 90}));
    EXPECT_EQ(world.census().cohorts.size(), 3U);
}

TEST(Labels, EveryIdHasItsOwnAndEarlyOnesAreTheIdPlusOne) {
    EXPECT_EQ(label_of(41), 42);
    EXPECT_EQ(id_of(0), no_animal);
    for (const AnimalId near : {5U, last_whole_label, 100'000'000U, largest_id - 5}) {
        for (AnimalId id = near - 5; id <= near + 5; ++id) EXPECT_EQ(id_of(label_of(id)), id);
    }
}

}  // namespace
}  // namespace skittish::test
