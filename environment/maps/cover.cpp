#include "environment/maps/cover.hpp"

namespace skittish {

void Cover::add(std::shared_ptr<const Area> area, const Vegetation& vegetation) {
    layers_.insert(layers_.begin(), {std::move(area), vegetation});
    has_woods_ = has_woods_ || vegetation.is_wood();
}

void Cover::add(std::shared_ptr<const Raster> worths) {
    layers_.insert(layers_.begin(), {.worths = std::move(worths)});
}

Cover::Vegetation Cover::at(Vec2 point) const {
    Vegetation found = rest_;
    const Raster* worths = nullptr;
    for (const Layer& layer : layers_) {
        if (worths == nullptr) worths = layer.worths.get();
        if (!layer.area || !layer.area->contains(point)) continue;
        found = layer.vegetation;
        break;
    }
    if (worths != nullptr) found.worth = worths->values[worths->cell_under(point)];
    return found;
}

bool Cover::hides(Vec2 eye, Vec2 place) const {
    constexpr int most_steps = 200;
    if (!has_woods_) return false;
    const float distance_m = length(place - eye);
    if (distance_m > at(place).sight_m) return true;
    const int steps = std::min(floor_to_int(distance_m) + 1, most_steps);
    const float share = 1 / static_cast<float>(steps);
    float lost = 0;
    for (int step = 0; step < steps && lost <= 1; ++step) {
        const Vec2 middle = eye + (place - eye) * ((static_cast<float>(step) + 0.5F) * share);
        lost += distance_m * share / at(middle).sight_m;
    }
    return lost > 1;
}

}  // namespace skittish
