#pragma once

#include <optional>
#include <osg/Matrixd>

#include "viewer/scene/ground.hpp"

namespace skittish::viewer {

/// Of a picture, in pixels.
struct Size {
    int width = 1280;
    int height = 720;
};

/// What one eye sees. Pixels count from the top left.
struct Shot {
    Vec3 eye;
    Vec3 forward;
    float focus_m = 1;       ///< how far away the subject is
    float fov_degrees = 40;  ///< from top to bottom
    float far_m = 1;
    Size size;
    float shift = 0;  ///< of the picture to the left, as a tangent

    [[nodiscard]] osg::Matrixd view() const;
    [[nodiscard]] osg::Matrixd projection() const;
    [[nodiscard]] float pixel_radians() const;
    [[nodiscard]] Vec3 subject() const { return eye + forward * focus_m; }

    [[nodiscard]] Ray ray_through(Vec2 pixel) const;
    /// Nothing for a point behind the eye.
    [[nodiscard]] std::optional<Vec2> pixel_of(const Vec3& point) const;

    /// The left (-1) or right (1) half of a stereo pair. The eyes look parallel and their pictures
    /// are shifted to meet at the subject, because turning them in would add vertical parallax.
    [[nodiscard]] Shot half(float side) const;
};

}  // namespace skittish::viewer
