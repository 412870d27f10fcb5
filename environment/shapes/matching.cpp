// Some line has half of the starts and as many ends on one side (the ham sandwich theorem). Paths
// on its two sides cannot cross, so each side is matched in the same way, on its own.
#include "environment/shapes/matching.hpp"

#include <numeric>

#include "common/maths/portable.hpp"

namespace skittish::shapes {
namespace {

/// Some of the starts, or some of the ends.
struct Half {
    std::span<const Vec2> points;
    std::span<std::uint32_t> members;

    /// Where a line across some direction may lie, to have a given number of members behind it.
    struct Gap {
        double low;
        double high;
    };

    /// Puts first the `count` members that are least far along `angle`.
    [[nodiscard]] Gap split(double angle, std::size_t count) const {
        const double east = portable::cos(angle);
        const double north = portable::sin(angle);
        const auto rank = [&](std::uint32_t i) {
            return std::pair(points[i].x * east + points[i].y * north, i);
        };
        std::ranges::nth_element(members, members.begin() + std::ssize(members.first(count)), {},
                                 rank);
        return {rank(std::ranges::max(members.first(count), {}, rank)).first,
                rank(members[count]).first};
    }

    [[nodiscard]] Box bounds() const {
        Box box = Box::around(points[members.front()]);
        for (const std::uint32_t i : members) box = box.joined(Box::around(points[i]));
        return box;
    }
};

/// Splits both, and says whether one line does it (0), or the starts' lies ahead (1) or behind
/// (-1).
int split_both(const Half& starts, const Half& ends, double angle, std::size_t count) {
    const Half::Gap first = starts.split(angle, count);
    const Half::Gap second = ends.split(angle, count);
    if (first.low >= second.high) return 1;
    return second.low >= first.high ? -1 : 0;
}

/// Half a turn changes the sign of `split_both`, so a cut lies between. The search starts across
/// the longer side, since compact parts make for short paths.
void cut_in_two(const Half& starts, const Half& ends, std::size_t count) {
    constexpr int fan_steps = 4;
    constexpr int most_halvings = 40;
    const Vec2 size = starts.bounds().joined(ends.bounds()).size();
    double same = size.x >= size.y ? 0 : portable::pi / 2;
    const int sign = split_both(starts, ends, same, count);
    if (sign == 0) return;

    double other = same + portable::pi;
    for (int step = 2; step < 2 * fan_steps; ++step) {
        const int turns = step % 2 == 0 ? step / 2 : -(step / 2);
        const double angle = same + turns * (portable::pi / fan_steps);
        if (split_both(starts, ends, angle, count) == sign) continue;
        other = angle;
        break;
    }
    for (int halving = 0; halving < most_halvings; ++halving) {
        const double angle = (same + other) / 2;
        const int found = split_both(starts, ends, angle, count);
        if (found == 0) return;
        (found == sign ? same : other) = angle;
    }
}

// NOLINTNEXTLINE(misc-no-recursion): each level halves the count
void pair_off(const Half& starts, const Half& ends) {
    if (starts.members.size() < 2) return;
    const std::size_t count = starts.members.size() / 2;
    cut_in_two(starts, ends, count);
    pair_off({starts.points, starts.members.first(count)},
             {ends.points, ends.members.first(count)});
    pair_off({starts.points, starts.members.subspan(count)},
             {ends.points, ends.members.subspan(count)});
}

}  // namespace

std::vector<std::uint32_t> match_without_crossing(std::span<const Vec2> starts,
                                                  std::span<const Vec2> ends) {
    std::vector<std::uint32_t> start_order(starts.size());
    std::iota(start_order.begin(), start_order.end(), 0U);
    std::vector<std::uint32_t> end_order = start_order;
    pair_off({starts, start_order}, {ends, end_order});
    std::vector<std::uint32_t> end_of(starts.size());
    for (std::size_t i = 0; i < starts.size(); ++i) end_of[start_order[i]] = end_order[i];
    return end_of;
}

}  // namespace skittish::shapes
