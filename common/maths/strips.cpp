#include "common/maths/strips.hpp"

#include <bit>
#include <limits>
#include <numeric>
#include <utility>

namespace skittish {
namespace {

/// About this many points are sorted at a time: few enough to stay in the cache.
constexpr std::size_t share_size = 4096;

using Slots = std::span<const std::uint32_t>;

std::size_t shares_in(std::size_t count) { return (count + share_size - 1) / share_size; }

/// Calls `work(share, items)` for each share of [0, count), perhaps on several threads.
void for_each_share(const Threads& threads, std::size_t count, const auto& work) {
    threads.for_ranges(shares_in(count), count, [&](std::size_t begin, std::size_t end) {
        for (std::size_t share = begin; share < end; ++share) {
            const Span all{0, static_cast<std::uint32_t>(count)};
            work(share, all.within(share * share_size, (share + 1) * share_size));
        }
    });
}

struct Extent {
    int low = std::numeric_limits<int>::max();
    int high = std::numeric_limits<int>::min();

    void add(int value) {
        low = std::min(low, value);
        high = std::max(high, value);
    }
    [[nodiscard]] std::uint32_t from_low(int value) const {
        return static_cast<std::uint32_t>(value - low);
    }
    [[nodiscard]] std::uint32_t size() const { return from_low(high) + 1; }
};

/// The strips that the members lie in.
Extent rows_of(Slots members, std::span<const float> y, float strips_per_m,
               const Threads& threads) {
    std::vector<Extent> parts(shares_in(members.size()));
    for_each_share(threads, members.size(), [&](std::size_t share, Span items) {
        Extent part;
        for (std::uint32_t i = items.begin; i < items.end; ++i)
            part.add(floor_to_int(y[members[i]] * strips_per_m));
        parts[share] = part;
    });
    Extent rows;
    for (const Extent& part : parts) {
        rows.add(part.low);
        rows.add(part.high);
    }
    return rows;
}

/// A stable counting sort, whose shares each count and place their own. Returns where each of
/// `blocks` starts in `sorted`, and then the total.
std::vector<std::uint32_t> partition(Slots members, std::size_t blocks, const auto& block_of,
                                     std::vector<std::uint32_t>& sorted, const Threads& threads) {
    const std::size_t shares = shares_in(members.size());
    const std::size_t stride = blocks + 16;  // so that no two shares write to one cache line
    std::vector<std::uint32_t> next(shares * stride);
    for_each_share(threads, members.size(), [&](std::size_t share, Span items) {
        for (std::uint32_t i = items.begin; i < items.end; ++i)
            ++next[share * stride + block_of(members[i])];
    });
    std::vector<std::uint32_t> starts(blocks + 1);
    for (std::size_t block = 0; block < blocks; ++block) {
        starts[block + 1] = starts[block];
        for (std::size_t share = 0; share < shares; ++share)
            starts[block + 1] += std::exchange(next[share * stride + block], starts[block + 1]);
    }
    sorted.resize(members.size());
    for_each_share(threads, members.size(), [&](std::size_t share, Span items) {
        for (std::uint32_t i = items.begin; i < items.end; ++i)
            sorted[next[share * stride + block_of(members[i])]++] = members[i];
    });
    return starts;
}

/// The positions in `keys`, in the order of the keys and then their own.
void order_by(const std::vector<int>& keys, std::vector<std::uint32_t>& order) {
    Extent extent;
    for (const int key : keys) extent.add(key);
    order.resize(keys.size());
    // A few animals far apart should not pay for the ground between them.
    if (keys.empty() || extent.size() > 32 * keys.size()) {
        std::iota(order.begin(), order.end(), 0);
        std::ranges::sort(order, {}, [&](std::uint32_t i) { return std::pair(keys[i], i); });
        return;
    }
    thread_local std::vector<std::uint32_t> counts;
    counts.assign(extent.size(), 0);
    std::uint32_t* const next = counts.data();
    for (const int key : keys) ++next[extent.from_low(key)];
    std::exclusive_scan(counts.begin(), counts.end(), next, 0U);
    for (std::uint32_t i = 0; i < keys.size(); ++i) order[next[extent.from_low(keys[i])]++] = i;
}

}  // namespace

// A large herd is first dealt into blocks of strips, which are then sorted apart.
void Strips::sort(Slots members, Positions all, Slots ids, float strip_m, const Threads& threads) {
    const std::size_t count = members.size();
    strips_per_m = 1 / strip_m;
    columns_per_m = strips_per_m * columns_per_strip;
    starts.assign(1, 0);
    columns.resize(count);
    slots.resize(count);
    position.resize(count);
    if (count == 0) return;

    const Extent rows = rows_of(members, all.y, strips_per_m, threads);
    first_strip = rows.low;
    starts.resize(rows.size() + 1);
    const Span every{0, rows.size()};
    if (count <= 4 * share_size) {
        sort_block(members, all, every, 0);
        order_ties({0, starts.back()}, ids);
        return;
    }

    const auto shift = static_cast<unsigned>(std::bit_width(rows.size() / shares_in(count)));
    const auto block_of = [=, y = all.y.data(), scale = strips_per_m](std::uint32_t slot) {
        return rows.from_low(floor_to_int(y[slot] * scale)) >> shift;
    };
    const std::size_t blocks = ((rows.size() - 1) >> shift) + 1;
    const std::vector<std::uint32_t> firsts =
        partition(members, blocks, block_of, by_block_, threads);
    threads.for_ranges(blocks, members.size(), [&](std::size_t begin, std::size_t end) {
        for (std::size_t block = begin; block < end; ++block) {
            sort_block(Slots(by_block_).subspan(firsts[block], firsts[block + 1] - firsts[block]),
                       all, every.within(block << shift, (block + 1) << shift), firsts[block]);
            order_ties({firsts[block], firsts[block + 1]}, ids);
        }
    });
}

// Two stable sorts: by column, then by strip.
void Strips::sort_block(Slots members, Positions all, Span block, std::uint32_t first) {
    struct Scratch {
        Vec2Column places;
        std::vector<int> columns;
        std::vector<int> rows;
        std::vector<std::uint32_t> order;
    };
    static thread_local Scratch kept;
    auto& [places, own_columns, rows, order] = kept;
    const std::size_t count = members.size();
    places.resize(count);
    own_columns.resize(count);
    rows.resize(count);
    for (std::size_t i = 0; i < count; ++i) places.set(i, all[members[i]]);
    std::ranges::transform(places.x, own_columns.begin(),
                           [scale = columns_per_m](float x) { return floor_to_int(x * scale); });
    std::ranges::transform(places.y, rows.begin(),
                           [scale = strips_per_m, south = first_strip](float y) {
                               return floor_to_int(y * scale) - south;
                           });
    order_by(own_columns, order);

    // Each strip's cursor runs from its start to its end, which is the next one's start.
    std::uint32_t* const next = &starts[1];
    for (const std::uint32_t i : order) ++next[rows[i]];
    std::exclusive_scan(next + block.begin, next + block.end, next + block.begin, first);
    for (const std::uint32_t i : order) {
        const std::uint32_t place = next[rows[i]]++;
        columns[place] = own_columns[i];
        slots[place] = members[i];
        position.set(place, places[i]);
    }
}

// Slots are often in the order of their ids, or nearly, so few items have to move.
void Strips::order_ties(Span items, Slots ids) {
    struct Item {
        std::uint32_t id;
        std::uint32_t slot;
        Vec2 place;
    };
    static thread_local std::vector<Item> tied;
    // Few items tie, so they are listed first, with no branch that is anyone's guess.
    static thread_local std::vector<std::uint32_t> suspects;
    suspects.resize(std::max<std::size_t>(suspects.size(), items.size()));
    std::uint32_t* end = suspects.data();
    for (std::uint32_t i = items.begin + 1; i < items.end; ++i) {
        *end = i;
        end += static_cast<int>(columns[i] == columns[i - 1]) &
               static_cast<int>(ids[slots[i]] < ids[slots[i - 1]]);
    }
    const auto ties = [&](std::uint32_t i) {
        return columns[i] == columns[i - 1] &&
               strip_at(position.y[i]) == strip_at(position.y[i - 1]);
    };
    Span cell{0, 0};
    for (const std::uint32_t suspect : std::span(suspects.data(), end)) {
        if (suspect < cell.end || !ties(suspect)) continue;
        cell = {suspect - 1, suspect + 1};
        while (cell.begin > items.begin && ties(cell.begin)) --cell.begin;
        while (cell.end < items.end && ties(cell.end)) ++cell.end;
        tied.clear();
        for (std::uint32_t i = cell.begin; i < cell.end; ++i)
            tied.push_back({ids[slots[i]], slots[i], position[i]});
        std::ranges::sort(tied, {}, &Item::id);
        for (std::uint32_t i = cell.begin; i < cell.end; ++i) {
            slots[i] = tied[i - cell.begin].slot;
            position.set(i, tied[i - cell.begin].place);
        }
    }
}

Strips Strips::subset(Slots items) const {
    Strips some;
    some.strips_per_m = strips_per_m;
    some.columns_per_m = columns_per_m;
    some.first_strip = first_strip;
    some.starts.clear();
    for (const std::uint32_t start : starts)
        some.starts.push_back(
            static_cast<std::uint32_t>(std::ranges::lower_bound(items, start) - items.begin()));
    some.position.resize(items.size());
    for (const std::uint32_t item : items) {
        some.position.set(some.slots.size(), position[item]);
        some.columns.push_back(columns[item]);
        some.slots.push_back(slots[item]);
    }
    return some;
}

void Strips::gather(std::span<const float> by_slot, Column& sorted, const Threads& threads) const {
    sorted.resize(size());
    for_each_share(threads, size(), [&](std::size_t /*share*/, Span items) {
        for (std::uint32_t i = items.begin; i < items.end; ++i) sorted[i] = by_slot[slots[i]];
    });
}

}  // namespace skittish
