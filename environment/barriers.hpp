#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "environment/maps/area.hpp"

namespace skittish {

/// Something that bodies cannot enter: all that lies within `radius_m` of a line from `a` to `b`.
struct Barrier {
    enum class Kind : std::uint8_t { wall, fence, rock, water, tree, gate, shore, stream, cliff };

    Kind kind;
    Vec2 a;
    Vec2 b;  ///< the same as `a` for a rock, a pond or a trunk
    float radius_m;

    [[nodiscard]] Box bounds() const { return Box::around(a, b).grown(radius_m); }
    /// The point of the line that is nearest to `point`.
    [[nodiscard]] Vec2 nearest(Vec2 point) const;
    /// Whether the line from `from` to `to` crosses this one's.
    [[nodiscard]] bool crosses(Vec2 from, Vec2 to) const;
    [[nodiscard]] bool opaque() const { return kind == Kind::wall || kind == Kind::rock; }
    /// Whether it stands in the line of sight.
    [[nodiscard]] bool hides(Vec2 from, Vec2 to) const;
    /// Whether a walk comes within `margin_m` of it. One that starts so near may go along it or
    /// away. The places that it stops a walker from reaching form a convex shadow.
    [[nodiscard]] bool stops(Vec2 from, Vec2 to, float margin_m) const;
};

/// The barriers of a field, indexed so that a body far from all of them pays almost nothing.
class Barriers {
  public:
    Barriers() = default;
    /// No body leaves `bounds`. None has room in `closed`, whose outlines must be barriers too.
    Barriers(std::vector<Barrier> barriers, const Box& bounds,
             std::shared_ptr<const Area> closed = nullptr);
    /// Others, within the same bounds and round the same closed ground.
    [[nodiscard]] Barriers replaced_by(std::vector<Barrier> barriers) const {
        return {std::move(barriers), bounds_, closed_};
    }

    [[nodiscard]] const std::vector<Barrier>& all() const { return barriers_; }
    [[nodiscard]] const Box& bounds() const { return bounds_; }
    /// A box round them all, if there are any.
    [[nodiscard]] const Box& extent() const { return extent_; }

    /// False only if nothing is within `reach_m` of `point`.
    [[nodiscard]] bool any_near(Vec2 point, float reach_m) const {
        if (!bounds_.grown(-reach_m).contains(point)) return true;
        return !barriers_.empty() && any_cell_used(Box::around(point).grown(reach_m));
    }

    /// Replaces `walls` with the walls and rocks that could hide one point of `box` from another.
    void walls_in(const Box& box, std::vector<const Barrier*>& walls) const;
    [[nodiscard]] bool hides(Vec2 from, Vec2 to) const;

    /// Whether a body could walk straight along `path` without touching anything. One that touches
    /// something already may walk along it or away.
    [[nodiscard]] bool is_clear(Vec2 from, Vec2 path, float radius_m) const;
    /// One of the barriers that stop a walk, or null. It ignores the bounds.
    [[nodiscard]] const Barrier* in_the_way(Vec2 from, Vec2 to, float margin_m) const;
    /// The margin that a walking body keeps. It is wider than the body, so that one that sets off
    /// along a wall is not stopped by it.
    static float margin_for(float radius_m);
    /// The share of `step`, from 0 to 1, that is certain to leave the body outside everything.
    [[nodiscard]] float allowed_share(Vec2 from, Vec2 step, float radius_m) const;
    [[nodiscard]] bool is_closed(Vec2 point) const { return closed_ && closed_->contains(point); }
    [[nodiscard]] bool has_room(Vec2 point, float radius_m) const;
    /// One of the barriers that a body there would touch, or null.
    [[nodiscard]] const Barrier* touched(Vec2 point, float radius_m) const;
    /// Away from the nearest barrier: 1 when a body touches it, and 0 from a gap of `reach_m`.
    [[nodiscard]] Vec2 repulsion(Vec2 point, float radius_m, float reach_m) const;
    /// The nearest point within `reach_m` that is on a barrier or on the bounds.
    [[nodiscard]] std::optional<Vec2> nearest_to(Vec2 point, float reach_m) const;
    /// Whether a round barrier, one of `all()`, is at least `gap_m` from the others and the bounds.
    [[nodiscard]] bool stands_alone(const Barrier& one, float gap_m) const;
    /// A place with room for the body close to `point`, as far as one can be found.
    [[nodiscard]] Vec2 pushed_out(Vec2 point, float radius_m) const;

  private:
    /// Stops at the first cell that passes the test.
    template <class Test>
    bool any_cell(const Box& box, const Test& test) const;
    /// The first barrier near `box` that passes the test, or null.
    template <class Test>
    const Barrier* find_near(const Box& box, const Test& test) const;
    /// May visit a barrier more than once.
    template <class Visit>
    void for_each_near(const Box& box, const Visit& visit) const;
    [[nodiscard]] bool any_cell_used(const Box& box) const;
    [[nodiscard]] Vec2 off_closed_ground(Vec2 point, float radius_m) const;

    std::vector<Barrier> barriers_;
    Box bounds_;
    std::shared_ptr<const Area> closed_;  ///< lakes and cliffs
    bool has_walls_ = false;
    Box extent_;
    float cells_per_m_ = 1;
    std::size_t columns_ = 0;
    std::vector<std::vector<std::uint32_t>> cells_;
};

}  // namespace skittish
