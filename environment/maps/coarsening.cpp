#include "environment/maps/coarsening.hpp"

namespace skittish {
namespace {

Barrier holding(std::span<const Barrier> run) {
    Barrier whole{run.front().kind, run.front().a, run.back().b, 0};
    for (const Barrier& part : run)
        whole.radius_m =
            std::max(whole.radius_m, part.radius_m + length(whole.nearest(part.a) - part.a));
    return whole;
}

}  // namespace

std::vector<Barrier> coarsened(std::span<const Barrier> barriers) {
    constexpr float short_m = 1;
    constexpr float most_thickening_m = 0.4F;
    constexpr std::size_t longest_run = 256;
    const auto is_short = [](const Barrier& one) { return length(one.b - one.a) < short_m; };
    std::vector<Barrier> joined;
    while (!barriers.empty()) {
        const Barrier& first = barriers.front();
        std::size_t count = 1;
        while (is_short(first) && count < std::min(barriers.size(), longest_run) &&
               is_short(barriers[count]) && barriers[count].a == barriers[count - 1].b &&
               holding(barriers.first(count + 1)).radius_m <= first.radius_m + most_thickening_m)
            ++count;
        joined.push_back(holding(barriers.first(count)));
        barriers = barriers.subspan(count);
    }
    return joined;
}

}  // namespace skittish
