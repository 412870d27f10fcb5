#include "body/crowd.hpp"

#include <limits>
#include <numeric>
#include <utility>

#ifndef SKITTISH_CROWD_TYPES
#define SKITTISH_CROWD_TYPES
namespace skittish {
namespace {

/// Some animals, with their y. Each array has room for a vector past its end.
struct Entries {
    std::size_t count = 0;
    std::vector<std::int32_t, ColumnAllocator<std::int32_t>> slots;
    Column y;

    void make_room(std::size_t most) {
        slots.resize(std::max(slots.size(), most + Crowd::padding));
        y.resize(slots.size());
    }
};

/// What the sorting of a part works with.
struct Sorter {
    float margin_m = 0;  ///< a row borrows the animals that are this near to it
    float west_m = 0;
    float columns_per_m = 0;
    std::vector<std::uint32_t> next_in_column;
    Entries found;
    std::vector<std::int32_t> columns;  ///< of those
    Entries from_west;
};

}  // namespace
}  // namespace skittish
#endif

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "body/crowd.cpp"
#include <hwy/foreach_target.h>

#include "common/maths/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace skittish::HWY_NAMESPACE {
namespace {

static_assert(lane_count <= Crowd::padding);

Box bounds_of(Vec2Span<const float> position, Span slots) {
    Real2 low = everywhere(position[slots.begin]);
    Real2 high = low;
    for (std::size_t i = slots.begin; i < slots.end; i += lane_count) {
        const Lanes at(i, slots.end);
        const Real2 place = select(at.used(), at.load(position), low);
        low = {min(low.x, place.x), min(low.y, place.y)};
        high = {max(high.x, place.x), max(high.y, place.y)};
    }
    return {{least(low.x), least(low.y)}, {greatest(high.x), greatest(high.y)}};
}

/// The step of a grid that each lane is in, held to those from 0 to `last`.
HWY_INLINE Whole step_at(Real offset_m, float steps_per_m, float last) {
    return truncated(clamp(offset_m * steps_per_m, 0.0F, last));
}

void find_entries(const Sorting& herd, const std::uint8_t* present, Span slots, Belt ground,
                  Sorter& sorter) {
    const Vec2Span<const float> position = herd[col::position];
    const Belt near{ground.south_m - sorter.margin_m, ground.north_m + sorter.margin_m};
    const auto last_column = static_cast<float>(sorter.next_in_column.size() - 1);
    std::size_t count = sorter.found.count;
    for (std::size_t i = slots.begin; i < slots.end; i += lane_count) {
        const Lanes at(i, slots.end);
        const Real y = at.load(position.y);
        Mask wanted = (y >= near.south_m) & (y <= near.north_m);
        if (!any(wanted)) continue;
        wanted = wanted & (at.load_bytes(present) > 0.0F);
        prefetch_ahead(&herd[col::radius_m][i]);
        store_chosen(
            step_at(at.load(position.x) - sorter.west_m, sorter.columns_per_m, last_column), wanted,
            &sorter.columns[count]);
        store_chosen(y, wanted, &sorter.found.y[count]);
        count += store_chosen(numbers_from(i), wanted, &sorter.found.slots[count]);
    }
    sorter.found.count = count;
}

/// Lists the slots of a row's animals from the item `first` on, and returns their end.
HWY_INLINE std::uint32_t pick_row(const Sorter& sorter, std::size_t row, std::size_t first,
                                  Crowd::Part& part) {
    const auto side_m = [&](std::size_t number) {
        return part.first_row_m + static_cast<float>(number) / part.rows_per_m;
    };
    const float south_m = row == 0 ? -Crowd::nowhere_m : side_m(row) - sorter.margin_m;
    const float north_m =
        row + 1 == part.rows.size() ? Crowd::nowhere_m : side_m(row + 1) + sorter.margin_m;
    const float* const ys = sorter.from_west.y.data();
    const std::int32_t* const slots = sorter.from_west.slots.data();
    auto* const items = reinterpret_cast<std::int32_t*>(part.slots.data());
    for (std::size_t i = 0, count = sorter.from_west.count; i < count; i += lane_count) {
        const Real y = load_all(ys + i);
        first += store_chosen(load_all(slots + i), (y >= south_m) & (y < north_m), items + first);
    }
    return static_cast<std::uint32_t>(first);
}

HWY_INLINE void pad(Crowd::Part& part, std::size_t first) {
    for (std::size_t i = first; i < first + Crowd::padding; i += lane_count) {
        store_all(Crowd::nowhere_m, &part.position.x[i]);
        store_all(-1.0F, &part.separation_m[i]);
    }
}

/// Marks the items that a row only borrows.
HWY_INLINE void mark_borrowed(Crowd::Part& part, std::size_t row) {
    const auto last_row = static_cast<float>(part.rows.size() - 1);
    for (std::size_t i = part.rows[row].begin; i < part.rows[row].end; i += lane_count) {
        const Real y = load_all(&part.position.y[i]);
        const Mask own =
            equal(step_at(y - part.first_row_m, part.rows_per_m, last_row), whole(row)) &
            (y >= part.ground.south_m) & (y < part.ground.north_m);
        store_all(select(own, load_all(&part.separation_m[i]), -1.0F), &part.separation_m[i]);
    }
}

void use_own_separations(const Sorting& herd, std::span<const Species> all, Crowd::Part& part) {
    for (const Span items : part.rows) {
        for (std::size_t i = items.begin; i < items.end; ++i) {
            const Slot slot = part.slots[i];
            part.separation_m[i] =
                herd.own(all[herd[col::species][slot]].flocking.separation_m, slot);
        }
    }
}

void fill_rows(const Context& context, const Sorting& herd, const Sorter& sorter,
               Crowd::Part& part) {
    std::array<float, 256> separations_m;  // NOLINT(*-member-init): filled for the species in use
    bool any_varies = false;
    for (const std::size_t kind : context.reach.species()) {
        const Trait& separation_m = context.conditions.species[kind].flocking.separation_m;
        separations_m[kind] = separation_m.usual;
        any_varies = any_varies || separation_m.varies();
    }
    std::uint32_t first = Crowd::padding;
    for (std::size_t row = 0; row < part.rows.size(); ++row) {
        part.rows[row] = {first, pick_row(sorter, row, first, part)};
        first = part.rows[row].end + Crowd::padding;
    }
    const Vec2Span<const float> position = herd[col::position];
    const Vec2Span<float> position_out = part.position;
    pad(part, 0);
    for (const Span items : part.rows) {
        for (std::size_t i = items.begin; i < items.end; ++i) {
            const Slot slot = part.slots[i];
            position_out.set(i, position[slot]);
            part.radius_m[i] = herd[col::radius_m][slot];
            part.separation_m[i] = separations_m[herd[col::species][slot]];
        }
        pad(part, items.end);
    }
    if (any_varies) use_own_separations(herd, context.conditions.species, part);
    for (std::size_t row = 0; row < part.rows.size(); ++row) mark_borrowed(part, row);
}

}  // namespace
}  // namespace skittish::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skittish {
namespace {

HWY_EXPORT(bounds_of);
HWY_EXPORT(find_entries);
HWY_EXPORT(fill_rows);

/// Chooses rows and columns for at most `count` animals in `bounds`. There are never many more of
/// either than there are animals, so a few that are far apart do not pay for the ground between.
void lay_grid(const Box& bounds, std::size_t count, Crowd::Part& part, Sorter& sorter) {
    /// Each row looks through all of the part's animals.
    constexpr std::size_t most_rows = 256;
    const auto steps = [](float length_m, float step_m, std::size_t most) {
        return static_cast<std::size_t>(
            std::clamp(length_m / step_m, 1.0F, static_cast<float>(most)));
    };
    const Vec2 size = bounds.grown(Crowd::rounding_m).size();
    // So no animal is in more than two rows.
    part.row_m = std::max(part.row_m, 2.25F * sorter.margin_m);
    part.rows.resize(steps(size.y, part.row_m, std::min(count / 32 + 1, most_rows)));
    part.first_row_m = bounds.low.y;
    part.rows_per_m = static_cast<float>(part.rows.size()) / size.y;
    sorter.next_in_column.assign(steps(size.x, sorter.margin_m / 4, count + 1), 0);
    sorter.west_m = bounds.low.x;
    sorter.columns_per_m = static_cast<float>(sorter.next_in_column.size()) / size.x;
    part.disorder_m = 1 / sorter.columns_per_m + Crowd::rounding_m;
    sorter.found.count = 0;
    sorter.found.make_room(count);
    sorter.columns.resize(sorter.found.slots.size());
}

void sort_by_column(Sorter& sorter) {
    const Entries& found = sorter.found;
    Entries& sorted = sorter.from_west;
    sorted.make_room(sorted.count = found.count);
    const std::span columns = std::span(sorter.columns).first(found.count);
    std::uint32_t* const next = sorter.next_in_column.data();
    for (const std::int32_t column : columns) ++next[column];
    std::exclusive_scan(next, next + sorter.next_in_column.size(), next, 0U);
    for (std::size_t i = 0; i < columns.size(); ++i) {
        const std::uint32_t place = next[columns[i]]++;
        sorted.slots[place] = found.slots[i];
        sorted.y[place] = found.y[i];
    }
    std::fill_n(&sorted.y[sorted.count], Crowd::padding, Crowd::nowhere_m);
}

void make_room(Crowd::Part& part, std::size_t animals) {
    const std::size_t room = 2 * animals + (part.rows.size() + 2) * Crowd::padding;
    if (part.slots.size() >= room) return;
    part.position.resize(room);
    part.radius_m.resize(room);
    part.separation_m.resize(room);
    part.slots.resize(room);
}

}  // namespace

