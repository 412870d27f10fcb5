#pragma once

#include <optional>

#include "common/maths/vec.hpp"

namespace skittish::viewer {

struct WorldView;

/// What an orbit is to keep in the picture.
struct Subject {
    Box plan;
    float top_m = 0;     ///< above the ground
    bool aloft = false;  ///< nearly all of it is in the air
    bool whole = false;  ///< it has shapes, which mean nothing in part
};

/// Nothing once the most numerous species has died out. Of a herd that has split, this is the
/// largest part.
std::optional<Subject> subject_of(const WorldView& world_view);

}  // namespace skittish::viewer
