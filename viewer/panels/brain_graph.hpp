#pragma once

#include "viewer/scene/mesh.hpp"
#include "world/insight.hpp"

namespace skittish::viewer {

/// The brain in the panel that is being filled: a column a layer, each unit lit by its output and
/// each link by what flows along it.
void show_brain_graph(const Insight& insight, float width);

}  // namespace skittish::viewer
