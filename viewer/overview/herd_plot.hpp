#pragma once

#include "viewer/overview/herd_history.hpp"

namespace skittish::viewer {

struct WorldView;

/// Within a panel: the herd's fear and numbers, from the start of the run to the present.
void show_herd_plot(const WorldView& world_view, const HerdHistory& history, float width);

}  // namespace skittish::viewer
