#include <gtest/gtest.h>

#include <cmath>
#include <numeric>
#include <set>

#include "common/maths/portable.hpp"
#include "common/maths/random.hpp"
#include "common/maths/simd.hpp"
#include "common/maths/strips.hpp"

namespace skittish {
namespace {

TEST(PortableMaths, AgreesWithTheCLibrary) {
    for (std::uint32_t i = 0; i < 20'000; ++i) {
        const auto chance = draw(1, Purpose::review, i, 0);
        const double x = 600.0 * either_way(chance[0]);
        const double y = 600.0 * either_way(chance[1]);
        ASSERT_NEAR(portable::exp(x) / std::exp(x), 1, 1e-14) << x;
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

TEST(Simd, KernelsRunOnTheTargetThatWasChosen) {
    EXPECT_EQ(simd::available().back(), "scalar");
    for (const std::string& name : simd::available()) {
        simd::use(name);
        EXPECT_EQ(simd::in_use(), name);
    }
    simd::use("auto");
    EXPECT_EQ(simd::in_use(), simd::available().front());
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
    strips.sort(members, points, 7);
    for (std::uint32_t centre = 0; centre < 200; ++centre) {
        const Box box = Box::around(points[centre], points[centre + 1]);
        std::set<std::uint32_t> found;
        for (std::size_t strip = strips.strips_in(box).begin; strip < strips.strips_in(box).end;
             ++strip) {
            const Span near = strips.items_in(strip, box);
            found.insert(strips.ids.begin() + near.begin, strips.ids.begin() + near.end);
        }
        for (const std::uint32_t id : members)
            ASSERT_TRUE(!box.contains(points[id]) || found.contains(id));
    }
}

}  // namespace
}  // namespace skittish
