#pragma once

#include <optional>

#include "viewer/camera/shot.hpp"

namespace skittish::viewer {

struct WorldView;

/// Within a panel: the whole field with north up, its animals, and which way the camera looks. The
/// map fits a square of `side` pixels. Returns the place that the user is pressing on, if any.
std::optional<Vec2> show_field_map(const WorldView& world_view, const Shot& shot, float side);

}  // namespace skittish::viewer
