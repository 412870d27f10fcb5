// What the body's kernels share. Included once for each vector target, like common/maths/lanes.hpp.
#if defined(SKITTISH_BODY_LANES_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef SKITTISH_BODY_LANES_HPP
#undef SKITTISH_BODY_LANES_HPP
#else
#define SKITTISH_BODY_LANES_HPP
#endif

#include "body/senses/senses.hpp"
#include "common/maths/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace skittish::HWY_NAMESPACE {

/// Each lane's own value of a trait.
HWY_INLINE Real own(const auto& herd, const Trait& trait, const Lanes& at) {
    return trait.varies() ? at.load(herd.own_values(trait)) : Real(trait.usual);
}

/// `function` of each lane's own value of a trait, for what only scalar code can work out.
HWY_INLINE Real of_each(const auto& herd, const Trait& trait, const Lanes& at,
                        const auto& function) {
    std::array<float, lane_count> values{};
    for (std::size_t lane = 0; lane < at.count; ++lane)
        values[lane] = function(herd.own(trait, static_cast<Slot>(at.first + lane)));
    return load_all(values.data());
}

/// A function of a trait. For a trait that does not vary, it is worked out only once.
template <class Function>
class Derived {
  public:
    HWY_INLINE Derived(const Trait& trait, Function function)
        : trait_(trait), function_(function), usual_(function(trait.usual)) {}

    HWY_INLINE Real operator()(const auto& herd, const Lanes& at) const {
        if (!trait_.varies()) [[likely]]
            return usual_;
        return of_each(herd, trait_, at, function_);
    }

  private:
    Trait trait_;
    Function function_;
    float usual_;
};

/// Neighbouring animals of one strip, one to a lane.
///
/// A kernel offers each of them every candidate near the block, in the order of the strips, and
/// adds exactly 0 for one that is out of its own range. A wider block is offered more candidates,
/// but the same ones count, in the same order, so the sums are the same.
struct Block {
    const Strips* strips;
    std::size_t end;
    Lanes at{0, 0};
    Real2 position;
    Box bounds;

    /// The first block of these strips, which must be freshly sorted.
    HWY_INLINE Block(const Strips& all, std::size_t first_strip, std::size_t end_strip)
        : strips(&all),
          end(all.starts[end_strip]),
          at(all.starts[first_strip], all.starts[first_strip]),
          position(everywhere({})) {
        advance();
    }

    [[nodiscard]] HWY_INLINE bool done() const { return at.count == 0; }

    [[nodiscard]] HWY_INLINE Real own(const auto& herd, const Trait& trait) const {
        return trait.varies() ? at.gather(herd.own_values(trait), strips->slots)
                              : Real(trait.usual);
    }

    HWY_INLINE void advance() {
        const std::size_t first = at.first + at.count;
        if (first == end) {
            at.count = 0;
            return;
        }
        at = Lanes(first, strips->items(strips->strip_at(strips->position.y[first])).end);
        position = at.load(strips->position);
        bounds = box_round(position, at.used()).grown(Strips::rounding_m);
    }
};

/// Some of a cohort's animals, for what only scalar code can do. Listing them first takes no
/// branch, whereas a loop over each vector's few would often be mispredicted.
class Shortlist {
  public:
    Shortlist() {}  // NOLINT(*-member-init, *-equals-default): filled as far as it is used

    HWY_INLINE void add(const Lanes& at, Mask chosen) {
        count_ += store_chosen(numbers_from(at.first), chosen & at.used(), &slots_[count_]);
    }
    [[nodiscard]] std::span<const Slot> slots() const {
        return {reinterpret_cast<const Slot*>(slots_.data()), count_};
    }

  private:
    std::size_t count_ = 0;
    std::array<std::int32_t, Cohort::largest> slots_;
};

/// False only in lanes that have no barrier within `reach_m`. A sieve before Barriers::any_near.
HWY_INLINE Mask may_be_near(const Barriers& barriers, Real2 point, Real reach_m) {
    const Mask by_the_edge = !inside(barriers.bounds(), point, reach_m);
    if (barriers.all().empty()) return by_the_edge;
    return by_the_edge | inside(barriers.extent(), point, -reach_m);
}

/// The lanes that one of `walls` keeps from seeing `target`. As Barrier::hides.
HWY_INLINE Mask hidden(std::span<const Barrier* const> walls, Real2 eye, Real2 target) {
    Mask blocked = first_lanes(0);
    const Real2 sight = target - eye;
    for (const Barrier* wall : walls) {
        const Real2 a = everywhere(wall->a);
        if (wall->kind == Barrier::Kind::rock) {
            const Real ahead = dot(a - eye, sight);
            const Real aside = cross(sight, a - eye);
            blocked = blocked | ((ahead > 0.0F) & (ahead < dot(sight, sight)) &
                                 (aside * aside < square(wall->radius_m) * dot(sight, sight)));
            continue;
        }
        const Box box = Box::around(wall->a, wall->b);
        const Vec2 along = wall->b - wall->a;
        const Mask near =
            (min(eye.x, target.x) <= box.high.x) & (max(eye.x, target.x) >= box.low.x) &
            (min(eye.y, target.y) <= box.high.y) & (max(eye.y, target.y) >= box.low.y);
        const Mask either_side =
            cross(everywhere(along), eye - a) * cross(everywhere(along), target - a) < 0.0F;
        const Mask between_ends =
            cross(sight, a - eye) * cross(sight, everywhere(wall->b) - eye) <= 0.0F;
        blocked = blocked | (near & either_side & between_ends);
    }
    return blocked;
}

/// What a receptor reports for a concentration given as a multiple of its threshold: nothing below
/// it, 0.75 at it, and 1 from ten times it.
HWY_INLINE Real receptor_level(Real thresholds) {
    const Real level = 0.75F + (0.25F / std::numbers::ln10_v<float>)*log(max(thresholds, 1.0F));
    return select(thresholds >= saturation, 1.0F, only(thresholds >= 1.0F, min(level, 1.0F)));
}

}  // namespace skittish::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
