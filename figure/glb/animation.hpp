#pragma once

#include <functional>
#include <string>

#include "common/recording/recording.hpp"
#include "figure/figure_set.hpp"
#include "figure/glb/curve.hpp"
#include "world/model.hpp"

/// A recording as binary glTF.
namespace skittish::figure::glb {

/// glTF has y up and north along -z.
constexpr glm::vec3 to_gltf(glm::vec3 point) { return {point.x, point.z, -point.y}; }

/// How one node moves in its parent's frame, in glTF's axes.
struct Motion {
    Curve translation{0.002F};
    Curve rotation{0.002F};  ///< a quaternion, so about a quarter of a degree

    void add(float time_s, const Transform& transform);
};

/// All that one animal does.
struct AnimalAnimation {
    std::string name;
    std::size_t species = 0;
    Motion placement;
    std::vector<Curve::Key> scale;  ///< in steps; 0 while it is out of the world
    std::vector<Motion> joints;
};

/// Throws InputError if the recording would make too large a file. It takes a fraction of a second.
void check_size(Recording& recording, const Model& scenario, const FigureSet& figure_set);

/// Animates every animal of the recording, by id, calling `reached` at each frame.
std::vector<AnimalAnimation> animate(Recording& recording, const Model& scenario,
                                     const FigureSet& figure_set,
                                     const std::function<void(Tick)>& reached);

}  // namespace skittish::figure::glb
