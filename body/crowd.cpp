#include "body/crowd.hpp"

#include <limits>
#include <numeric>
#include <utility>

#ifndef SKITTISH_CROWD_TYPES
#define SKITTISH_CROWD_TYPES
namespace skittish {
namespace {

/// The animals of a part, before they are sorted. One that is near the side of its row has two
/// entries. A key holds an entry's row, its column, and whether that row only borrows it.
struct Entries {
    static constexpr unsigned row_shift = 16;
    static constexpr std::uint32_t borrowed = 1U << 15U;
    static constexpr std::uint32_t most_columns = borrowed;
    static constexpr std::uint32_t most_rows = 1U << 14U;

    float west_m = 0;
    float columns_per_m = 0;
    std::uint32_t columns = 0;
    std::size_t count = 0;
    std::vector<std::int32_t> slots;
    std::vector<std::int32_t> keys;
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

void add_entries(const Sorting& herd, const std::uint8_t* present, Span slots,
                 const Crowd::Part& part, float margin_m, Entries& entries) {
    const Vec2Span<const float> position = herd[col::position];
    const float* const radius_m = herd[col::radius_m].data();
    const Belt ground = part.ground;
    const float first_row_m = part.first_row_m;
    const float rows_per_m = part.rows_per_m;
    const auto last_row = static_cast<float>(part.rows.size() - 1);
    std::int32_t* const slots_out = entries.slots.data();
    std::int32_t* const keys_out = entries.keys.data();
    std::size_t count = entries.count;
    for (std::size_t i = slots.begin; i < slots.end; i += lane_count) {
        const Lanes at(i, slots.end);
        const Real y = at.load(position.y);
        Mask wanted = (y >= ground.south_m - margin_m) & (y <= ground.north_m + margin_m);
        if (!any(wanted)) continue;
        wanted = wanted & (at.load_bytes(present) > 0.0F);
        prefetch_ahead(radius_m + i);
        const Whole column = step_at(at.load(position.x) - entries.west_m, entries.columns_per_m,
                                     static_cast<float>(entries.columns - 1));
        const Whole row = step_at(y - first_row_m, rows_per_m, last_row);
        // A row is more than two margins high, so only one of these can be another row.
        const Whole other = step_at(y - margin_m - first_row_m, rows_per_m, last_row) +
                            step_at(y + margin_m - first_row_m, rows_per_m, last_row) - row;
        const Mask on_ground = (y >= ground.south_m) & (y < ground.north_m);
        const Whole slot = numbers_from(i);
        const Whole borrowed = whole(Entries::borrowed);

        store_chosen(slot, wanted, slots_out + count);
        count +=
            store_chosen(shifted<Entries::row_shift>(row) + column + only(!on_ground, borrowed),
                         wanted, keys_out + count);
        const Mask twice = wanted & !equal(other, row);
        store_chosen(slot, twice, slots_out + count);
        count += store_chosen(shifted<Entries::row_shift>(other) + column + borrowed, twice,
                              keys_out + count);
    }
    entries.count = count;
}

}  // namespace
}  // namespace skittish::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skittish {
namespace {

HWY_EXPORT(bounds_of);
HWY_EXPORT(add_entries);

/// Chooses rows and columns for at most `count` animals in `bounds`. There are never many more of
/// either than there are animals, so a few that are far apart do not pay for the ground between.
void lay_grid(const Box& bounds, std::size_t count, float margin_m, Crowd::Part& part,
              Entries& entries) {
    const auto steps = [](float length_m, float step_m, std::size_t most) {
        return static_cast<std::uint32_t>(
            std::clamp(length_m / step_m, 1.0F, static_cast<float>(most)));
    };
    const Vec2 size = bounds.grown(Crowd::rounding_m).size();
    part.row_m = std::max(part.row_m, 2.25F * margin_m);
    part.rows.assign(
        steps(size.y, part.row_m, std::min<std::size_t>(count / 32 + 1, Entries::most_rows)), {});
    part.first_row_m = bounds.low.y;
    part.rows_per_m = static_cast<float>(part.rows.size()) / size.y;
    entries.columns =
        steps(size.x, margin_m / 4, std::min<std::size_t>(count, Entries::most_columns));
    entries.west_m = bounds.low.x;
    entries.columns_per_m = static_cast<float>(entries.columns) / size.x;
    part.disorder_m = 1 / entries.columns_per_m + Crowd::rounding_m;
    entries.count = 0;
    entries.slots.resize(std::max(entries.slots.size(), 2 * count + Crowd::padding));
    entries.keys.resize(entries.slots.size());
}

/// Gives each row its room, from the number of its items, and pads it. Leaves its start in `next`.
void lay_out_rows(Crowd::Part& part, std::size_t count, std::span<std::uint32_t> next) {
    const std::size_t room = count + (part.rows.size() + 1) * Crowd::padding;
    if (part.slots.size() < room) {
        part.position.resize(room);
        part.radius_m.resize(room);
        part.separation_m.resize(room);
        part.slots.resize(room);
    }
    std::uint32_t end = 0;
    const auto pad = [&] {
        std::fill_n(&part.position.x[end], Crowd::padding, Crowd::nowhere_m);
        std::fill_n(&part.separation_m[end], Crowd::padding, -1.0F);
        end += Crowd::padding;
    };
    pad();
    for (std::size_t row = 0; row < part.rows.size(); ++row) {
        part.rows[row] = {end, end + next[row]};
        next[row] = std::exchange(end, part.rows[row].end);
        pad();
    }
}

// Two counting sorts: by column, and then by row.
void place_entries(const Context& context, const Sorting& herd, const Entries& entries,
                   Crowd::Part& part) {
    struct Entry {
        Slot slot;
        std::uint32_t key;
    };
    static thread_local std::vector<std::uint32_t> counts;
    static thread_local std::vector<Entry> by_column;
    counts.assign(entries.columns + part.rows.size(), 0);
    by_column.resize(std::max(by_column.size(), entries.count));
    const std::span next_in_column = std::span(counts).first(entries.columns);
    const std::span next_in_row = std::span(counts).subspan(entries.columns);
    const std::span keys(reinterpret_cast<const std::uint32_t*>(entries.keys.data()),
                         entries.count);
    for (const std::uint32_t key : keys) {
        ++next_in_column[key % Entries::most_columns];
        ++next_in_row[key >> Entries::row_shift];
    }
    std::exclusive_scan(next_in_column.begin(), next_in_column.end(), next_in_column.begin(), 0U);
    lay_out_rows(part, keys.size(), next_in_row);
    const std::span sorted = std::span(by_column).first(keys.size());
    for (const std::int32_t* slot = entries.slots.data(); const std::uint32_t key : keys)
        sorted[next_in_column[key % Entries::most_columns]++] = {static_cast<Slot>(*slot++), key};

    // By species, and then whether the entry is borrowed.
    std::array<float, 2 * 256> separations_m;  // NOLINT(*-member-init): filled as far as it is used
    for (const std::size_t kind : context.reach.species()) {
        separations_m[2 * kind] = context.conditions.species[kind].flocking.separation_m;
        separations_m[2 * kind + 1] = -1;
    }
    const Vec2Span<const float> position = herd[col::position];
    const Vec2Span<float> position_out = part.position;
    for (const auto [slot, key] : sorted) {
        const std::uint32_t item = next_in_row[key >> Entries::row_shift]++;
        position_out.set(item, position[slot]);
        part.radius_m[item] = herd[col::radius_m][slot];
        part.separation_m[item] =
            separations_m[2U * herd[col::species][slot] + key / Entries::borrowed % 2];
        part.slots[item] = slot;
    }
}

}  // namespace

void measure_cohorts(const Context& context, const View<Reads<col::position>>& herd,
                     std::span<Cohort> cohorts) {
    context.threads.for_ranges(
        cohorts.size(), herd.size(), [&](std::size_t begin, std::size_t end) {
            for (Cohort& cohort : cohorts.subspan(begin, end - begin))
                cohort.bounds =
                    SKITTISH_KERNEL(context.simd, bounds_of)(herd[col::position], cohort);
        });
}

void Crowd::cut(std::span<const Cohort> cohorts) {
    constexpr float far_m = std::numeric_limits<float>::infinity();
    const std::size_t animals = cohorts.empty() ? 0 : cohorts.back().end;
    const std::size_t part_size = std::clamp<std::size_t>(animals / 4, 1'024, 12'288);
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

    static thread_local Entries entries;
    lay_grid(bounds, std::max<std::size_t>(count, 1), margin_m, part, entries);
    for (const Span slots : near)
        SKITTISH_KERNEL(context.simd, add_entries)(herd, present.data(), slots, part, margin_m,
                                                   entries);
    place_entries(context, herd, entries, part);
}

}  // namespace skittish
#endif
