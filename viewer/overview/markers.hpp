#pragma once

#include <span>
#include <string>
#include <vector>

#include "common/vocabulary.hpp"
#include "viewer/camera/shot.hpp"

namespace skittish::viewer {

struct WorldView;

/// Stands at the edge of the picture for a predator that is out of sight.
struct Marker {
    AnimalId animal;
    Box box;   ///< in pixels
    Vec2 way;  ///< a unit vector on the screen, toward the predator
    std::string words;
};

/// Marks the few nearest predators that are outside the picture or behind one of the `panels`, and
/// keeps clear of those panels. Returns the markers that it drew.
std::vector<Marker> show_markers(const WorldView& world_view, const Shot& shot,
                                 std::span<const Box> panels);

/// A ring where a dragged predator is going, since in a paused world nothing else shows it.
void show_destination(const WorldView& world_view, const Shot& shot, Vec2 place);

}  // namespace skittish::viewer
