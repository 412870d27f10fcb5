#include "common/maths/strips.hpp"

#include <limits>
#include <numeric>

namespace skittish {

void Strips::sort(std::span<const std::uint32_t> members, const Vec2Column& all, float strip_m) {
    const std::size_t count = members.size();
    strips_per_m = 1 / strip_m;
    columns_per_m = strips_per_m * columns_per_strip;
    starts.assign(1, 0);
    entries_.resize(count);
    by_column_.resize(count);
    columns.resize(count);
    ids.resize(count);
    position.resize(count);
    if (count == 0) return;

    int west = std::numeric_limits<int>::max();
    int east = std::numeric_limits<int>::min();
    int south = west;
    int north = east;
    for (std::size_t i = 0; i < count; ++i) {
        const std::uint32_t id = members[i];
        const Entry entry{floor_to_int(all.y[id] * strips_per_m), column_at(all.x[id]), id};
        west = std::min(west, entry.column);
        east = std::max(east, entry.column);
        south = std::min(south, entry.strip);
        north = std::max(north, entry.strip);
        entries_[i] = entry;
    }
    first_strip = south;

    // Two stable counting sorts: by column, then by strip.
    const auto from = [](int origin, int value) {
        return static_cast<std::size_t>(value - origin);
    };
    next_.assign(from(west, east) + 2, 0);
    starts.assign(from(south, north) + 2, 0);
    for (const Entry& entry : entries_) ++next_[from(west, entry.column) + 1];
    std::partial_sum(next_.begin(), next_.end(), next_.begin());
    for (const Entry& entry : entries_) by_column_[next_[from(west, entry.column)]++] = entry;

    for (const Entry& entry : by_column_) ++starts[from(south, entry.strip) + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    next_ = starts;
    for (const Entry& entry : by_column_) {
        const std::uint32_t place = next_[from(south, entry.strip)]++;
        columns[place] = entry.column;
        ids[place] = entry.id;
    }
    gather(all.x, position.x);
    gather(all.y, position.y);
}

Box Strips::bounds(std::size_t strip, Span span) const {
    const auto row = static_cast<float>(first_strip + static_cast<int>(strip));
    const Box tight{
        {static_cast<float>(columns[span.begin]) / columns_per_m, row / strips_per_m},
        {static_cast<float>(columns[span.end - 1] + 1) / columns_per_m, (row + 1) / strips_per_m}};
    return tight.grown(0.005F);  // for rounding
}

void Strips::gather(const std::vector<float>& by_id, std::vector<float>& sorted) const {
    sorted.resize(ids.size());
    for (std::size_t i = 0; i < ids.size(); ++i) sorted[i] = by_id[ids[i]];
}

}  // namespace skittish
