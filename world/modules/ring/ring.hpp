#pragma once

#include "common/maths/vec.hpp"

namespace skittish {

/// The circle that the chasing game of Bian and Liu is run on. It is in Model::modules.
struct Ring {
    Vec2 centre;
    float radius_m = 5;
    float limit_s = 60;
};

}  // namespace skittish
