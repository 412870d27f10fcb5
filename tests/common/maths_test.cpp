#include <gtest/gtest.h>

#include <cmath>
#include <numeric>
#include <set>

#include "common/maths/portable.hpp"
#include "common/maths/random.hpp"

#include "common/maths/strips.hpp"
#include "common/recording/rounding.hpp"

namespace skittish {
namespace {

TEST(PortableMaths, AgreesWithTheCLibrary) {
    for (std::uint32_t i = 0; i < 20'000; ++i) {
        const auto chance = draw(1, Purpose::review, i, 0);
        const double x = 600.0 * either_way(chance[0]);
        const double y = 600.0 * either_way(chance[1]);
        ASSERT_NEAR(portable::exp(x) / std::exp(x), 1, 1e-14) << x;
        ASSERT_NEAR(portable::rough_exp(x) / std::exp(x), 1, 2e-7) << x;
        ASSERT_NEAR(portable::log(std::exp(x)), x, 1e-12) << x;
        ASSERT_NEAR(portable::sin(x), std::sin(x), 1e-14) << x;
        ASSERT_NEAR(portable::cos(x), std::cos(x), 1e-14) << x;
        ASSERT_NEAR(portable::atan2(y, x), std::atan2(y, x), 1e-14) << y << ' ' << x;
    }
}

TEST(PortableMaths, RightAnglesAreExact) {
    EXPECT_EQ(portable::direction(portable::radians(90)), (Vec2{0, 1}));
    EXPECT_EQ(portable::direction(portable::radians(-180)), (Vec2{-1, 0}));
}

TEST(Random, IsPhilox) {
    // Random123's known answer for a key and a counter of zeros starts 6627e8d5 e169c58d.
    const auto chance = draw(0, Purpose::placement, 0, 0);
    EXPECT_EQ(chance[0], 0x6627e8p-24F);
    EXPECT_EQ(chance[1], 0xe169c5p-24F);
}

TEST(Random, EveryArgumentGivesAnotherStream) {
    const std::set<float> firsts{
        draw(1, Purpose::grazing, 2, 3)[0], draw(1 + (1ULL << 32U), Purpose::grazing, 2, 3)[0],
        draw(1, Purpose::drives, 2, 3)[0], draw(1, Purpose::grazing, 3, 3)[0],
        draw(1, Purpose::grazing, 2, 4)[0]};
    EXPECT_EQ(firsts.size(), 5U);
}

TEST(Column, StartsOnACacheLineAndKeepsItsValuesAtAnySize) {
    Column column{7};
    for (const std::size_t size : {100U, 40'000U, 524'288U, 1'500'000U, 3U}) {
        column.resize(size, 2);
        column.shrink_to_fit();
        EXPECT_EQ(reinterpret_cast<std::uintptr_t>(column.data()) % 64, 0U);
        EXPECT_EQ(column.front() + column.back(), 9);
    }
}

TEST(Strips, AnyHerdIsInOrderOfStripThenColumnThenId) {
    // One too large to sort at once, and one too scattered to sort by counting.
    for (const auto& [count, side_m] : {std::pair(40'000U, 900.0F), {30U, 9000.0F}, {1U, 1.0F}}) {
        std::vector<std::uint32_t> members;
        std::vector<std::uint32_t> ids;
        Vec2Column points;
        points.resize(count);
        for (std::uint32_t slot = 0; slot < count; ++slot) {
            const auto chance = draw(5, Purpose::review, slot, 0);
            points.set(slot, Vec2{either_way(chance[0]), either_way(chance[1])} * side_m);
            ids.push_back(slot * 7919 % count);
            if (slot % 7 != 3) members.push_back(slot);
        }
        Strips strips;
        strips.sort(members, points, ids, 4, Threads(2));
        std::ranges::sort(members, {}, [&](std::uint32_t slot) {
            return std::tuple(std::floor(points.y[slot] / 4), std::floor(points.x[slot]),
                              ids[slot]);
        });
        ASSERT_EQ(strips.slots, members);
        for (std::uint32_t i = 0; i < members.size(); ++i) {
            const Span own = strips.items(strips.strip_at(points.y[members[i]]));
            ASSERT_TRUE(own.begin <= i && i < own.end && strips.position[i] == points[members[i]]);
        }
    }
}

TEST(Rounding, FramesHoldTheNearestMillimetreAndHundredthOfADegree) {
    Column places;
    Vec2Column ways;
    ways.resize(5'001);
    for (std::uint32_t i = 0; i < ways.x.size(); ++i) {
        const auto chance = draw(6, Purpose::review, i, 0);
        places.push_back(either_way(chance[0]) * (i % 2 == 0 ? 1.0F : 10'000.0F));
        ways.set(i, portable::direction(portable::radians(i < 9 ? 45.0 * i : 360.0 * chance[1])));
    }
    const std::vector<std::int32_t> millimetres = thousandths(places);
    const std::vector<std::int32_t> angles = hundredths_of_degrees(ways);
    for (std::size_t i = 0; i < places.size(); ++i) {
        ASSERT_NEAR(millimetres[i], 1000.0 * places[i], 0.501);
        const double exact =
            100 * portable::degrees(std::atan2(double{ways.y[i]}, double{ways.x[i]}));
        ASSERT_NEAR(std::remainder(angles[i] - exact, 36'000), 0, 0.52) << i;
        ASSERT_TRUE(angles[i] >= 0 && angles[i] < 36'000);
    }
}

TEST(Strips, ASearchFindsEveryPointInItsBox) {
    std::vector<std::uint32_t> members(2000);
    std::iota(members.begin(), members.end(), 0);
    Vec2Column points;
    points.resize(members.size());
    for (const std::uint32_t id : members) {
        const auto chance = draw(2, Purpose::review, id, 0);
        points.set(id, {-9000 + 100 * chance[0], 50 * either_way(chance[1])});
    }
    Strips strips;
    strips.sort(members, points, members, 7, {});
    for (std::uint32_t centre = 0; centre < 200; ++centre) {
        const Box box = Box::around(points[centre], points[centre + 1]);
        std::set<std::uint32_t> found;
        for (std::size_t strip = strips.strips_in(box).begin; strip < strips.strips_in(box).end;
             ++strip) {
            const Span near = strips.items_in(strip, box);
            found.insert(strips.slots.begin() + near.begin, strips.slots.begin() + near.end);
        }
        for (const std::uint32_t id : members)
            ASSERT_TRUE(!box.contains(points[id]) || found.contains(id));
    }
}

}  // namespace
}  // namespace skittish
