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

/// What a vector of animals feels of the bodies round it.
struct Pressure {
    Whole east;
    Whole north;
    Whole crowding;
    Real room_m;  ///< from the centre to the nearest body
};

// Each body within the separation radius R pushes by 1 - d/R. Unlike cohesion, this is exact.
// Returns how many times the vector slid.
HWY_INLINE std::size_t feel_row(const Crowd::Part& part, std::size_t first, Mask feeling,
                                float reach_m, std::span<const Barrier* const> walls,
                                Pressure& pressure) {
    const float* const x = &part.position.x[first];
    const float* const y = &part.position.y[first];
    const float* const radius_m = &part.radius_m[first];
    const Real2 position{load_all(x), load_all(y)};
    const Real per_range_m =
        1.0F / max(load_all(&part.separation_m[first]), max(2.5F * load_all(radius_m), 1e-6F));
    const Real window_m = only(feeling, reach_m + part.disorder_m);
    std::size_t slides = 0;
    for (const std::ptrdiff_t way : {-1, 1}) {
        for (std::ptrdiff_t shift = way;; shift += way, ++slides) {
            const Real2 other{load_all(x + shift), load_all(y + shift)};
            const Real2 away = position - other;
            const Mask in_window = abs(away.x) < window_m;
            if (!any(in_window)) break;
            const Real distance_m2 = dot(away, away);
            Mask close = in_window & (distance_m2 > 0.0F) & (distance_m2 < square(reach_m));
            const Real distance_m = sqrt(distance_m2);
            pressure.room_m =
                select(close, min(pressure.room_m, distance_m - load_all(radius_m + shift)),
                       pressure.room_m);
            if (!walls.empty()) close = close & !hidden(walls, position, other);
            const Real strength =
                only(close, positive(1.0F - distance_m * per_range_m)) * float{grains};
            const Real2 push = away * only(close, strength / distance_m);
            pressure.east = pressure.east + truncated(push.x);
            pressure.north = pressure.north + truncated(push.y);
            pressure.crowding = min(pressure.crowding + truncated(strength), whole(grains));
        }
    }
    return slides;
}

HWY_INLINE void report(const Crowding& herd, const Crowd::Part& part, const Lanes& at, Mask feeling,
                       const Pressure& pressure) {
    constexpr float per_grain = 1 / float{grains};
    const auto east = unpacked(real_of(pressure.east) * per_grain);
    const auto north = unpacked(real_of(pressure.north) * per_grain);
    const auto crowding = unpacked(real_of(pressure.crowding) * per_grain);
    const auto clearance_m = unpacked(pressure.room_m - load_all(&part.radius_m[at.first]));
    for (const std::uint32_t item : at.where(feeling)) {
        const Slot slot = part.slots[item];
        const std::size_t lane = item - at.first;
        herd[col::separation].set(slot, {east[lane], north[lane]});
        herd[col::crowding][slot] = crowding[lane];
        herd[col::clearance_m][slot] = clearance_m[lane];
        herd[col::crowd_item][slot] = item;
    }
}

void feel_part(const Context& context, const Crowding herd, Crowd::Part& part) {
    const float reach_m = context.reach.crowd_m();
    const Barriers& barriers = context.land.barriers;
    std::vector<const Barrier*> walls;
    std::size_t vectors = 0;
    std::size_t slides = 0;
    for (const Span row : part.rows) {
        for (std::size_t i = row.begin; i < row.end; i += lane_count, ++vectors) {
            const Lanes at(i, row.end);
            const Mask feeling = load_all(&part.separation_m[i]) >= 0.0F;
            if (!barriers.all().empty())
                barriers.walls_in(
                    box_round(at.load(part.position), at.used()).grown(reach_m + Crowd::rounding_m),
                    walls);
            Pressure pressure{whole(0), whole(0), whole(0), reach_m - context.reach.widest_m};
            slides += feel_row(part, i, feeling, reach_m, walls, pressure);
            report(herd, part, at, feeling, pressure);
        }
    }
    // Low rows borrow many animals, and high ones have many in each window.
    constexpr float highest_row_m = 1'000;
    if (slides > 9 * vectors) part.row_m *= 0.8F;
    if (slides < 6 * vectors) part.row_m = std::min(1.25F * part.row_m, highest_row_m);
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
