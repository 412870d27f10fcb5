#include "environment/maps/area.hpp"

namespace skittish {
namespace {

/// Positive if `point` is on the edge's left. The products of floats are exact in doubles.
double leftness(const Edge& edge, Vec2 point) {
    const auto difference = [](float a, float b) { return double{a} - double{b}; };
    return difference(edge.to.x, edge.from.x) * difference(point.y, edge.from.y) -
           difference(edge.to.y, edge.from.y) * difference(point.x, edge.from.x);
}

/// The grid is finer for more edges, unless they are so long that its lists would outgrow them.
std::size_t grid_side(std::span<const Edge> edges, Vec2 size_m) {
    double crossings = 0;
    for (const auto& [from, to] : edges)
        crossings += std::abs(to.x - from.x) / size_m.x + std::abs(to.y - from.y) / size_m.y;
    const double wanted =
        std::clamp(8 * std::sqrt(static_cast<double>(edges.size())), 64.0, 1024.0);
    return static_cast<std::size_t>(std::min(wanted, 4e6 / (crossings + 1))) + 1;
}

}  // namespace

std::vector<Edge> edges_of(std::span<const std::vector<Vec2>> lines) {
    std::vector<Edge> edges;
    for (const std::vector<Vec2>& line : lines) {
        for (std::size_t i = 1; i < line.size(); ++i) edges.push_back({line[i - 1], line[i]});
    }
    return edges;
}

Area::Area(std::vector<Edge> edges) : edges_(std::move(edges)) {
    if (!edges_.empty()) bounds_ = Box::around(edges_.front().from);
    for (const Edge& edge : edges_) bounds_ = bounds_.joined(Box::around(edge.from, edge.to));
    const Vec2 size_m = bounds_.size() + Vec2{1, 1};
    side_ = grid_side(edges_, size_m);
    cell_m_ = size_m * (1 / static_cast<float>(side_));
    cells_per_m_ = {1 / cell_m_.x, 1 / cell_m_.y};
    cells_.resize(side_ * side_);
    edges_by_row_.resize(side_);
    for (std::uint32_t edge = 0; edge < edges_.size(); ++edge) add_to_grid(edge);

    for (std::uint32_t cell = 0; cell < cells_.size(); ++cell) {
        if (cells_[cell] != Cell::crossed) {
            const bool as_before = cell % side_ > 0 && cells_[cell - 1] != Cell::crossed;
            const bool inside = as_before ? cells_[cell - 1] == Cell::inside
                                          : is_wound_round(point_in(cell, {0.5F, 0.5F}));
            cells_[cell] = inside ? Cell::inside : Cell::outside;
        }
        if (cells_[cell] != Cell::outside) cells_in_use_.push_back(cell);
    }
}

void Area::add_to_grid(std::uint32_t edge) {
    constexpr float rounding_m = 0.01F;
    const auto [from, to] = edges_[edge];
    const Box box = Box::around(from, to).grown(rounding_m);
    for (std::size_t row = row_at(box.low.y); row <= row_at(box.high.y); ++row) {
        edges_by_row_[row].push_back(edge);
        const auto x_at = [&, start = from, end = to](float y, float otherwise) {
            if (start.y == end.y) return otherwise;
            const float share = std::clamp((y - start.y) / (end.y - start.y), 0.0F, 1.0F);
            return start.x + (end.x - start.x) * share;
        };
        const float south_m = point_in(row * side_, {}).y;
        const auto [west_m, east_m] = std::minmax(
            {x_at(south_m - rounding_m, from.x), x_at(south_m + cell_m_.y + rounding_m, to.x)});
        for (std::size_t column = column_at(west_m - rounding_m);
             column <= column_at(east_m + rounding_m); ++column)
            cells_[row * side_ + column] = Cell::crossed;
    }
}

std::size_t Area::column_at(float x) const {
    return std::min(static_cast<std::size_t>(std::max(x - bounds_.low.x, 0.0F) * cells_per_m_.x),
                    side_ - 1);
}

std::size_t Area::row_at(float y) const {
    return std::min(static_cast<std::size_t>(std::max(y - bounds_.low.y, 0.0F) * cells_per_m_.y),
                    side_ - 1);
}

Vec2 Area::point_in(std::size_t cell, Vec2 shares) const {
    const std::size_t row = cell / side_;
    return bounds_.low + Vec2{(static_cast<float>(cell % side_) + shares.x) * cell_m_.x,
                              (static_cast<float>(row) + shares.y) * cell_m_.y};
}

// Counts the edges that cross the line going east from the point, up as 1 and down as -1.
bool Area::is_wound_round(Vec2 point) const {
    int winding = 0;
    for (const std::uint32_t number : edges_by_row_[row_at(point.y)]) {
        const Edge& edge = edges_[number];
        const bool rises = edge.to.y > point.y;
        if (rises == (edge.from.y > point.y) || rises != (leftness(edge, point) > 0)) continue;
        winding += rises ? 1 : -1;
    }
    return winding > 0;
}

bool Area::contains(Vec2 point) const {
    if (!bounds_.contains(point)) return false;
    const Cell cell = cells_[row_at(point.y) * side_ + column_at(point.x)];
    return cell == Cell::crossed ? is_wound_round(point) : cell == Cell::inside;
}

double Area::size_m2() const {
    double twice_m2 = 0;
    for (const Edge& edge : edges_) twice_m2 += leftness(edge, bounds_.low);
    return twice_m2 / 2;
}

Vec2 Area::candidate(const std::array<float, 4>& chance) const {
    if (cells_in_use_.empty()) return bounds_.low;
    const auto pick =
        static_cast<std::size_t>(double{chance[2]} * static_cast<double>(cells_in_use_.size()));
    return point_in(cells_in_use_[pick], {chance[0], chance[1]});
}

}  // namespace skittish
