#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "common/maths/vec.hpp"

namespace skittish {

/// The indices from `begin` up to `end`.
struct Span {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;

    [[nodiscard]] std::uint32_t size() const { return end - begin; }
    /// The part that lies from `low` up to `high`.
    [[nodiscard]] Span within(std::size_t low, std::size_t high) const {
        const auto held = [&](std::size_t i) {
            return static_cast<std::uint32_t>(std::clamp(i, low, high));
        };
        return {held(begin), held(end)};
    }
};

/// Items stored by east-west strip and, within a strip, by column from west to east. The items of
/// a strip that are near a point are then consecutive, and no memory goes on empty ground.
struct StripIndex {
    float strips_per_m = 1;
    float columns_per_m = 1;
    int first_strip = 0;
    std::vector<std::uint32_t> starts{0};  ///< each strip's first item, then the total
    std::vector<int> columns;              ///< each item's

    [[nodiscard]] std::size_t size() const { return starts.back(); }
    [[nodiscard]] std::size_t strip_count() const { return starts.size() - 1; }
    [[nodiscard]] int column_at(float x) const { return floor_to_int(x * columns_per_m); }
    [[nodiscard]] Span items(std::size_t strip) const { return {starts[strip], starts[strip + 1]}; }

    /// The strips that hold every item inside `box`.
    [[nodiscard]] Span strips_in(const Box& box) const {
        const auto held = [&](int strip) {
            return static_cast<std::uint32_t>(
                std::clamp(strip - first_strip, 0, static_cast<int>(strip_count())));
        };
        return {held(floor_to_int((box.low.y - slack_m) * strips_per_m)),
                held(floor_to_int((box.high.y + slack_m) * strips_per_m) + 1)};
    }

    /// The items of a strip that include all of those inside `box`.
    [[nodiscard]] Span items_in(std::size_t strip, const Box& box) const {
        return {first_from(items(strip), column_at(box.low.x - slack_m)),
                first_from(items(strip), column_at(box.high.x + slack_m) + 1)};
    }

  private:
    /// More than the rounding of any coordinate, so that a search never misses an item on its edge.
    static constexpr float slack_m = 0.01F;

    /// A binary search with no branch to mispredict.
    [[nodiscard]] std::uint32_t first_from(Span span, int column) const {
        std::uint32_t first = span.begin;
        std::uint32_t count = span.size();
        while (count > 1) {
            const std::uint32_t half = count / 2;
            first += columns[first + half - 1] < column ? half : 0;
            count -= half;
        }
        return first + (count == 1 && columns[first] < column ? 1 : 0);
    }
};

/// Points sorted into strips. Within a column they stay in id order, so the order is a function of
/// the points alone.
class Strips : public StripIndex {
  public:
    static constexpr int columns_per_strip = 4;

    std::vector<std::uint32_t> ids;
    Vec2Column position;

    /// Sorts the points `members`, given in rising order, whose positions are in `all`.
    void sort(std::span<const std::uint32_t> members, const Vec2Column& all, float strip_m);

    /// A box round the consecutive items `span` of one strip.
    [[nodiscard]] Box bounds(std::size_t strip, Span span) const;

    /// Copies a column from id order to the order of the strips.
    void gather(const std::vector<float>& by_id, std::vector<float>& sorted) const;

  private:
    struct Entry {
        int strip;
        int column;
        std::uint32_t id;
    };
    std::vector<Entry> entries_;
    std::vector<Entry> by_column_;
    std::vector<std::uint32_t> next_;
};

}  // namespace skittish
