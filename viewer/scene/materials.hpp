#pragma once

#include <cstdint>
#include <osg/ref_ptr>

namespace osg {
class StateSet;
}

namespace skittish::viewer {

/// In the order that they are drawn. What lies on the ground comes before what stands on it, so it
/// can be drawn a little toward the eye, clear of the ground, and still hide nobody's feet.
enum class Material : std::uint8_t { ground, water, tufts, shade, scent, marks, solid, sky, mist };

osg::ref_ptr<osg::StateSet> state_of(Material material);

}  // namespace skittish::viewer
