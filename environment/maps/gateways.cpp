#include "environment/maps/gateways.hpp"

namespace skittish {
namespace {

/// A part of a line, as shares of the way along it.
struct Shares {
    float first = 0;
    float last = 1;

    /// Keeps the part in which `start` + share · `change` is from `low` to `high`.
    void narrow(float start, float change, float low, float high) {
        if (change == 0) {
            if (start < low || start > high) last = -1;
            return;
        }
        const auto [enters, leaves] =
            std::minmax({(low - start) / change, (high - start) / change});
        first = std::max(first, enters);
        last = std::min(last, leaves);
    }
};

}  // namespace

void open_gateway(const Gate& gate, std::vector<Barrier>& fences) {
    constexpr float slack_m = 2;
    const Box near = Box::around(gate.a, gate.b).grown(slack_m);
    const Vec2 way = unit(gate.b - gate.a, {1, 0});
    const auto post_by = [&](Vec2 point) {
        return length(point - gate.a) < length(point - gate.b) ? gate.a : gate.b;
    };
    const float width_m = length(gate.b - gate.a);
    // Two fences that share an end must agree on whether it is taken out, whatever the rounding.
    const auto is_in_gateway = [&](Vec2 point) {
        return Box{{0, -slack_m}, {width_m, slack_m}}.contains(
            {dot(way, point - gate.a), cross(way, point - gate.a)});
    };
    std::vector<Barrier> remains;
    std::erase_if(fences, [&](const Barrier& fence) {
        if (!fence.bounds().meets(near)) return false;
        const Vec2 start = fence.a - gate.a;
        const Vec2 along = fence.b - fence.a;
        Shares gap;
        gap.narrow(dot(way, start), dot(way, along), 0, width_m);
        gap.narrow(cross(way, start), cross(way, along), -slack_m, slack_m);
        if (gap.first > gap.last && !is_in_gateway(fence.a) && !is_in_gateway(fence.b))
            return false;
        const auto join_to_gate = [&](Vec2 end, float share) {
            const Vec2 loose = fence.a + along * std::clamp(share, 0.0F, 1.0F);
            remains.push_back({fence.kind, end, loose, fence.radius_m});
            remains.push_back({fence.kind, loose, post_by(loose), fence.radius_m});
        };
        if (!is_in_gateway(fence.a)) join_to_gate(fence.a, gap.first);
        if (!is_in_gateway(fence.b)) join_to_gate(fence.b, gap.last);
        return true;
    });
    fences.insert(fences.end(), remains.begin(), remains.end());
}

}  // namespace skittish
