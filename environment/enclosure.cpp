#include "environment/enclosure.hpp"

#include <array>

namespace skittish {
namespace {

/// The flood keeps this far from the fences, and so does not leak through the way into a pen.
constexpr float flood_margin_m = 2;

Vec2 with_flood_margin(Vec2 half_m) { return half_m + Vec2{1, 1} * (flood_margin_m + 1); }

float grid_step_m(Vec2 half_m, std::size_t points) {
    const float area_m2 = 4 * half_m.x * half_m.y;
    return std::max(0.5F, std::sqrt(area_m2 / static_cast<float>(points)));
}

}  // namespace

std::optional<Enclosure> Enclosure::round(Vec2 centre, Vec2 half_m, std::size_t points,
                                          const Barriers& fences) {
    half_m = with_flood_margin(half_m);
    if (fences.all().empty() || !fences.extent().meets({centre - half_m, centre + half_m}))
        return std::nullopt;
    Enclosure enclosure(centre, half_m, points, fences);
    enclosure.flood();
    if (!enclosure.measure()) return std::nullopt;
    return enclosure;
}

Enclosure::Enclosure(Vec2 centre, Vec2 half_m, std::size_t points, const Barriers& fences)
    : fences_(&fences),
      centre_(fences.bounds().nearest(centre)),
      step_m_(grid_step_m(half_m, points)),
      west_(-floor_to_int(std::min(half_m.x, centre_.x - fences.bounds().low.x) / step_m_)),
      south_(-floor_to_int(std::min(half_m.y, centre_.y - fences.bounds().low.y) / step_m_)),
      east_(floor_to_int(std::min(half_m.x, fences.bounds().high.x - centre_.x) / step_m_)),
      north_(floor_to_int(std::min(half_m.y, fences.bounds().high.y - centre_.y) / step_m_)),
      reach_(floor_to_int(flood_margin_m / step_m_) + 2),
      bounds_(Box::around(centre_)) {
    for (int row = south_; row <= north_; ++row) {
        for (int column = west_; column <= east_; ++column) {
            const bool clear = fences.touched(place_of(column, row), flood_margin_m) == nullptr;
            points_.push_back(clear ? Point::outside : Point::by_a_fence);
        }
    }
}

Vec2 Enclosure::place_of(int column, int row) const {
    return centre_ + Vec2{static_cast<float>(column), static_cast<float>(row)} * step_m_;
}

bool Enclosure::has_point(int column, int row) const {
    return column >= west_ && column <= east_ && row >= south_ && row <= north_;
}

std::size_t Enclosure::index_at(int column, int row) const {
    const int index = (row - south_) * (east_ - west_ + 1) + column - west_;
    return static_cast<std::size_t>(index);
}

bool Enclosure::is_parted(Vec2 from, Vec2 to) const {
    return fences_->in_the_way(from, to, 0) != nullptr;
}

void Enclosure::flood() {
    constexpr std::array<std::pair<int, int>, 4> steps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
    std::vector<std::pair<int, int>> front{{0, 0}};
    points_[index_at(0, 0)] = Point::inside;
    while (!front.empty()) {
        const auto [column, row] = front.back();
        front.pop_back();
        for (const auto& [east, north] : steps) {
            if (!has_point(column + east, row + north)) continue;
            Point& next = points_[index_at(column + east, row + north)];
            const Vec2 from = place_of(column, row);
            const Vec2 to = place_of(column + east, row + north);
            if (next == Point::inside || fences_->in_the_way(from, to, flood_margin_m) != nullptr)
                continue;
            next = Point::inside;
            front.emplace_back(column + east, row + north);
        }
    }
}

bool Enclosure::measure() {
    std::size_t held = 0;
    for (int row = south_; row <= north_; ++row) {
        for (int column = west_; column <= east_; ++column) {
            const Vec2 place = place_of(column, row);
            if (!contains(place)) continue;
            ++held;
            bounds_ = bounds_.joined(Box::around(place).grown(step_m_));
            // The ground goes on beyond the edge of the survey.
            if (column == west_) bounds_.low.x = fences_->bounds().low.x;
            if (column == east_) bounds_.high.x = fences_->bounds().high.x;
            if (row == south_) bounds_.low.y = fences_->bounds().low.y;
            if (row == north_) bounds_.high.y = fences_->bounds().high.y;
        }
    }
    bounds_ = {fences_->bounds().nearest(bounds_.low), fences_->bounds().nearest(bounds_.high)};
    area_m2_ = static_cast<float>(held) * square(step_m_);
    return held < points_.size();
}

// A place by a fence goes with the nearest point that is clear of the fences and on its side.
bool Enclosure::contains(Vec2 place) const {
    const Vec2 steps = (place - centre_) * (1 / step_m_);
    const int own_column = std::clamp(floor_to_int(steps.x + 0.5F), west_, east_);
    const int own_row = std::clamp(floor_to_int(steps.y + 0.5F), south_, north_);
    const Point own = points_[index_at(own_column, own_row)];
    if (own != Point::by_a_fence && !is_parted(place_of(own_column, own_row), place))
        return own == Point::inside;

    float nearest_m2 = HUGE_VALF;
    Point nearest = Point::outside;
    for (int row = own_row - reach_; row <= own_row + reach_; ++row) {
        for (int column = own_column - reach_; column <= own_column + reach_; ++column) {
            if (!has_point(column, row) || points_[index_at(column, row)] == Point::by_a_fence)
                continue;
            const float away_m2 = length_squared(place_of(column, row) - place);
            if (away_m2 >= nearest_m2 || is_parted(place_of(column, row), place)) continue;
            nearest_m2 = away_m2;
            nearest = points_[index_at(column, row)];
        }
    }
    return nearest == Point::inside;
}

}  // namespace skittish
