#pragma once

#include "viewer/camera/shot.hpp"
#include "viewer/choices.hpp"

/// The words on a picture, which a screenshot or a video has as well as a window.
namespace skittish::viewer {

struct Sight;

/// The scenario, the time, and what each species is doing. Returns where it lies.
Box show_headline(const Sight& sight);
/// What the overlays' colours mean, in a row whose lower left is at `corner`. Returns where it
/// lies.
Box show_legends(const Sight& sight, const Choices& choices, Vec2 corner, float most_width);
/// Names the predators, and the animal that is being inspected.
void show_name_tags(const Sight& sight, const Shot& shot, const Choices& choices);
void show_banner(std::string_view message);

}  // namespace skittish::viewer
