#pragma once

#include <optional>
#include <span>
#include <vector>

#include "environment/buoys.hpp"

namespace skittish {

struct Disc {
    Vec2 centre;
    float radius_m = 0;

    /// Whether a walk comes inside. One that starts inside may leave, but not go deeper.
    [[nodiscard]] bool bars(Vec2 from, Vec2 to) const;
    /// Its nearest point to `from`, which is `from` itself inside it.
    [[nodiscard]] Vec2 rim_toward(Vec2 from) const;

    friend bool operator==(const Disc&, const Disc&) = default;
};

/// The places to walk to, in order. The last is the destination.
using Route = std::vector<Vec2>;

/// The ways round a field's barriers for bodies of one size: a graph of buoys (Mocholí et al., "An
/// Emotional Path Finding Mechanism", section 4). It remembers what its searches learn, which
/// changes no route, so it must be used by one thread at a time.
class Routes {
  public:
    Routes(const Barriers& barriers, float body_radius_m);

    /// Whether a body can walk straight there, stepping round only small things that stand alone.
    [[nodiscard]] bool in_reach(Vec2 from, Vec2 to) const;
    /// A route to the rim of any of `ends` that keeps out of `shunned`, if there is one. It is
    /// close to the shortest.
    std::optional<Route> find(Vec2 from, std::span<const Disc> ends, std::span<const Disc> shunned);
    /// The first of `places` that a body could walk to. It explores the enclosure once for them
    /// all.
    std::optional<Vec2> first_in_enclosure(Vec2 from, std::span<const Vec2> places);
    /// The nearest place to `point` where a body has room to stand.
    [[nodiscard]] Vec2 standing_room(Vec2 point) const;

  private:
    class Search;

    [[nodiscard]] std::vector<Vec2> lay_buoys() const;
    /// Adds those that have room, round the half of a disc that faces `outward`.
    void add_buoys(const Disc& disc, Vec2 outward, std::vector<Vec2>& buoys) const;
    [[nodiscard]] Buoys::Links links_from(Vec2 place, std::span<const Disc> shunned) const;
    const Buoys::Links& links_of(std::uint32_t buoy);

    float radius_m_;
    Barriers obstacles_;
    Buoys buoys_;
    std::vector<std::optional<Buoys::Links>> links_;
    /// The ends that a search last failed to reach, and the buoys that are known not to lead there.
    /// A herd behind a shut gate then explores its field once, and not once for each animal.
    std::vector<Disc> unreached_ends_;
    std::vector<bool> dead_ends_;
};

}  // namespace skittish
