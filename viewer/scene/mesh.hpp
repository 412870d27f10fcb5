#pragma once

#include <osg/Vec3f>
#include <osg/Vec4f>

#include "figure/land/surface.hpp"

namespace skittish::viewer {

using Vec3 = osg::Vec3f;
using Colour = osg::Vec4f;
using Mesh = figure::land::Triangles<Vec3, Colour>;

using figure::land::direction;
using figure::land::full_turn;
using figure::land::left_of;
using figure::land::mixed;
using figure::land::smoothstep;

inline Vec3 to_osg(glm::vec3 vector) { return {vector.x, vector.y, vector.z}; }
inline Vec3 raised(Vec2 point, float z) { return {point.x, point.y, z}; }
inline Vec2 in_plan(const Vec3& point) { return {point.x(), point.y()}; }
inline Vec3 unit(Vec3 way) {
    way.normalize();
    return way;
}

inline Colour opaque(figure::Colour colour) { return {to_osg(colour), 1}; }
/// From 0xRRGGBB.
inline Colour rgb(std::uint32_t code, float alpha = 1) {
    return {to_osg(figure::land::rgb(code)), alpha};
}
inline Colour faded(Colour colour, float by) {
    colour.a() *= by;
    return colour;
}

inline Mesh to_osg(const figure::land::Surface& surface) {
    Mesh mesh{.corners = surface.corners};
    for (std::size_t i = 0; i < surface.positions.size(); ++i) {
        mesh.vertex(to_osg(surface.positions[i]), to_osg(surface.normals[i]),
                    opaque(surface.colours[i]));
    }
    return mesh;
}

}  // namespace skittish::viewer
