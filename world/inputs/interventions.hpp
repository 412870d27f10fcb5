#pragma once

#include <string>

#include "common/input.hpp"

/// What someone watching can do to a world. Each takes effect between two ticks, and is recorded
/// with its tick, so the run replays exactly.
namespace skittish::intervention {

/// Changes a value, as an <event> does.
Input set(const std::string& path, const std::string& value);

/// Adds an animal that has no brain, frightens, and never catches. It takes the next id. Any
/// species of the scenario will do, and every scenario has "wolf" and "person".
Input place(const std::string& species, Vec2 where);

/// Takes hold of an animal, which then runs straight to `where`, through anything, and stays.
Input drag(AnimalId id, Vec2 where);
/// Gives a dragged animal back to its brain. A scripted one stays where it was taken.
Input release(AnimalId id);
/// Takes a placed animal out of the world: its posture becomes `absent`.
Input remove(AnimalId id);
/// Has an animal call, shout or hold out food, as a keeper does: one of keepers_deed_names.
Input deed(AnimalId id, std::string_view name);

/// Reads the point that the text of a `place` or a `drag` starts with, and leaves the rest.
Vec2 take_point(std::string_view& text);

}  // namespace skittish::intervention
