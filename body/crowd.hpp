#pragma once

#include "body/census.hpp"

namespace skittish {

/// The living animals on the ground, sorted by place at every tick. This is not state.
///
/// They are in east-west rows, each in order from west to east. A row also borrows the animals that
/// are just outside it. So all that could touch an animal are in its own row, a few items to either
/// side of it, and a vector of animals meets its neighbours by sliding along the row.
///
/// How the rows are cut, and the order within one, depend on slots and on earlier ticks. So
/// whatever is worked out from them must come to the same in any order.
class Crowd {
  public:
    /// A row has this many items before it and after it, at an x that is near nothing.
    static constexpr std::uint32_t padding = 16;
    static constexpr float nowhere_m = 1e18F;
    /// More than the rounding of any coordinate.
    static constexpr float rounding_m = 0.02F;

    /// Some rows that are sorted together, and are few enough to stay in the cache.
    struct Part {
        Belt ground;
        bool is_at_border = false;  ///< it needs copies of other bands' animals

        float row_m = 12;       ///< as high as the last tick's rows should have been
        float first_row_m = 0;  ///< the y of the first row's south side
        float rows_per_m = 0;
        float disorder_m = 0;  ///< no item is farther than this to the west of an earlier one
        std::vector<Span> rows;

        Vec2Column position;
        Column radius_m;
        Column separation_m;  ///< negative for an item that is only borrowed
        std::vector<Slot> slots;

        [[nodiscard]] std::size_t row_at(float y) const {
            return static_cast<std::size_t>(std::clamp((y - first_row_m) * rows_per_m, 0.0F,
                                                       static_cast<float>(rows.size() - 1)));
        }
        /// The items of a row that include all of those from `west_m` to `east_m`.
        [[nodiscard]] Span stretch(Span row, float west_m, float east_m) const {
            // Two binary searches in step. A compiler would turn `?:` into a branch, and mispredict
            // it.
            const auto if_so = [](bool so, std::uint32_t count) {
                return count & (0U - static_cast<std::uint32_t>(so));
            };
            Span found{row.begin, row.begin};
            std::uint32_t count = row.size();
            for (; count > padding; count /= 2) {
                const std::uint32_t half = count - count / 2;
                found.begin +=
                    if_so(position.x[found.begin + half - 1] < west_m - disorder_m, half);
                found.end += if_so(position.x[found.end + half - 1] <= east_m + disorder_m, half);
            }
            return {found.begin, found.end + count};
        }
    };

    std::vector<Part> parts;  ///< from the south, and together they cover everywhere

    /// Chooses the parts' ground, so that they have about as many of these animals each.
    void cut(std::span<const Cohort> cohorts);

    [[nodiscard]] const Part& part_at(float y) const {
        return *std::ranges::partition_point(
            parts, [y](const Part& part) { return part.ground.north_m <= y; });
    }

    /// Calls `visit(part, items)` for stretches of rows that hold every animal in `box`, and
    /// others.
    void for_each_stretch(const Box& box, const auto& visit) const {
        for (const Part* part = &part_at(box.low.y);; ++part) {
            const std::size_t last = part->row_at(box.high.y);
            for (std::size_t row = part->row_at(box.low.y); row <= last; ++row)
                visit(*part, part->stretch(part->rows[row], box.low.x, box.high.x));
            if (part->ground.north_m > box.high.y) return;
        }
    }

    /// Calls `visit(part, item)` once for each animal in `box`, in no order.
    void for_each_in(const Box& box, const auto& visit) const {
        for_each_stretch(box, [&](const Part& part, Span items) {
            for (std::uint32_t i = items.begin; i < items.end; ++i) {
                if (box.contains(part.position[i]) && part.separation_m[i] >= 0) visit(part, i);
            }
        });
    }
};

using Sorting = View<Reads<col::species, col::position, col::radius_m>>;
/// Fills a part whose ground has been chosen. `present` is 1 in the slots that are to be sorted.
void sort_crowd(const Context& context, const Sorting& herd, const Census& census,
                std::span<const std::uint8_t> present, Crowd::Part& part);

}  // namespace skittish
