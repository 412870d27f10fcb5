#include "body/motor/motor.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "body/motor/contact.cpp"
#include <hwy/foreach_target.h>

#include "body/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace skittish::HWY_NAMESPACE {
namespace {

/// Kept between bodies, so that rounding never brings them together.
constexpr float skin_m = 0.004F;

/// The bodies that a block's lanes might step into: for each, the way to it and the room before it.
/// Kept as floats, since a std::vector's code is compiled for the plainest target.
class Obstacles {
  public:
    void resize(std::size_t count) {
        count_ = count;
        values_.resize(std::max(values_.size(), offset(count, 0)));
    }
    [[nodiscard]] std::size_t size() const { return count_; }

    HWY_INLINE void set(std::size_t i, Real2 normal, Real room_m) {
        hn::StoreU(normal.x.raw, Tag{}, &values_[offset(i, 0)]);
        hn::StoreU(normal.y.raw, Tag{}, &values_[offset(i, 1)]);
        hn::StoreU(room_m.raw, Tag{}, &values_[offset(i, 2)]);
    }
    [[nodiscard]] HWY_INLINE Real2 normal(std::size_t i) const { return {part(i, 0), part(i, 1)}; }
    [[nodiscard]] HWY_INLINE Real room_m(std::size_t i) const { return part(i, 2); }

  private:
    static std::size_t offset(std::size_t i, std::size_t which) {
        return (3 * i + which) * lane_count;
    }
    [[nodiscard]] HWY_INLINE Real part(std::size_t i, std::size_t which) const {
        return hn::LoadU(Tag{}, &values_[offset(i, which)]);
    }

    Column values_;
    std::size_t count_ = 0;
};

// Each of two bodies may close half of the gap between them, so neither needs to know the other's
// step and they still cannot overlap. A step first slides round what is in its way. Sliding can aim
// it at something else, so it is then shortened until it fits everything.
HWY_INLINE Real2 slid(Real2 step, Real2 normal, Real room_m) {
    return step - normal * positive(dot(step, normal) - room_m);
}

HWY_INLINE Real2 shortened(Real2 step, const Obstacles& obstacles) {
    Real share = 1.0F;
    for (std::size_t i = 0; i < obstacles.size(); ++i) {
        const Real closing_m = dot(step, obstacles.normal(i));
        // The margin forgives the rounding of a step that slid exactly along this body.
        const Mask overshoots = closing_m > obstacles.room_m(i) + 1e-6F;
        share = select(overshoots, min(share, obstacles.room_m(i) / closing_m), share);
    }
    return step * share;
}

void resolve_strips(const Context& context, const Stepping& herd, const Neighbours& neighbours,
                    const Clearances& clearances, std::size_t begin, std::size_t end) {
    const Strips& crowd = neighbours.crowd;
    Obstacles obstacles;
    Touchers touchers;
    for (Block block(crowd, begin, end); !block.done(); block.advance()) {
        Real2 step = block.at.gather(herd[col::step], crowd.slots);
        const Real needs_m = 2.0F * length(step) + skin_m;
        const Mask at_risk = block.at.used() & (needs_m > block.at.load(clearances.metres));
        if (!any(at_risk)) continue;

        const Real own_radius_m = block.at.load(neighbours.crowd_radius_m);
        const Real reach_m = only(at_risk, needs_m + own_radius_m + context.reach.widest_m);
        const std::span others = touchers.find(block, reach_m * reach_m, greatest(reach_m));
        if (others.empty()) continue;
        obstacles.resize(others.size());
        for (std::size_t i = 0; i < others.size(); ++i) {
            const auto other = static_cast<std::size_t>(others[i]);
            const Real2 towards = everywhere(crowd.position[other]) - block.position;
            const Real distance_m2 = dot(towards, towards);
            const Mask close = (distance_m2 > 0.0F) & (distance_m2 < reach_m * reach_m);
            const Real distance_m = sqrt(distance_m2);
            const Real gap_m =
                distance_m - own_radius_m - neighbours.crowd_radius_m[other] - skin_m;
            const Real2 normal = towards * only(close, 1.0F / distance_m);
            obstacles.set(i, normal, 0.5F * positive(gap_m));
            step = select(close, slid(step, normal, 0.5F * positive(gap_m)), step);
        }
        block.at.scatter(shortened(step, obstacles), herd[col::step], crowd.slots);
    }
}

}  // namespace
}  // namespace skittish::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skittish {

HWY_EXPORT(resolve_strips);

void resolve_contacts(const Context& context, const Stepping& herd, const Neighbours& neighbours,
                      const Clearances& clearances) {
    context.threads.for_ranges(neighbours.crowd.strip_count(), neighbours.crowd.size(),
                               [&](std::size_t begin, std::size_t end) {
                                   SKITTISH_KERNEL(context.simd, resolve_strips)(
                                       context, herd, neighbours, clearances, begin, end);
                               });
}

}  // namespace skittish
#endif
