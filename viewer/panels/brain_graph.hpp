#pragma once

#include "viewer/scene/mesh.hpp"
#include "world/insight.hpp"

namespace skittish::viewer {

/// The brain in the panel that is being filled: a column a layer, each unit lit by its output and
/// each link by what flows along it.
void show_brain_graph(const Insight& insight, float width);
/// A unit's plain words and value, and the name by which a brain's author knows it.
void show_unit_tooltip(const Insight& insight, std::size_t unit);

}  // namespace skittish::viewer
