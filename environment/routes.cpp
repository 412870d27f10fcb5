#include "environment/routes.hpp"

#include <limits>
#include <queue>
#include <set>

#include "common/maths/portable.hpp"

namespace skittish {
namespace {

/// Buoys stand this far beyond touching, so that a body which has all but reached one sees the
/// next.
constexpr float buoy_margin_m = 0.09F;
/// A polygon of buoys stands out from the disc that it surrounds by about this at most.
constexpr float bulge_m = 0.15F;

/// A tree or a small rock with room all round it is stepped round when it is met. A wood then costs
/// a search nothing.
bool stands_alone(const Barrier& barrier, const Barriers& barriers, float body_radius_m) {
    constexpr float small_m = 1;
    return barrier.a == barrier.b && barrier.radius_m <= small_m &&
           barrier.kind != Barrier::Kind::water &&
           barriers.count_within(
               barrier.a, barrier.radius_m + 2 * (body_radius_m + buoy_margin_m) + 0.2F) == 1;
}

}  // namespace

bool Disc::bars(Vec2 from, Vec2 to) const {
    if (length(centre - from) < radius_m) return dot(centre - from, to - from) > 0;
    const Barrier walk{Barrier::Kind::fence, from, to, 0};
    return length(walk.nearest(centre) - centre) < radius_m;
}

Vec2 Disc::rim_toward(Vec2 from) const {
    const float distance_m = length(from - centre);
    return distance_m <= radius_m ? from : centre + (from - centre) * (radius_m / distance_m);
}

Routes::Routes(const Barriers& barriers, float body_radius_m) : radius_m_(body_radius_m) {
    std::vector<Barrier> kept;
    std::ranges::copy_if(barriers.all(), std::back_inserter(kept), [&](const Barrier& barrier) {
        return !stands_alone(barrier, barriers, body_radius_m);
    });
    obstacles_ = Barriers(std::move(kept), barriers.bounds());
    // A shortest route bends only round the ends of barriers.
    for (const Barrier& barrier : obstacles_.all()) {
        const Vec2 along = unit(barrier.b - barrier.a, {1, 0});
        add_buoys({barrier.b, barrier.radius_m + radius_m_}, along, buoys_);
        add_buoys({barrier.a, barrier.radius_m + radius_m_}, along * -1, buoys_);
    }
    // Walls that meet offer the same buoys. To a centimetre, one of each is enough.
    std::set<std::pair<int, int>> taken;
    std::erase_if(buoys_, [&](Vec2 buoy) {
        return !taken.emplace(floor_to_int(buoy.x * 100), floor_to_int(buoy.y * 100)).second;
    });
    links_.resize(buoys_.size());
}

// The corners of a polygon whose sides touch the disc.
void Routes::add_buoys(const Disc& disc, Vec2 outward, std::vector<Vec2>& buoys) const {
    const float clear_m = disc.radius_m + buoy_margin_m;
    const int corners = std::clamp(floor_to_int(1.12F * std::sqrt(clear_m / bulge_m)) + 1, 4, 32);
    const double sector = portable::pi / corners;
    const float reach_m = clear_m / portable::direction(sector / 2).x;
    for (int corner = 0; corner < corners; ++corner) {
        const Vec2 turn = portable::direction((corner + 0.5) * sector - portable::pi / 2);
        const Vec2 buoy = disc.centre + rotated(outward, turn) * reach_m;
        if (obstacles_.has_room(buoy, radius_m_ + 0.6F * buoy_margin_m)) buoys.push_back(buoy);
    }
}

bool Routes::in_reach(Vec2 from, Vec2 to) const {
    return obstacles_.is_clear(from, to - from, radius_m_);
}

Vec2 Routes::standing_room(Vec2 point) const {
    return obstacles_.pushed_out(point, radius_m_ + buoy_margin_m);
}

const std::vector<std::uint32_t>& Routes::links_of(std::uint32_t buoy) {
    std::optional<std::vector<std::uint32_t>>& links = links_[buoy];
    if (links) return *links;
    std::vector<std::uint32_t>& found = links.emplace();
    for (std::uint32_t other = 0; other < buoys_.size(); ++other) {
        if (other != buoy && in_reach(buoys_[buoy], buoys_[other])) found.push_back(other);
    }
    return found;
}

/// A*. A leg that is no link of the graph is tested only when it comes to the front of the queue.
class Routes::Search {
  public:
    Search(Routes& routes, Vec2 from, std::span<const Disc> ends, std::span<const Disc> shunned)
        : routes_(&routes), ends_(ends), shunned_(shunned), places_(routes.buoys_) {
        for (const Disc& disc : shunned) {
            for (const float side : {1.0F, -1.0F}) routes.add_buoys(disc, {side, 0}, places_);
        }
        places_.push_back(from);
        came_from_.resize(places_.size(), unreached);
    }

