#include "environment/routes.hpp"

#include <limits>
#include <queue>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "common/maths/portable.hpp"

namespace skittish {
namespace {

/// Buoys stand this far beyond touching, so that a body which has all but reached one sees the
/// next.
constexpr float buoy_margin_m = 0.09F;
/// A polygon of buoys stands out from the disc that it surrounds by about this at most.
constexpr float bulge_m = 0.15F;

/// A search overrates the distance that is left by this factor. It then follows a promising way
/// through clutter to its end, where an exact one would try every way that is nearly as short.
constexpr float haste = 1.15F;

/// A tree or a small rock with room all round it is stepped round when it is met. A wood then costs
/// a search nothing.
Barriers obstacles_among(const Barriers& barriers, float body_radius_m) {
    constexpr float small_m = 1;
    const float gap_m = 2 * (body_radius_m + buoy_margin_m) + 0.2F;
    std::vector<Barrier> kept;
    std::ranges::copy_if(barriers.all(), std::back_inserter(kept), [&](const Barrier& barrier) {
        return barrier.a != barrier.b || barrier.radius_m > small_m ||
               barrier.kind == Barrier::Kind::water || !barriers.stands_alone(barrier, gap_m);
    });
    return barriers.replaced_by(std::move(kept));
}

/// A barrier that stops a walker, who keeps `margin_m` from it, just where the disc would.
Barrier barrier_like(const Disc& disc, float margin_m) {
    return {Barrier::Kind::rock, disc.centre, disc.centre, disc.radius_m - margin_m};
}

}  // namespace

bool Disc::bars(Vec2 from, Vec2 to) const { return barrier_like(*this, 0).stops(from, to, 0); }

Vec2 Disc::rim_toward(Vec2 from) const {
    const float distance_m = length(from - centre);
    return distance_m <= radius_m ? from : centre + (from - centre) * (radius_m / distance_m);
}

Routes::Routes(const Barriers& barriers, float body_radius_m)
    : radius_m_(body_radius_m),
      obstacles_(obstacles_among(barriers, body_radius_m)),
      buoys_(lay_buoys()),
      links_(buoys_.size()) {}

// A shortest route bends only round the ends of barriers.
std::vector<Vec2> Routes::lay_buoys() const {
    std::vector<Vec2> buoys;
    for (const Barrier& barrier : obstacles_.all()) {
        const Vec2 along = unit(barrier.b - barrier.a, {1, 0});
        add_buoys({barrier.b, barrier.radius_m + radius_m_}, along, buoys);
        add_buoys({barrier.a, barrier.radius_m + radius_m_}, along * -1, buoys);
    }
    // Walls that meet offer the same buoys. To a centimetre, one of each is enough.
    std::set<std::pair<int, int>> taken;
    std::erase_if(buoys, [&](Vec2 buoy) {
        return !taken.emplace(floor_to_int(buoy.x * 100), floor_to_int(buoy.y * 100)).second;
    });
    return buoys;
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

Buoys::Links Routes::links_from(Vec2 place, std::span<const Disc> shunned) const {
    const float margin_m = Barriers::margin_for(radius_m_);
    std::vector<Barrier> also;
    for (const Disc& disc : shunned) also.push_back(barrier_like(disc, margin_m));
    return buoys_.links_from(place, obstacles_, margin_m, std::move(also));
}

const Buoys::Links& Routes::links_of(std::uint32_t buoy) {
    std::optional<Buoys::Links>& links = links_[buoy];
    if (!links) links = links_from(buoys_[buoy], {});
    return *links;
}

/// A* that cuts corners as it goes (Nash, Koenig and Tovey, "Lazy Theta*", 2010). A place is first
/// offered as if it could be walked to from the bend before the place that links to it. That leg is
/// tested only when it comes to the front of the queue, and the link itself is the fallback.
class Routes::Search {
  public:
    Search(Routes& routes, Vec2 from, std::span<const Disc> ends, std::span<const Disc> shunned)
        : routes_(&routes),
          ends_(ends),
          shunned_(shunned),
          buoy_count_(routes.buoys_.size()),
          knows_dead_ends_(shunned.empty() && std::ranges::equal(ends, routes.unreached_ends_)) {
        for (const Disc& disc : shunned) {
            for (const float side : {1.0F, -1.0F}) routes.add_buoys(disc, {side, 0}, own_places_);
        }
        start_ = buoy_count_ + static_cast<std::uint32_t>(own_places_.size());
        own_places_.push_back(from);
    }

    std::optional<Route> run() {
        settle({0, start_, start_, start_, 0});
        while (!queue_.empty()) {
            const Leg leg = queue_.top();
            queue_.pop();
            if (reached_.contains(leg.to)) continue;
            const Vec2 from = place(leg.from);
            const Vec2 to = destination(leg.to, from);
            if (is_shunned(from, to) || !routes_->in_reach(from, to)) {
                if (leg.from != leg.linked_from) offer(leg.linked_from, leg.to, leg.linked_from);
            } else if (leg.to > start_) {
                return route_through(leg.from, to);
            } else {
                settle(leg);
            }
        }
        if (shunned_.empty()) remember_dead_ends();
        return std::nullopt;
    }

  private:
    /// The places are numbered: the buoys, those round what is shunned, the start, and the ends.
    /// Legs are ordered wholly, so that no library's heap can break a tie its own way.
    struct Leg {
        float estimate_m;
        std::uint32_t to;
        std::uint32_t from;
        std::uint32_t linked_from;
        float walked_m;

        friend auto operator<=>(const Leg&, const Leg&) = default;
    };

    [[nodiscard]] Vec2 place(std::uint32_t number) const {
        return number < buoy_count_ ? routes_->buoys_[number] : own_places_[number - buoy_count_];
    }

    [[nodiscard]] Vec2 destination(std::uint32_t number, Vec2 from) const {
        return number > start_ ? ends_[number - start_ - 1].rim_toward(from) : place(number);
    }

    [[nodiscard]] bool is_shunned(Vec2 from, Vec2 to) const {
        return std::ranges::any_of(shunned_, [&](const Disc& disc) { return disc.bars(from, to); });
    }

    void offer(std::uint32_t from, std::uint32_t to, std::uint32_t linked_from) {
        const Vec2 there = destination(to, place(from));
        const float walked_m = reached_.at(from).walked_m + length(there - place(from));
        float left_m = std::numeric_limits<float>::infinity();
        for (const Disc& end : ends_)
            left_m = std::min(left_m, length(end.rim_toward(there) - there));
        queue_.push({walked_m + haste * left_m, to, from, linked_from, walked_m});
    }

    [[nodiscard]] Buoys::Links links_of(std::uint32_t number) const {
        const Vec2 here = place(number);
        if (number < buoy_count_) {
            const Buoys::Links& usual = routes_->links_of(number);
            const auto barred = [&](std::uint32_t next) {
                return next != Buoys::none && is_shunned(here, place(next));
            };
            if (std::ranges::none_of(usual, barred)) return usual;
        }
        return routes_->links_from(here, shunned_);
    }

    void settle(const Leg& leg) {
        reached_.emplace(leg.to, leg);
        for (const std::uint32_t next : links_of(leg.to)) {
            if (next == Buoys::none || (knows_dead_ends_ && routes_->dead_ends_[next])) continue;
            if (!reached_.contains(next)) offer(leg.from, next, leg.to);
        }
        // The search's own places are in no graph, so every place tries for them.
        for (std::uint32_t next = buoy_count_; next <= start_ + ends_.size(); ++next) {
            if (!reached_.contains(next)) offer(leg.to, next, leg.to);
        }
    }

    [[nodiscard]] Route route_through(std::uint32_t last_bend, Vec2 end) const {
        Route route{end};
        for (std::uint32_t bend = last_bend; bend != start_; bend = reached_.at(bend).from)
            route.push_back(place(bend));
        std::ranges::reverse(route);
        return route;
    }

    void remember_dead_ends() {
        if (!knows_dead_ends_) {
            routes_->unreached_ends_.assign(ends_.begin(), ends_.end());
            routes_->dead_ends_.assign(buoy_count_, false);
        }
        for (const auto& [number, leg] : reached_) {
            if (number < buoy_count_) routes_->dead_ends_[number] = true;
        }
    }

    Routes* routes_;
    std::span<const Disc> ends_;
    std::span<const Disc> shunned_;
    std::uint32_t buoy_count_;
    bool knows_dead_ends_;
    std::vector<Vec2> own_places_;
    std::uint32_t start_ = 0;
    std::unordered_map<std::uint32_t, Leg> reached_;  ///< the last leg of the way to each place
    std::priority_queue<Leg, std::vector<Leg>, std::greater<>> queue_;
};

std::optional<Vec2> Routes::first_in_enclosure(Vec2 from, std::span<const Vec2> places) {
    std::unordered_set<std::uint32_t> reached;
    std::vector<std::uint32_t> waiting;
    const auto follow = [&](const Buoys::Links& links) {
        for (const std::uint32_t next : links) {
            if (next != Buoys::none && reached.insert(next).second) waiting.push_back(next);
        }
    };
    follow(links_from(from, {}));
    for (std::size_t next = 0; next < waiting.size();) follow(links_of(waiting[next++]));
    const auto was_reached = [&](std::uint32_t buoy) { return reached.contains(buoy); };
    for (const Vec2 place : places) {
        if (in_reach(from, place) || std::ranges::any_of(links_from(place, {}), was_reached))
            return place;
    }
    return std::nullopt;
}

std::optional<Route> Routes::find(Vec2 from, std::span<const Disc> ends,
                                  std::span<const Disc> shunned) {
    return Search(*this, from, ends, shunned).run();
}

}  // namespace skittish
