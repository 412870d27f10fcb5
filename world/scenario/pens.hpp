#pragma once

#include "environment/enclosure.hpp"
#include "world/model.hpp"

namespace skittish {

/// The side of the square of ground that each animal has to itself at the start.
float pitch_side_m(const Model& model);

/// The ground on the same side of the fences as a herd's centre.
struct Pen {
    Enclosure ground;
    float needed_m2;  ///< for the herd to stand in

    [[nodiscard]] bool has_room() const { return ground.area_m2() >= needed_m2; }
};

/// Empty if no fence, wall or gate cuts off any of the herd's area, or if a layer says where it
/// starts.
std::optional<Pen> pen_of(const Model& model, const Group& group, Vec2 centre);

/// For Model::fences.
Barriers fences_of(const Landscape& land);

}  // namespace skittish
