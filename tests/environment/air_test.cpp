#include "environment/air.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "common/maths/random.hpp"
#include "tests/support/worlds.hpp"

namespace skittish::test {
namespace {

constexpr double threshold = 2e-14;

double level_of(double mole_fraction) {
    return mole_fraction < threshold
               ? 0
               : std::min(1.0, 0.75 + 0.25 * std::log10(mole_fraction / threshold));
}

/// The farthest from the source, along x, that one puff is ever smelt.
double reach_m(double wind_m_per_s, int direction) {
    const Weather weather{.wind_m_per_s = wind_m_per_s};
    Air air;
    air.release(std::array{Puff{.molecules = 5e16}});
    double farthest_m = 0;
    std::vector<Cloud> clouds;
    for (int step = 1; step < 100; ++step) {
        air.blow(weather.wind(), 0.1);
        air.clouds(0.1 * step, {}, weather, {}, clouds);
        for (int cm = 0; cm < 3000; cm += 5) {
            if (clouds[0].mole_fraction({0.01F * static_cast<float>(cm * direction), 0}, 0) >=
                threshold)
                farthest_m = std::max(farthest_m, 0.01 * cm);
        }
    }
    return farthest_m;
}

TEST(Air, APuffCarriesFartherDownwindThanUpwind) {
    EXPECT_NEAR(reach_m(0, 1), 14.5, 0.1);
    EXPECT_NEAR(reach_m(1, 1), 19.0, 0.1);
    EXPECT_NEAR(reach_m(1, -1), 10.6, 0.1);
}

TEST(Air, AHeavyMoleculeFollowsBoltzmannsProfileAtTwoTemperatures) {
    constexpr double daltons = 100'000;
    for (const double celsius : {-30.0, 45.0}) {
        const double scale_height_m =
            1.380649e-23 * (celsius + 273.15) / (daltons * 1.66053907e-27 * 9.80665);
        // Noses at equal distances above and below a puff differ by Boltzmann's factor alone.
        const std::string sets = "weather.temperature=" + std::to_string(celsius);
        const auto scenario = scenario_of(
            "<animal x='-0.25' z='9.25'/><animal x='0.25' z='11.25'/><air molecule='100000'/>"
            "<weather lapse-rate='0'/>",
            {sets});
        const World world(scenario);
        const Conditions& conditions = world.context().conditions;
        const Cloud cloud =
            cloud_of({.z = 11, .molecules = 1e16}, 4, conditions.diffusion, celsius, 0);
        for (const float dz : {0.5F, 1.0F, 3.0F, 6.0F}) {
            const double ratio =
                cloud.mole_fraction({}, 11 + dz) / cloud.mole_fraction({}, 11 - dz);
            EXPECT_NEAR(ratio / std::exp(-2 * dz / scale_height_m), 1, 1e-4) << celsius;
        }

        const std::vector<float> scent = smelt_by_each(world, std::vector{cloud});
        ASSERT_GT(scent[1], 0);
        ASSERT_LT(scent[0], 1);
        EXPECT_NEAR(std::pow(10, 4 * (scent[1] - scent[0])) / std::exp(-2 / scale_height_m), 1,
                    1e-3)
            << celsius;
    }
}

TEST(Air, MergedPuffsSmellLikeTheExactSum) {
    // A stampede of 1,500 crosses 400 noses in a wind, puffing once a second for 6 s.
    const World world(
        scenario_of("<herd count='400' radius='95'/><weather wind-speed='2' wind-from='200'/>"));
    const Context context = world.context();
    const Conditions& conditions = context.conditions;

    Air merging;
    Air exact;
    std::vector<Cloud> clouds;
    int faint = 0;
    for (std::uint32_t step = 0; step < 120; ++step) {
        const double time_s = 0.2 * step;
        for (std::uint32_t id = step % 5; id < 1500 && time_s < 6; id += 5) {
            const auto chance = draw(3, Purpose::review, id, 0);
            const Puff puff{.x = -40 + 30 * chance[0] + 4 * time_s,
                            .y = -20 + 25 * chance[1],
                            .z = 0.75,
                            .born_s = time_s,
                            .molecules = 5e16,
                            .key = step * 1500 + id};
            merging.release({&puff, 1});
            exact.release({&puff, 1});
        }
        merging.age(time_s, conditions.diffusion, {});
        for (Air* air : {&merging, &exact}) air->blow(conditions.weather.wind(), 0.2);
        if (step % 12 != 11) continue;
        merging.clouds(time_s + 0.2, conditions.diffusion, conditions.weather, {}, clouds);
        const std::vector<float> scent = smelt_by_each(world, clouds);
        exact.clouds(time_s + 0.2, conditions.diffusion, conditions.weather, {}, clouds);
        for (AnimalId id = 0; id < world.id_count(); ++id) {
            double sum = 0;
            for (const Cloud& cloud : clouds)
                sum += 0.9 * cloud.mole_fraction(place_of(world, id), 0.75F);
            if (sum > threshold / 1.25 && sum < threshold * 1.25)
                continue;  // the level jumps there
            faint += level_of(sum) > 0 && level_of(sum) < 1 ? 1 : 0;
            ASSERT_NEAR(scent[id], level_of(sum), 0.03) << "at " << time_s << " s";
        }
    }
    EXPECT_GT(faint, 100);
}

TEST(Air, NosesThatSkipWhatCannotMatterSmellWhatIsThere) {
    // Those that keep puffing saturate their own noses, which leaves the stragglers to be sought
    // out.
    World world(
        scenario_of("<field width='400' depth='400'/><herd count='1500' radius='40'/><herd "
                    "count='300' width='400'/>",
                    {"sheep.fear.bias=1", "sheep.fear-gland.repeat-while=crowding"}));
    int faint = 0;
    for (int round = 0; round < 3; ++round) {
        run_for(world, 3);
        const std::vector<Cloud> clouds = world.clouds();
        const std::vector<float> scent = smelt_by_each(world, clouds);
        for (AnimalId id = 1400; id < world.id_count(); ++id) {
            double sum = 0;
            for (const Cloud& cloud : clouds) {
                if (cloud.odour == Odour::fear)
                    sum += 0.9 * cloud.mole_fraction(place_of(world, id), 0.75F);
            }
            if (sum > threshold / 1.25 && sum < threshold * 1.25) continue;
            faint += level_of(sum) > 0 && level_of(sum) < 1 ? 1 : 0;
            ASSERT_NEAR(scent[id], level_of(sum), 0.01) << id;
        }
    }
    EXPECT_GT(faint, 20);
}

TEST(Air, HowManyPuffsOverlapDoesNotGrowWithHowManyAreReleased) {
    const auto clouds_after = [](std::uint32_t puffs_a_sniff) {
        Air air;
        for (std::uint32_t step = 0; step < 200; ++step) {
            for (std::uint32_t i = 0; i < puffs_a_sniff && step < 190; ++i) {
                const auto chance = draw(4, Purpose::review, i, step);
                air.release(std::array{Puff{.x = 6 * chance[0],
                                            .y = 6 * chance[1],
                                            .born_s = 0.2 * step,
                                            .molecules = 5e16,
                                            .key = step * puffs_a_sniff + i}});
            }
            air.age(0.2 * step, {}, {});
        }
        std::vector<Cloud> clouds;
        air.clouds(40, {}, {}, {}, clouds);
        return clouds.size();
    };
    EXPECT_EQ(clouds_after(1000), clouds_after(100));
    EXPECT_LT(clouds_after(100), 100U);
}

}  // namespace
}  // namespace skittish::test
