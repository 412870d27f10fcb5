#include "environment/buoys.hpp"

#include <utility>

namespace skittish {

/// Looks round from one place. A barrier that is found to hide one buoy usually hides many, so
/// whole branches of the tree are passed over once they lie in its shadow.
class Buoys::Lookout {
  public:
    Lookout(const Buoys& buoys, Vec2 eye, const Barriers& barriers, float margin_m,
            std::vector<Barrier> screens)
        : buoys_(&buoys),
          eye_(eye),
          barriers_(&barriers),
          margin_m_(margin_m),
          screens_(std::move(screens)) {}

    /// The nearest buoy in sight, anticlockwise from the direction `right` up to `left`.
    std::uint32_t nearest_between(Vec2 right, Vec2 left) {
        right_ = right;
        left_ = left;
        nearest_ = none;
        nearest_m2_ = std::numeric_limits<float>::infinity();
        if (buoys_->size() > 0) search({1, 0, buoys_->size()});
        return nearest_;
    }

  private:
    [[nodiscard]] float distance_m2(const Node& node) const {
        return length_squared(buoys_->boxes_[node.number].nearest(eye_) - eye_);
    }

    [[nodiscard]] bool may_be_in_sight(const Box& box) const {
        // The farthest that the box reaches along a direction.
        const auto reach_m = [&](Vec2 way) {
            const Vec2 corner{way.x > 0 ? box.high.x : box.low.x,
                              way.y > 0 ? box.high.y : box.low.y};
            return dot(corner - eye_, way);
        };
        if (reach_m({-right_.y, right_.x}) < 0 || reach_m({left_.y, -left_.x}) <= 0) return false;
        if (box.contains(eye_)) return true;
        const std::array corners{box.low, box.high, Vec2{box.low.x, box.high.y},
                                 Vec2{box.high.x, box.low.y}};
        return std::ranges::none_of(screens_, [&](const Barrier& screen) {
            return std::ranges::all_of(
                corners, [&](Vec2 corner) { return screen.stops(eye_, corner, margin_m_); });
        });
    }

    void consider(std::uint32_t buoy) {
        const Vec2 place = buoys_->places_[buoy];
        const Vec2 offset = place - eye_;
        if (cross(right_, offset) < 0 || cross(offset, left_) <= 0 ||
            length_squared(offset) >= nearest_m2_)
            return;
        const auto hides = [&](const Barrier& screen) {
            return screen.stops(eye_, place, margin_m_);
        };
        if (std::ranges::any_of(screens_, hides)) return;
        if (const Barrier* screen = barriers_->in_the_way(eye_, place, margin_m_)) {
            screens_.push_back(*screen);
            return;
        }
        nearest_ = buoy;
        nearest_m2_ = length_squared(offset);
    }

    // NOLINTNEXTLINE(misc-no-recursion): each call halves the buoys
    void search(const Node& node) {
        if (distance_m2(node) >= nearest_m2_ || !may_be_in_sight(buoys_->boxes_[node.number]))
            return;
        if (node.is_leaf()) {
            for (std::uint32_t buoy = node.begin; buoy < node.end; ++buoy) consider(buoy);
            return;
        }
        Node nearer = node.first_half();
        Node farther = node.second_half();
        if (distance_m2(farther) < distance_m2(nearer)) std::swap(nearer, farther);
        search(nearer);
        search(farther);
    }

    const Buoys* buoys_;
    Vec2 eye_;
    const Barriers* barriers_;
    float margin_m_;
    std::vector<Barrier> screens_;  ///< the barriers that have been found to hide something
    Vec2 right_;
    Vec2 left_;
    std::uint32_t nearest_ = none;
    float nearest_m2_ = 0;
};

Buoys::Buoys(std::vector<Vec2> places) : places_(std::move(places)) {
    if (!places_.empty()) arrange({1, 0, size()});
}

// The order is total, so that every standard library builds the same tree.
// NOLINTNEXTLINE(misc-no-recursion): each call halves the buoys
void Buoys::arrange(const Node& node) {
    const std::span own = std::span(places_).subspan(node.begin, node.end - node.begin);
    Box box = Box::around(own.front());
    for (const Vec2 place : own) box = box.joined(Box::around(place));
    boxes_.resize(std::max<std::size_t>(boxes_.size(), node.number + 1));
    boxes_[node.number] = box;

    const auto along_longer_side = [wide = box.size().x > box.size().y](Vec2 place) {
        return wide ? std::pair(place.x, place.y) : std::pair(place.y, place.x);
    };
    if (node.is_leaf()) {
        std::ranges::sort(own, {}, along_longer_side);
        return;
    }
    std::ranges::nth_element(own, own.begin() + (node.middle() - node.begin), {},
                             along_longer_side);
    arrange(node.first_half());
    arrange(node.second_half());
}

Buoys::Links Buoys::links_from(Vec2 place, const Barriers& barriers, float margin_m,
                               std::vector<Barrier> also) const {
    static constexpr std::array<Vec2, sectors> edges{
        {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};
    Lookout lookout(*this, place, barriers, margin_m, std::move(also));
    Links links{};
    for (std::size_t sector = 0; sector < sectors; ++sector)
        links.at(sector) =
            lookout.nearest_between(edges.at(sector), edges.at((sector + 1) % sectors));
    return links;
}

}  // namespace skittish
