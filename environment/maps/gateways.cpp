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

/// The strip of ground along a gate from which fences are taken out.
class Gateway {
  public:
    Gateway(const Gate& gate, float slack_m)
        : a_(gate.a),
          b_(gate.b),
          way_(unit(b_ - a_, {1, 0})),
          strip_{{0, -slack_m}, {length(b_ - a_), slack_m}},
          bounds_(Box::around(a_, b_).grown(slack_m)) {}

    /// Two fences that share an end must agree on this, whatever the rounding.
    [[nodiscard]] bool contains(Vec2 point) const { return strip_.contains(turned(point - a_)); }
    [[nodiscard]] Vec2 post_by(Vec2 point) const {
        return length(point - a_) < length(point - b_) ? a_ : b_;
    }

    /// Whether the fence runs along the gate, and does more than meet a post or cross it.
    [[nodiscard]] bool lies_over(const Barrier& fence) const {
        constexpr float least_m = 0.1F;
        if (!is_fence_or_wall(fence) || !fence.bounds().meets(bounds_)) return false;
        const Shares part = part_within(fence);
        const Vec2 change = turned(fence.b - fence.a);
        return std::abs(change.y) < std::abs(change.x) / 2 &&
               (part.last - part.first) * std::abs(change.x) > least_m;
    }

    /// False if the fence does not come into the gateway. Otherwise it adds what takes its place.
    bool cut(const Barrier& fence, std::vector<Barrier>& remains) const {
        if (!is_fence_or_wall(fence) || !fence.bounds().meets(bounds_)) return false;
        const Shares gap = part_within(fence);
        if (gap.first > gap.last && !contains(fence.a) && !contains(fence.b)) return false;
        for (const auto& [end, share] : {std::pair(fence.a, gap.first), {fence.b, gap.last}}) {
            if (contains(end)) continue;
            const Vec2 loose = fence.a + (fence.b - fence.a) * std::clamp(share, 0.0F, 1.0F);
            remains.push_back({fence.kind, end, loose, fence.radius_m});
            remains.push_back({fence.kind, loose, post_by(loose), fence.radius_m});
        }
        return true;
    }

  private:
    [[nodiscard]] Shares part_within(const Barrier& fence) const {
        const Vec2 start = turned(fence.a - a_);
        const Vec2 change = turned(fence.b - fence.a);
        Shares part;
        part.narrow(start.x, change.x, strip_.low.x, strip_.high.x);
        part.narrow(start.y, change.y, strip_.low.y, strip_.high.y);
        return part;
    }

    [[nodiscard]] Vec2 turned(Vec2 offset) const {
        return {dot(way_, offset), cross(way_, offset)};
    }

    Vec2 a_;
    Vec2 b_;
    Vec2 way_;
    Box strip_;
    Box bounds_;
};

void cut_gateways(std::span<const Gate> gates, float slack_m, std::vector<Barrier>& fences) {
    std::vector<Barrier> links;
    for (std::size_t i = 0; i < gates.size(); ++i) {
        const Gateway gateway(gates[i], slack_m);
        std::vector<Barrier> remains;
        std::erase_if(fences, [&](const Barrier& fence) { return gateway.cut(fence, remains); });
        fences.insert(fences.end(), remains.begin(), remains.end());
        // What was joined to an earlier gate's post has just been taken out too.
        for (const Gate& earlier : gates.first(i)) {
            for (const Vec2 post : {earlier.a, earlier.b}) {
                if (gateway.contains(post))
                    links.push_back({Barrier::Kind::fence, post, gateway.post_by(post), 0.05F});
            }
        }
    }
    fences.insert(fences.end(), links.begin(), links.end());
}

}  // namespace

void open_drawn_gateways(std::span<const Gate> gates, Barriers& barriers) {
    constexpr float slack_m = 0.5F;
    std::vector<Gate> overlaid;
    std::ranges::copy_if(gates, std::back_inserter(overlaid), [&](const Gate& gate) {
        const Gateway gateway(gate, slack_m);
        return std::ranges::any_of(barriers.all(),
                                   [&](const Barrier& fence) { return gateway.lies_over(fence); });
    });
    if (overlaid.empty()) return;
    std::vector<Barrier> all = barriers.all();
    cut_gateways(overlaid, slack_m, all);
    // A loose end that is at its post already needs no link.
    std::erase_if(all, [](const Barrier& one) {
        return is_fence_or_wall(one) && length(one.b - one.a) < 0.001F;
    });
    barriers = barriers.replaced_by(std::move(all));
}

std::vector<Gate> open_gateways(std::span<const Gate> gates, std::vector<Barrier>& fences) {
    cut_gateways(gates, 2, fences);
    const Barriers joined(fences, Box{}.grown(1e6F));
    std::vector<Gate> idle;
    std::ranges::copy_if(gates, std::back_inserter(idle), [&](const Gate& gate) {
        constexpr float lamb_m = 0.1F;
        return joined.has_room(gate.a, lamb_m) || joined.has_room(gate.b, lamb_m);
    });
    return idle;
}

}  // namespace skittish
