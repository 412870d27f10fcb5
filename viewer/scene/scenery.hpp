#pragma once

#include <osg/ref_ptr>

#include "viewer/scene/ground.hpp"
#include "world/model.hpp"

namespace osg {
class Group;
}

namespace skittish::viewer {

/// The user's own models, each in its place. Throws InputError if one cannot be read.
osg::ref_ptr<osg::Group> load_scenery(const Model& scenario, const Ground& ground);

}  // namespace skittish::viewer