    std::optional<Route> run() {
        const auto start = static_cast<std::uint32_t>(places_.size() - 1);
        settle({0, start, start, 0, true});
        while (!queue_.empty()) {
            const Leg leg = queue_.top();
            queue_.pop();
            const bool final = leg.to >= places_.size();
            if (!final && came_from_[leg.to] != unreached) continue;
            const Vec2 from = places_[leg.from];
            const Vec2 to =
                final ? ends_[leg.to - places_.size()].rim_toward(from) : places_[leg.to];
            const auto bars = [&](const Disc& disc) { return disc.bars(from, to); };
            if (std::ranges::any_of(shunned_, bars) ||
                (!leg.tested && !routes_->in_reach(from, to)))
                continue;
            if (!final) {
                settle(leg);
                continue;
            }
            Route route{to};
            for (std::uint32_t place = leg.from; place != start; place = came_from_[place])
                route.push_back(places_[place]);
            std::ranges::reverse(route);
            return route;
        }
        return std::nullopt;
    }

  private:
    static constexpr std::uint32_t unreached = std::numeric_limits<std::uint32_t>::max();

    /// Ordered wholly, so that no library's heap can break a tie its own way.
    struct Leg {
        float estimate_m;
        std::uint32_t to;  ///< a place, or beyond those an end
        std::uint32_t from;
        float walked_m;
        bool tested;

        friend auto operator<=>(const Leg&, const Leg&) = default;
    };

    void offer(const Leg& last, std::uint32_t to, bool tested) {
        if (came_from_[to] != unreached) return;
        const float walked_m = last.walked_m + length(places_[to] - places_[last.to]);
        float left_m = std::numeric_limits<float>::infinity();
        for (const Disc& end : ends_)
            left_m = std::min(left_m, length(end.rim_toward(places_[to]) - places_[to]));
        queue_.push({walked_m + left_m, to, last.to, walked_m, tested});
    }

    void settle(const Leg& leg) {
        came_from_[leg.to] = leg.from;
        const Vec2 here = places_[leg.to];
        for (std::size_t end = 0; end < ends_.size(); ++end) {
            const float walked_m = leg.walked_m + length(ends_[end].rim_toward(here) - here);
            queue_.push({walked_m, static_cast<std::uint32_t>(places_.size() + end), leg.to,
                         walked_m, false});
        }
        const auto buoy_count = static_cast<std::uint32_t>(routes_->buoys_.size());
        const bool linked = leg.to < buoy_count;
        if (linked) {
            for (const std::uint32_t next : routes_->links_of(leg.to)) offer(leg, next, true);
        }
        for (std::uint32_t next = linked ? buoy_count : 0; next < places_.size(); ++next)
            offer(leg, next, false);
    }

    Routes* routes_;
    std::span<const Disc> ends_;
    std::span<const Disc> shunned_;
    std::vector<Vec2> places_;  ///< the graph's buoys, those round what is shunned, and the start
    std::vector<std::uint32_t> came_from_;
    std::priority_queue<Leg, std::vector<Leg>, std::greater<>> queue_;
};

std::optional<Route> Routes::find(Vec2 from, std::span<const Disc> ends,
                                  std::span<const Disc> shunned) {
    return Search(*this, from, ends, shunned).run();
}

}  // namespace skittish
