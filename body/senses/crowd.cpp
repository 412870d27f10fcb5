#include "body/senses/senses.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "body/senses/crowd.cpp"
#include <hwy/foreach_target.h>

#include "body/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace skittish::HWY_NAMESPACE {
namespace {

/// Pushes are added up as whole numbers of this many to the unit, so that their order is no matter.
constexpr std::size_t grains = 1U << 16U;

/// A vector of a row's items, and what they feel of the bodies round them.
struct Pressure {
    const float* x;
    const float* y;
    const float* radius_m;
    Real2 position;
    Real grains_per_m;  ///< by which a push weakens
    Real window_m;      ///< 0 for an item that is only borrowed
    float reach_m2;

    Whole east;
    Whole north;
    Whole crowding;
    Real room_m;  ///< from the centre to the nearest body

    HWY_INLINE Pressure(const Crowd::Part& part, std::size_t first, const Reach& reach)
        : x(&part.position.x[first]),
          y(&part.position.y[first]),
          radius_m(&part.radius_m[first]),
          position{load_all(x), load_all(y)},
          grains_per_m(float{grains} / max(load_all(&part.separation_m[first]),
                                           max(2.5F * load_all(radius_m), 1e-6F))),
          window_m(
              only(load_all(&part.separation_m[first]) >= 0.0F, reach.crowd_m() + part.disorder_m)),
          reach_m2(square(reach.crowd_m())),
          east(whole(0)),
          north(whole(0)),
          crowding(whole(0)),
          room_m(reach.crowd_m() - reach.widest_m) {}

    /// The lanes that might feel the item which is `shift` along the row from them.
    [[nodiscard]] HWY_INLINE Mask in_window(std::ptrdiff_t shift) const {
        return abs(position.x - load_all(x + shift)) < window_m;
    }

    // Each body within the separation radius R pushes by 1 - d/R. Unlike cohesion, this is exact.
    HWY_INLINE void feel(std::ptrdiff_t shift, std::span<const Barrier* const> walls) {
        const Real2 other{load_all(x + shift), load_all(y + shift)};
        const Real2 away = position - other;
        const Real distance_m2 = dot(away, away);
        Mask close = (distance_m2 > 0.0F) & (distance_m2 < reach_m2);
        const Real distance_m = sqrt(distance_m2);
        room_m = select(close, min(room_m, distance_m - load_all(radius_m + shift)), room_m);
        if (!walls.empty()) close = close & !hidden(walls, position, other);
        const Real strength = only(close, positive(float{grains} - distance_m * grains_per_m));
        const Real2 push = away * only(close, strength / distance_m);
        east = east + rounded(push.x);
        north = north + rounded(push.y);
        crowding = min(crowding + rounded(strength), whole(grains));
    }

    /// Slides west and east until nothing more is in the window. Returns how many times it slid.
    HWY_INLINE std::size_t feel_row(std::span<const Barrier* const> walls) {
        // Going both ways in one loop saves a mispredicted branch, and is safe within the padding.
        std::ptrdiff_t both = 1;
        for (; both < Crowd::padding; ++both) {
            if (!any(in_window(-both) | in_window(both)))
                return static_cast<std::size_t>(2 * both - 2);
            feel(-both, walls);
            feel(both, walls);
        }
        for (const std::ptrdiff_t way : {-1, 1}) {
            for (std::ptrdiff_t shift = way * both; any(in_window(shift)); shift += way)
                feel(shift, walls);
        }
        return std::size_t{2} * Crowd::padding;
    }
};

/// What some animals have felt, side by side. They go to their slots in long runs, since the end of
/// a loop over one vector's animals would be mispredicted.
class Findings {
  public:
    static constexpr std::size_t most = 256;

    HWY_INLINE void add(const Crowd::Part& part, std::size_t first, const Pressure& pressure) {
        constexpr float per_grain = 1 / float{grains};
        const Mask own = pressure.window_m > 0.0F;
        store_chosen(real_of(pressure.east) * per_grain, own, &east_[count_]);
        store_chosen(real_of(pressure.north) * per_grain, own, &north_[count_]);
        store_chosen(real_of(pressure.crowding) * per_grain, own, &crowding_[count_]);
        store_chosen(pressure.room_m - load_all(&part.radius_m[first]), own, &clearance_m_[count_]);
        count_ += store_chosen(numbers_from(first), own, &items_[count_]);
    }
    [[nodiscard]] bool is_full() const { return count_ + lane_count > most; }

    void report(const Crowding& herd, const Crowd::Part& part) {
        for (std::size_t i = 0; i < count_; ++i) {
            const auto item = static_cast<std::uint32_t>(items_[i]);
            const Slot slot = part.slots[item];
            herd[col::separation].set(slot, {east_[i], north_[i]});
            herd[col::crowding][slot] = crowding_[i];
            herd[col::clearance_m][slot] = clearance_m_[i];
            herd[col::crowd_item][slot] = item;
        }
        count_ = 0;
    }