void measure_cohorts(const Context& context, const View<Reads<col::position>>& herd,
                     std::span<Cohort> cohorts) {
    context.threads.for_ranges(cohorts.size(), herd.size(),
                               [&](std::size_t begin, std::size_t end) {
                                   for (Cohort& cohort : cohorts.subspan(begin, end - begin))
                                       cohort.bounds = SKITTISH_KERNEL(context.simd, bounds_of)(
                                           herd[col::position], {cohort.begin, cohort.end});
                               });
}

void Crowd::cut(std::span<const Cohort> cohorts) {
    constexpr float far_m = std::numeric_limits<float>::infinity();
    const std::size_t animals = cohorts.empty() ? 0 : cohorts.back().end;
    // A square herd then has about six rows to a part.
    const auto part_size = static_cast<std::size_t>(std::max(11 * std::sqrt(animals), 1'000.0));
    std::size_t count = 0;
    const auto add_part = [&](float north_m) {
        if (count == parts.size()) parts.emplace_back();
        parts[count].ground = {count == 0 ? -far_m : parts[count - 1].ground.north_m, north_m};
        ++count;
    };
    if (animals > part_size) {
        std::vector<std::pair<float, std::uint32_t>> middles;
        for (const Cohort& cohort : cohorts)
            middles.emplace_back(std::midpoint(cohort.bounds.low.y, cohort.bounds.high.y),
                                 cohort.size());
        std::ranges::sort(middles);
        std::size_t so_far = 0;
        for (const auto& [y, size] : middles) {
            if (so_far >= (count + 1) * part_size) add_part(y);
            so_far += size;
        }
    }
    add_part(far_m);
    parts.resize(count);
}

void sort_crowd(const Context& context, const Sorting& herd, const Census& census,
                std::span<const std::uint8_t> present, Crowd::Part& part) {
    const float margin_m = context.reach.crowd_m() + Crowd::rounding_m;
    static thread_local std::vector<Span> near;
    near.clear();
    std::size_t count = 0;
    Box bounds;
    for (const std::vector<Cohort>* const cohorts : {&census.cohorts, &census.copies}) {
        for (const Cohort& cohort : *cohorts) {
            if (cohort.mover == Mover::wings ||
                !part.ground.is_near(cohort.bounds.belt(), margin_m))
                continue;
            bounds = near.empty() ? cohort.bounds : bounds.joined(cohort.bounds);
            near.push_back({cohort.begin, cohort.end});
            count += cohort.size();
        }
    }
    for (float* const y : {&bounds.low.y, &bounds.high.y})
        *y = std::clamp(*y, part.ground.south_m, part.ground.north_m);

    static thread_local Sorter kept;
    Sorter& sorter = kept;
    sorter.margin_m = margin_m;
    lay_grid(bounds, count, part, sorter);
    for (const Span slots : near)
        SKITTISH_KERNEL(context.simd, find_entries)(herd, present.data(), slots, part.ground,
                                                    sorter);
    sort_by_column(sorter);
    make_room(part, sorter.found.count);
    SKITTISH_KERNEL(context.simd, fill_rows)(context, herd, sorter, part);
}

}  // namespace skittish
#endif
