// The plain twin: every pair of animals, one at a time, in double precision.
#include <gtest/gtest.h>

#include <cmath>
#include <complex>
#include <ranges>

#include "body/motor/motor.hpp"
#include "tests/support/worlds.hpp"

namespace skittish::test {
namespace {

using Point = std::complex<double>;

Point point(Vec2 v) { return {v.x, v.y}; }
Point limited(Point a, double longest) {
    return std::abs(a) > longest ? a * (longest / std::abs(a)) : a;
}

struct Sensed {
    double flockmates = 0;
    Point centre;  ///< of the flockmates, from the animal
    Point spacing;
    Point velocity;
    Point separation;
    double flight_zone = 0;
    AnimalId prey = no_animal;
};

std::vector<AnimalId> living_in(const World& world) {
    std::vector<AnimalId> ids;
    for (const Slot slot : std::views::join(world.census().living))
        ids.push_back(world.herd().ids()[slot]);
    return ids;
}

bool wall_between(const World& world, Point from, Point to) {
    const auto side = [](Point a, Point b, Point c) {
        return std::imag(std::conj(b - a) * (c - a)) > 0;
    };
    return std::ranges::any_of(world.model().land.barriers.all(), [&](const Barrier& wall) {
        const Point a = point(wall.a);
        const Point b = point(wall.b);
        return wall.kind == Barrier::Kind::wall && side(a, b, from) != side(a, b, to) &&
               side(from, to, a) != side(from, to, b);
    });
}

/// `running` is what the animal sensed of itself on the tick before.
Sensed sense_all_pairs(const World& world, AnimalId self, bool running) {
    const std::vector<Species>& species = world.context().conditions.species;
    const Species& own = species[world.at(col::species, self)];
    const Point here = point(world.at(col::position, self));
    Sensed sensed;
    const double spacing_m = own.flocking.given_spacing_m.usual;
    double prey_m = own.sight_m.usual;
    for (const AnimalId other : living_in(world)) {
        const Point offset = point(world.at(col::position, other)) - here;
        const double distance = std::abs(offset);
        if (other == self || wall_between(world, here, here + offset)) continue;
        sensed.separation -=
            offset / distance * std::max(1 - distance / own.flocking.separation_m.usual, 0.0);
        if (world.at(col::species, other) == world.at(col::species, self)) {
            const double weight =
                std::clamp(4 * (1 - std::pow(distance / own.flocking.radius_m.usual, 2)), 0.0, 1.0);
            sensed.flockmates += weight;
            sensed.centre += weight * offset;
            sensed.velocity += weight * point(world.at(col::velocity, other));
            sensed.spacing -= weight * offset * 2.6 / spacing_m *
                              std::max(1 - std::pow(distance / spacing_m, 2), 0.0);
        }
        if (own.hunts(species[world.at(col::species, other)]) && distance < prey_m) {
            prey_m = distance;
            sensed.prey = other;
        }
        const double off_nose_degrees =
            std::abs(std::arg(offset / point(world.at(col::heading, self)))) * 180 /
            std::numbers::pi;
        const bool blind =
            !running && off_nose_degrees > 180 - own.flight_zone.blind_spot_degrees.usual / 2;
        const double direct =
            std::hypot(distance, world.at(col::z, other) - world.at(col::z, self));
        if (species[world.at(col::species, other)].hunts(own) &&
            direct < own.flight_zone.radius_m.usual && !blind) {
            sensed.flight_zone = std::max(
                sensed.flight_zone, std::min(1.0, own.flight_zone.radius_m.usual / (2 * direct)));
        }
    }
    sensed.centre /= std::max(sensed.flockmates, 1.0);
    sensed.velocity /= std::max(sensed.flockmates, 1.0);
    return sensed;
}

/// Senses, and calls `compare` with what the twin makes of each living animal.
void compare_with_twin(World& world, const std::function<void(AnimalId, const Sensed&)>& compare) {
    const std::vector<float> running = column_of(world, col::running);
    world.sense();
    for (const AnimalId id : living_in(world))
        compare(id, sense_all_pairs(world, id, running[id] > 0));
    world.think();
    world.act();
}

void expect_same_flockmates(const World& world, AnimalId id, const Sensed& twin) {
    EXPECT_NEAR(world.at(col::flockmates, id), twin.flockmates, 1e-3) << id;
    EXPECT_LT(std::abs(point(world.at(col::cohesion, id)) - limited(twin.centre / 3.0, 1)), 1e-3)
        << id;
    EXPECT_LT(std::abs(point(world.at(col::spacing, id)) - limited(twin.spacing, 1)), 1e-3) << id;
    EXPECT_LT(std::abs(point(world.at(col::alignment, id)) - twin.velocity), 1e-3) << id;
}

TEST(Twin, TheVectorSensesAgreeWithAllPairs) {
    World world(scenario_of(R"(<field relief="6"/><rules flocking="off"/>
        <wall x1="-40" y1="-30" x2="50" y2="11"/><wall x1="10" y1="60" x2="12" y2="0"/><fence x1="-60" y1="30" x2="0" y2="35"/>
        <herd count="250" width="190"/><herd species="deer" count="90" width="190"/><herd species="wolf" count="12" width="190"/>)"));

    int threatened = 0;
    int pushed = 0;
    for (int round = 0; round < 7; ++round) {
        const bool glancing = world.tick() % 6 == 0;  // as in three of the rounds
        compare_with_twin(world, [&](AnimalId id, const Sensed& twin) {
            if (glancing) expect_same_flockmates(world, id, twin);
            ASSERT_NEAR(std::abs(point(world.at(col::separation, id)) - twin.separation), 0, 1e-3)
                << id;
            ASSERT_NEAR(world.sense_of(id, "flight-zone"), twin.flight_zone, 1e-5) << id;
            ASSERT_EQ(world.at(col::prey, id), twin.prey) << id;
            threatened += twin.flight_zone > 0 ? 1 : 0;
            pushed += std::abs(twin.separation) > 0 ? 1 : 0;
        });
        run_for(world, 0.7);
    }
    EXPECT_GT(threatened, 100);
    EXPECT_GT(pushed, 20);
}

TEST(Twin, InACrushGroupsStandInWellAndSeparationStaysExact) {
    World world(scenario_of("<herd count='700' radius='24'/>" + wolf_at(-14, 3)));
    run_for(world, 9);
    ASSERT_LT(nearest_neighbour_m(world, 700), 0.8);

    double centre_miss_m = 0;
    double velocity_miss_m_per_s = 0;
    compare_with_twin(world, [&](AnimalId id, const Sensed& twin) {
        centre_miss_m +=
            3 * std::abs(point(world.at(col::cohesion, id)) - limited(twin.centre / 3.0, 1)) / 700;
        velocity_miss_m_per_s +=
            std::abs(point(world.at(col::alignment, id)) - twin.velocity) / 700;
        ASSERT_NEAR(std::abs(point(world.at(col::separation, id)) - twin.separation), 0, 1e-3)
            << id;
    });
    EXPECT_LT(std::ranges::count_if(world.neighbours().flocks[0].sightings.columns,
                                    [](int column) { return column < 1000; }),
              200);
    // These are the manual's 0.03 and 0.02, before rounding.
    EXPECT_LT(centre_miss_m, 0.035);
    EXPECT_LT(velocity_miss_m_per_s, 0.025);
}

/// The mean speed and spacing of a flock that a wolf runs at, over some seeds.
std::pair<double, double> flight_at(const std::string& glance_rate) {
    constexpr int seeds = 32;
    constexpr int samples = 20;
    double speed_m_per_s = 0;
    double nearest_m = 0;
    for (int seed = 1; seed <= seeds; ++seed) {
        World world(scenario_of(
            R"(<field width="400" depth="400"/><herd count="60"/>
            <animal species="wolf"><waypoint x="-40"/><waypoint t="20" x="40"/></animal>)",
            {"scenario.seed=" + std::to_string(seed), "sight.glance-rate=" + glance_rate}));
        for (int sample = 0; sample < samples; ++sample) {
            run_for(world, 1);
            nearest_m += nearest_neighbour_m(world, 60) / (seeds * samples);
            for (AnimalId id = 0; id < 60; ++id)
                speed_m_per_s += length(world.at(col::velocity, id)) / (60.0 * seeds * samples);
        }
    }
    return {speed_m_per_s, nearest_m};
}

TEST(Twin, AFlockThatGlancesFleesLikeOneThatLooksAtEveryTick) {
    const auto [speed_m_per_s, nearest_m] = flight_at("5");
    const auto [exact_m_per_s, exact_m] = flight_at("30");
    RecordProperty("speed", std::to_string(speed_m_per_s / exact_m_per_s));
    RecordProperty("spacing", std::to_string(nearest_m / exact_m));
    EXPECT_NE(speed_m_per_s, exact_m_per_s);
    EXPECT_NEAR(speed_m_per_s / exact_m_per_s, 1, 0.0045);
    EXPECT_NEAR(nearest_m / exact_m, 1, 0.0045);
}

TEST(Twin, SteeringIsTheSumOfTheFourRulesEachScaledByEmotion) {
    World world(scenario_of("<herd count='12' radius='5'/>" + wolf_at(-9, 0)));
    run_for(world, 3);
    world.sense();
    world.think();
    // Acting moves the bodies, and leaves what they sensed and wanted.
    world.act();
    for (AnimalId id = 0; id < 12; ++id) {
        ASSERT_EQ(world.at(col::action, id), Action::flee);
        const double fear = fear_of(world, id);
        const Point sum =
            0.2 * (1 + 12 * fear) * point(world.at(col::cohesion, id) + world.at(col::lure, id)) +
            0.5 * std::max(1 - 3 * fear, 0.0) * point(world.at(col::spacing, id)) +
            0.5 * (1 + 0.7 * fear) * point(world.at(col::alignment, id)) +
            1.5 * (1 + fear) * point(world.at(col::separation, id)) +
            3 * (1 + fear) * limited(point(world.at(col::escape, id)), 1);
        // The other emotions are all but 0 in a frightened sheep.
        EXPECT_NEAR(std::abs(point(world.at(col::wanted_velocity, id)) -
                             limited(sum, 3 * (1 + fear) * world.at(col::pace, id))),
                    0, 0.1);
    }
}

}  // namespace
}  // namespace skittish::test