  private:
    std::size_t count_ = 0;
    std::array<std::int32_t, most> items_;
    std::array<float, most> east_;
    std::array<float, most> north_;
    std::array<float, most> crowding_;
    std::array<float, most> clearance_m_;
};

void feel_part(const Context& context, const Crowding herd, Crowd::Part& part) {
    const float reach_m = context.reach.crowd_m();
    const Barriers& barriers = context.land.barriers;
    std::vector<const Barrier*> walls;
    Findings findings;  // NOLINT(*-member-init): filled as far as it is used
    std::size_t vectors = 0;
    std::size_t slides = 0;
    for (const Span row : part.rows) {
        for (std::size_t i = row.begin; i < row.end; i += lane_count, ++vectors) {
            const Lanes at(i, row.end);
            if (!barriers.all().empty())
                barriers.walls_in(
                    box_round(at.load(part.position), at.used()).grown(reach_m + Crowd::rounding_m),
                    walls);
            Pressure pressure(part, i, context.reach);
            // With a constant span, the compiler leaves the walls out of the loop.
            slides += walls.empty() ? pressure.feel_row({}) : pressure.feel_row(walls);
            findings.add(part, i, pressure);
            if (findings.is_full()) findings.report(herd, part);
        }
    }
    findings.report(herd, part);
    // Low rows borrow many animals, and high ones have many in each window.
    constexpr float highest_row_m = 1'000;
    if (slides > 15 * vectors) part.row_m *= 0.8F;
    if (slides < 11 * vectors) part.row_m = std::min(1.25F * part.row_m, highest_row_m);
}

}  // namespace
}  // namespace skittish::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skittish {
namespace {

HWY_EXPORT(feel_part);

/// A pile is counted in cells that are this high, and a quarter as wide.
constexpr float pile_cell_m = 3;

/// Scripted animals pass through each other, so any number can stand on one spot, at a cost of the
/// square of their number. Only the first few in each cell are felt as bodies.
std::vector<std::uint8_t> without_piles(const Context& context, const Crowding& herd,
                                        const Census& census) {
    std::vector<std::uint8_t> felt(herd[col::alive].begin(), herd[col::alive].end());
    std::vector<Slot> scripted;
    for (const std::vector<Cohort>* const cohorts : {&census.cohorts, &census.copies}) {
        for (const Cohort& cohort : *cohorts) {
            for (Slot slot = cohort.begin; slot < cohort.end && cohort.mover == Mover::script;
                 ++slot) {
                if (felt[slot] != 0) scripted.push_back(slot);
            }
        }
    }
    Strips piles;
    piles.sort(scripted, herd[col::position], herd.ids(), pile_cell_m, context.threads);
    for (std::size_t strip = 0; strip < piles.strip_count(); ++strip) {
        const Span items = piles.items(strip);
        for (std::uint32_t i = items.begin + most_felt_in_a_pile; i < items.end; ++i) {
            if (piles.columns[i - most_felt_in_a_pile] == piles.columns[i])
                felt[piles.slots[i]] = 0;
        }
    }
    return felt;
}

void feel_parts(const Context& context, const Crowding& herd, const Census& census, Crowd& crowd,
                bool at_border) {
    if (std::ranges::count(crowd.parts, at_border, &Crowd::Part::is_at_border) == 0) return;
    std::vector<std::uint8_t> felt;
    if (context.reach.scripted > most_felt_in_a_pile) felt = without_piles(context, herd, census);
    context.threads.for_ranges(
        crowd.parts.size(), herd.size(), [&](std::size_t begin, std::size_t end) {
            for (Crowd::Part& part : std::span(crowd.parts).subspan(begin, end - begin)) {
                if (part.is_at_border != at_border) continue;
                sort_crowd(context, herd, census,
                           felt.empty() ? herd[col::alive] : std::span<const std::uint8_t>(felt),
                           part);
                SKITTISH_KERNEL(context.simd, feel_part)(context, herd, part);
            }
        });
}

}  // namespace

float crowd_sensing_reach_m(const Context& context) {
    return context.reach.crowd_m() + pile_cell_m + 1;
}

void feel_inner_crowd(const Context& context, const Crowding& herd, const Census& census,
                      Neighbours& neighbours) {
    neighbours.crowd.cut(census.cohorts);
    for (Crowd::Part& part : neighbours.crowd.parts) {
        part.is_at_border = std::ranges::any_of(neighbours.other_bands, [&](const Presence& other) {
            return part.ground.is_near(other.belt, crowd_sensing_reach_m(context));
        });
    }
    feel_parts(context, herd, census, neighbours.crowd, false);
}

void feel_border_crowd(const Context& context, const Crowding& herd, const Census& census,
                       Neighbours& neighbours) {
    feel_parts(context, herd, census, neighbours.crowd, true);
}

}  // namespace skittish
#endif
