#include "viewer/camera/shot.hpp"

namespace skittish::viewer {
namespace {

Vec3 right_of(const Vec3& forward) { return unit(forward ^ Vec3(0, 0, 1)); }

Vec2 middle_of(Size size) {
    return Vec2{static_cast<float>(size.width), static_cast<float>(size.height)} * 0.5F;
}

}  // namespace

osg::Matrixd Shot::view() const {
    const osg::Vec3d from = eye;
    return osg::Matrixd::lookAt(from, from + forward, osg::Vec3d(0, 0, 1));
}

osg::Matrixd Shot::projection() const {
    const float near_m = std::max(0.03F * focus_m, 0.1F);
    const Vec2 half = middle_of(size) * (pixel_radians() * near_m);
    const float middle = shift * near_m;
    return osg::Matrixd::frustum(middle - half.x, middle + half.x, -half.y, half.y, near_m, far_m);
}

float Shot::pixel_radians() const {
    return std::tan(osg::DegreesToRadians(fov_degrees / 2)) / middle_of(size).y;
}

Ray Shot::ray_through(Vec2 pixel) const {
    const Vec2 tangent = (pixel - middle_of(size)) * pixel_radians();
    const Vec3 right = right_of(forward);
    return {eye, unit(forward + right * (tangent.x + shift) + (forward ^ right) * tangent.y)};
}

std::optional<Vec2> Shot::pixel_of(const Vec3& point) const {
    const Vec3 world_view = point - eye;
    const float depth_m = world_view * forward;
    if (depth_m < 0.01F) return std::nullopt;
    const Vec3 right = right_of(forward);
    const Vec2 tangent{world_view * right / depth_m - shift,
                       world_view * (forward ^ right) / depth_m};
    return middle_of(size) + tangent * (1 / pixel_radians());
}

Shot Shot::half(float side) const {
    // The photographer's rule: eyes a thirtieth of the subject's distance apart.
    constexpr float offset_per_m = 1.0F / 60;
    Shot shot = *this;
    shot.size.width /= 2;
    shot.eye += right_of(forward) * (side * offset_per_m * focus_m);
    shot.shift = -side * offset_per_m;
    return shot;
}

}  // namespace skittish::viewer
