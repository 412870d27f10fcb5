#include "environment/barriers.hpp"

namespace skittish {
namespace {

/// Kept between a body and a barrier, so that rounding never carries it across.
constexpr float skin_m = 0.005F;

float distance_between(const Barrier& barrier, Vec2 from, Vec2 to) {
    if (barrier.crosses(from, to)) return 0;
    const Barrier path{barrier.kind, from, to, 0};
    return std::sqrt(std::min({length_squared(barrier.nearest(from) - from),
                               length_squared(barrier.nearest(to) - to),
                               length_squared(path.nearest(barrier.a) - barrier.a),
                               length_squared(path.nearest(barrier.b) - barrier.b)}));
}

/// The share of a step that closes no more than `gap_m`, if all of it would close `closing_m`.
float share_within(float gap_m, float closing_m) {
    const float room_m = std::max(gap_m - skin_m, 0.0F);
    return closing_m > room_m ? room_m / closing_m : 1;
}

/// Cells are 8 m wide, or narrower where barriers stand so thick that each would hold dozens. They
/// are wider where the grid, or its lists of large barriers, would outgrow the barriers themselves.
float cell_width_m(const std::vector<Barrier>& barriers, Vec2 extent_m) {
    const auto count = static_cast<float>(barriers.size());
    const float spacing_m = std::sqrt(extent_m.x * extent_m.y / count);
    const float most_across = std::max(256.0F, std::sqrt(count));
    float width_m = std::max(barriers.size() > 64 ? std::clamp(spacing_m, 2.0F, 8.0F) : 8,
                             std::max(extent_m.x, extent_m.y) / most_across);
    const auto listings = [&] {
        double sum = 0;
        for (const Barrier& barrier : barriers) {
            const Vec2 cells = barrier.bounds().size() * (1 / width_m);
            sum += static_cast<double>((cells.x + 1) * (cells.y + 1));
        }
        return sum;
    };
    while (listings() > 2e6 + 16 * static_cast<double>(count)) width_m *= 1.5F;
    return width_m;
}

}  // namespace

Vec2 Barrier::nearest(Vec2 point) const {
    const Vec2 along = b - a;
    const float span = length_squared(along);
    return span > 0 ? a + along * std::clamp(dot(point - a, along) / span, 0.0F, 1.0F) : a;
}

// body/lanes.hpp has the same test for vectors.
bool Barrier::crosses(Vec2 from, Vec2 to) const {
    const Vec2 along = b - a;
    const Vec2 sight = to - from;
    return Box::around(from, to).meets(Box::around(a, b)) &&
           cross(along, from - a) * cross(along, to - a) < 0 &&
           cross(sight, a - from) * cross(sight, b - from) <= 0;
}

// The same again.
bool Barrier::hides(Vec2 from, Vec2 to) const {
    if (kind != Kind::rock) return kind == Kind::wall && crosses(from, to);
    const Vec2 sight = to - from;
    const float along = dot(a - from, sight);
    return along > 0 && along < length_squared(sight) &&
           square(cross(sight, a - from)) < square(radius_m) * length_squared(sight);
}

bool Barrier::stops(Vec2 from, Vec2 to, float margin_m) const {
    const float least_m = radius_m + margin_m;
    if (!Box::around(from, to).meets(Box::around(a, b).grown(least_m))) return false;
    const Vec2 towards = nearest(from) - from;
    return length(towards) < least_m ? dot(towards, to - from) > 0
                                     : distance_between(*this, from, to) < least_m;
}

template <class Test>
bool Barriers::any_cell(const Box& box, const Test& test) const {
    if (barriers_.empty() || !box.meets(extent_)) return false;
    const Vec2 low = (extent_.nearest(box.low) - extent_.low) * cells_per_m_;
    const Vec2 high = (extent_.nearest(box.high) - extent_.low) * cells_per_m_;
    for (auto row = static_cast<std::size_t>(low.y); row <= static_cast<std::size_t>(high.y);
         ++row) {
        for (auto column = static_cast<std::size_t>(low.x);
             column <= static_cast<std::size_t>(high.x); ++column) {
            if (test(row * columns_ + column)) return true;
        }
    }
    return false;
}

template <class Test>
const Barrier* Barriers::find_near(const Box& box, const Test& test) const {
    const Barrier* last = nullptr;
    const bool found = any_cell(box, [&](std::size_t cell) {
        return std::ranges::any_of(cells_[cell], [&](std::uint32_t barrier) {
            last = &barriers_[barrier];
            return test(*last);
        });
    });
    return found ? last : nullptr;
}

template <class Visit>
void Barriers::for_each_near(const Box& box, const Visit& visit) const {
    find_near(box, [&](const Barrier& barrier) {
        visit(barrier);
        return false;
    });
}

Barriers::Barriers(std::vector<Barrier> barriers, const Box& bounds,
                   std::shared_ptr<const Area> closed)
    : barriers_(std::move(barriers)), bounds_(bounds), closed_(std::move(closed)) {
    if (barriers_.empty()) return;
    extent_ = barriers_.front().bounds();
    for (const Barrier& barrier : barriers_) {
        extent_ = extent_.joined(barrier.bounds());
        has_walls_ = has_walls_ || barrier.opaque();
    }
    const float cell_m = cell_width_m(barriers_, extent_.size());
    cells_per_m_ = 1 / cell_m;
    const Vec2 last = extent_.size() * cells_per_m_;
    columns_ = static_cast<std::size_t>(last.x) + 1;
    cells_.resize(columns_ * (static_cast<std::size_t>(last.y) + 1));
    for (std::uint32_t i = 0; i < barriers_.size(); ++i) {
        const Barrier& barrier = barriers_[i];
        any_cell(barrier.bounds(), [&](std::size_t cell) {
            const std::size_t row = cell / columns_;
            const Vec2 corner{static_cast<float>(cell % columns_), static_cast<float>(row)};
            const Vec2 centre = extent_.low + (corner + Vec2{0.5F, 0.5F}) * cell_m;
            if (length(barrier.nearest(centre) - centre) < barrier.radius_m + 0.75F * cell_m)
                cells_[cell].push_back(i);
            return false;
        });
    }
}

bool Barriers::any_cell_used(const Box& box) const {
    return any_cell(box, [&](std::size_t cell) { return !cells_[cell].empty(); });
}

void Barriers::walls_in(const Box& box, std::vector<const Barrier*>& walls) const {
    walls.clear();
    if (!has_walls_) return;
    for_each_near(box, [&](const Barrier& barrier) {
        if (barrier.opaque()) walls.push_back(&barrier);
    });
    std::ranges::sort(walls);
    walls.erase(std::ranges::unique(walls).begin(), walls.end());
}

bool Barriers::hides(Vec2 from, Vec2 to) const {
    const auto hides = [&](const Barrier& barrier) { return barrier.hides(from, to); };
    return has_walls_ && find_near(Box::around(from, to), hides) != nullptr;
}

float Barriers::margin_for(float radius_m) { return radius_m + 10 * skin_m; }

bool Barriers::is_clear(Vec2 from, Vec2 path, float radius_m) const {
    const float margin_m = margin_for(radius_m);
    const Vec2 to = from + path;
    return bounds_.grown(-margin_m).joined(Box::around(from)).contains(to) &&
           in_the_way(from, to, margin_m) == nullptr;
}

// A long walk is searched a cell's length at a time, and most are stopped early.
const Barrier* Barriers::in_the_way(Vec2 from, Vec2 to, float margin_m) const {
    if (barriers_.empty()) return nullptr;
    const auto stops = [&](const Barrier& barrier) { return barrier.stops(from, to, margin_m); };
    const int pieces = floor_to_int(length(to - from) * cells_per_m_) + 1;
    const Vec2 piece = (to - from) * (1 / static_cast<float>(pieces));
    for (int i = 0; i < pieces; ++i) {
        const Vec2 start = from + piece * static_cast<float>(i);
        if (const Barrier* found =
                find_near(Box::around(start, start + piece).grown(margin_m), stops))
            return found;
    }
    return nullptr;
}

float Barriers::allowed_share(Vec2 from, Vec2 step, float radius_m) const {
    const Box inner = bounds_.grown(-radius_m);
    float share = std::min(
        {share_within(inner.high.x - from.x, step.x), share_within(from.x - inner.low.x, -step.x),
         share_within(inner.high.y - from.y, step.y), share_within(from.y - inner.low.y, -step.y)});
    // A barrier is convex, so it lies wholly beyond the tangent at its nearest point.
    for_each_near(
        Box::around(from, from + step).grown(radius_m + skin_m), [&](const Barrier& barrier) {
            const Vec2 towards = barrier.nearest(from) - from;
            share = std::min(share, share_within(length(towards) - barrier.radius_m - radius_m,
                                                 dot(step, unit(towards))));
        });
    return share;
}

bool Barriers::has_room(Vec2 point, float radius_m) const {
    return bounds_.grown(-radius_m).contains(point) && !is_closed(point) &&
           touched(point, radius_m) == nullptr;
}

const Barrier* Barriers::touched(Vec2 point, float radius_m) const {
    return find_near(Box::around(point).grown(radius_m), [&](const Barrier& barrier) {
        return length(barrier.nearest(point) - point) < barrier.radius_m + radius_m;
    });
}

Vec2 Barriers::repulsion(Vec2 point, float radius_m, float reach_m) const {
    Vec2 push;
    for_each_near(Box::around(point).grown(radius_m + reach_m), [&](const Barrier& barrier) {
        const Vec2 away = point - barrier.nearest(point);
        const float strength = 1 - (length(away) - barrier.radius_m - radius_m) / reach_m;
        if (strength > length(push)) push = unit(away) * strength;
    });
    return push;
}

std::optional<Vec2> Barriers::nearest_to(Vec2 point, float reach_m) const {
    std::optional<Vec2> nearest;
    const auto offer = [&](Vec2 place) {
        if (length(place - point) >= reach_m) return;
        reach_m = length(place - point);
        nearest = place;
    };
    for (const Vec2 corner : {bounds_.low, bounds_.high}) {
        offer({corner.x, point.y});
        offer({point.x, corner.y});
    }
    for_each_near(Box::around(point).grown(reach_m), [&](const Barrier& barrier) {
        const Vec2 on_line = barrier.nearest(point);
        offer(on_line + unit(point - on_line) * barrier.radius_m);
    });
    return nearest;
}

bool Barriers::stands_alone(const Barrier& one, float gap_m) const {
    const float reach_m = one.radius_m + gap_m;
    const auto crowds = [&](const Barrier& other) {
        return &other != &one && length(other.nearest(one.a) - one.a) < other.radius_m + reach_m;
    };
    return bounds_.grown(-reach_m).contains(one.a) &&
           find_near(Box::around(one.a).grown(reach_m), crowds) == nullptr;
}

// It searches along a spiral, which turns by the golden angle and widens by 1% at each step.
Vec2 Barriers::off_closed_ground(Vec2 point, float radius_m) const {
    constexpr Vec2 turn = Vec2{-0.737369F, 0.675490F} * 1.01F;
    for (Vec2 offset{radius_m + 0.1F, 0}; length(offset) < length(bounds_.size());
         offset = rotated(offset, turn)) {
        if (has_room(point + offset, radius_m)) return point + offset;
    }
    return point;
}

Vec2 Barriers::pushed_out(Vec2 point, float radius_m) const {
    for (int round = 0; round < 16 && !has_room(point, radius_m); ++round) {
        for_each_near(Box::around(point).grown(radius_m), [&](const Barrier& barrier) {
            const Vec2 nearest = barrier.nearest(point);
            const float least_m = barrier.radius_m + radius_m;
            if (length(point - nearest) >= least_m) return;
            const Vec2 across = unit(rotated(barrier.b - barrier.a, {0, 1}), {1, 0});
            point = nearest + unit(point - nearest, across) * (least_m + skin_m);
        });
        point = bounds_.grown(-radius_m - skin_m).nearest(point);
    }
    return is_closed(point) ? off_closed_ground(point, radius_m) : point;
}

}  // namespace skittish
