#include "environment/grass.hpp"

namespace skittish {
namespace {

std::size_t cells_within(float length_m) {
    return static_cast<std::uint32_t>(length_m / Grass::cell_m);
}

/// max(x, 0) with no branch, for whether a cell has been grazed is anyone's guess.
float positive_part(float x) { return 0.5F * (x + std::abs(x)); }

}  // namespace

Grass::Grass(const Box& field)
    : field_(field),
      tile_columns_(cells_within(field.size().x) / tile_side + 1),
      slots_(tile_columns_ * (cells_within(field.size().y) / tile_side + 1)),
      full_at_(tile_cells) {}

Grass::Address Grass::address_of(Vec2 point) const {
    const std::size_t column = cells_within(point.x - field_.low.x);
    const std::size_t row = cells_within(point.y - field_.low.y);
    return {row / tile_side * tile_columns_ + column / tile_side,
            row % tile_side * tile_side + column % tile_side};
}

void Grass::grow(const Sward& sward, double temperature_c, double dt_s) {
    grown_ += std::clamp((temperature_c - 5) / 10, 0.0, 1.0) * dt_s / sward.regrowth_s;
}

std::size_t Grass::place_of(Vec2 point) const {
    const auto [tile, cell] = address_of(point);
    return slots_[tile] * tile_cells + cell;
}

float Grass::standing(const Sward& sward, std::size_t place) const {
    return positive_part(sward.cover - positive_part(static_cast<float>(full_at_[place] - grown_)));
}

float Grass::at(const Sward& sward, Vec2 point) const {
    return field_.contains(point) ? standing(sward, place_of(point)) : 0;
}

void Grass::prefetch(Vec2 point) const {
    if (field_.contains(point)) __builtin_prefetch(&full_at_[place_of(point)]);
}

void Grass::eat(const Sward& sward, Vec2 point, float amount) {
    if (!field_.contains(point)) return;
    const auto [tile, cell] = address_of(point);
    const float taken = std::min(amount, standing(sward, slots_[tile] * tile_cells + cell));
    if (taken <= 0) return;
    if (slots_[tile] == 0) {
        slots_[tile] = static_cast<std::uint32_t>(full_at_.size() / tile_cells);
        full_at_.resize(full_at_.size() + tile_cells);
    }
    double& full_at = full_at_[slots_[tile] * tile_cells + cell];
    full_at = std::max(full_at, grown_) + static_cast<double>(taken);
}

void Grass::save(Checkpoint& checkpoint) const {
    checkpoint.put("grass.grown", std::vector{grown_});
    checkpoint.put("grass.slots", slots_);
    checkpoint.put("grass.full_at", full_at_);
}

void Grass::restore(const Checkpoint& checkpoint) {
    std::vector grown{grown_};
    checkpoint.fill("grass.grown", grown);
    grown_ = grown.front();
    checkpoint.fill("grass.slots", slots_);
    full_at_.resize(checkpoint.get<double>("grass.full_at").size());
    checkpoint.fill("grass.full_at", full_at_);
    if (std::ranges::max(slots_) >= full_at_.size() / tile_cells)
        throw Malformed("the grass is cut short");
}

}  // namespace skittish
