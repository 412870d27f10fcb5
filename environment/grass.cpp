#include "environment/grass.hpp"

namespace skittish {
namespace {

std::size_t cells_within(float length_m) {
    return static_cast<std::size_t>(length_m / Grass::cell_m);
}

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

float Grass::at(const Sward& sward, Vec2 point) const {
    if (!field_.contains(point)) return 0;
    const auto [tile, cell] = address_of(point);
    const double missing = std::max(full_at_[slots_[tile] * tile_cells + cell] - grown_, 0.0);
    return std::max(sward.cover - static_cast<float>(missing), 0.0F);
}

bool Grass::eat(const Sward& sward, Vec2 point, float amount) {
    const float standing = at(sward, point);
    if (standing <= 0 || standing < amount) return false;
    const auto [tile, cell] = address_of(point);
    if (slots_[tile] == 0) {
        slots_[tile] = static_cast<std::uint32_t>(full_at_.size() / tile_cells);
        full_at_.resize(full_at_.size() + tile_cells);
    }
    double& full_at = full_at_[slots_[tile] * tile_cells + cell];
    full_at = std::max(full_at, grown_) + static_cast<double>(amount);
    return true;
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
    full_at_ = checkpoint.get<double>("grass.full_at");
    if (std::ranges::max(slots_) >= full_at_.size() / tile_cells)
        throw Malformed("the grass is cut short");
}

}  // namespace skittish
