#include "common/recording/rounding.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/recording/rounding.cpp"
#include <hwy/foreach_target.h>

#include "common/maths/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace skittish::HWY_NAMESPACE {
namespace {

using Whole = hn::RebindToSigned<Tag>;

// The fraction is scaled apart, since a float cannot hold ten kilometres in half millimetres.
std::vector<std::int32_t> round_to_thousandths(std::span<const float> column) {
    std::vector<std::int32_t> rounded(column.size() + lane_count);
    for (std::size_t i = 0; i < column.size(); i += lane_count) {
        // Held, since a scripted animal that jumps has any speed.
        const Real value = clamp(Lanes(i, column.size()).load(column), -2e6F, 2e6F);
        const auto units = hn::ConvertTo(Whole{}, value.raw);
        const Real rest = (value - hn::ConvertTo(Tag{}, units)) * 1000.0F;
        const Real nudged = rest + select(rest < 0.0F, -0.5F, 0.5F);
        hn::StoreU(
            hn::Add(hn::Mul(units, hn::Set(Whole{}, 1000)), hn::ConvertTo(Whole{}, nudged.raw)),
            Whole{}, &rounded[i]);
    }
    rounded.resize(column.size());
    return rounded;
}

// Gregory's series, after a turn of 45° has brought the tangent within tan 22.5°.
std::vector<std::int32_t> round_to_angles(Vec2Span<const float> directions) {
    const std::size_t count = directions.x.size();
    std::vector<std::int32_t> rounded(count + lane_count);
    for (std::size_t i = 0; i < count; i += lane_count) {
        const Real2 way = Lanes(i, count).load(directions);
        const Real small = min(abs(way.x), abs(way.y));
        const Real large = max(max(abs(way.x), abs(way.y)), 1e-20F);
        const Mask turned = small > 0.41421356F * large;
        const Real t = (small - only(turned, large)) / (large + only(turned, small));
        const Real t2 = t * t;
        const Real tail = 1.0F / 7 - t2 * (1.0F / 9 - t2 * (1.0F / 11));
        const Real radians = t * (1.0F - t2 * (1.0F / 3 - t2 * (1.0F / 5 - t2 * tail)));
        Real angle = only(turned, 4500.0F) + radians * (18'000 / std::numbers::pi_v<float>);
        angle = select(abs(way.y) > abs(way.x), 9000.0F - angle, angle);
        angle = select(way.x < 0.0F, 18'000.0F - angle, angle);
        angle = select(way.y < 0.0F, 36'000.0F - angle, angle) + 0.5F;
        hn::StoreU(hn::ConvertTo(Whole{}, only(angle < 36'000.0F, angle).raw), Whole{},
                   &rounded[i]);
    }
    rounded.resize(count);
    return rounded;
}

}  // namespace
}  // namespace skittish::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skittish {

HWY_EXPORT(round_to_thousandths);
HWY_EXPORT(round_to_angles);

std::vector<std::int32_t> thousandths(std::span<const float> column) {
    return HWY_DYNAMIC_DISPATCH(round_to_thousandths)(column);
}

std::vector<std::int32_t> hundredths_of_degrees(Vec2Span<const float> directions) {
    return HWY_DYNAMIC_DISPATCH(round_to_angles)(directions);
}

}  // namespace skittish
#endif
