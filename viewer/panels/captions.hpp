#pragma once

#include "viewer/camera/shot.hpp"
#include "viewer/view_settings.hpp"

/// The words on a picture, which a screenshot or a video has as well as a window.
namespace skittish::viewer {

struct WorldView;

/// The scenario, the time, and what each species is doing. Returns where it lies.
Box show_headline(const WorldView& world_view);
/// What the overlays' colours mean, in a row whose lower left is at `corner`. Returns where it
/// lies.
Box show_legends(const WorldView& world_view, const ViewSettings& view_settings, Vec2 corner,
                 float most_width);
/// Names the predators, and the animal that is being inspected.
void show_name_tags(const WorldView& world_view, const Shot& shot,
                    const ViewSettings& view_settings);
/// Returns where it lies.
Box show_banner(std::string_view message);

}  // namespace skittish::viewer
