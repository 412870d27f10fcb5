#pragma once

#include <osg/Geometry>
#include <osg/Group>

#include "figure/mesh.hpp"
#include "figure/skeleton.hpp"
#include "viewer/animals/herd_node.hpp"

/// The OpenGL side of a herd: a few instanced draws, filled afresh for each picture.
namespace skittish::viewer {

/// One mesh drawn many times, each with three vectors of its own for the vertex shader.
class Batch {
  public:
    Batch(osg::Group& parent, const figure::Mesh& mesh);

    void clear();
    void add(const osg::Vec4f& first, const osg::Vec4f& second, const osg::Vec4f& third);
    /// Call after the last `add`. `bounds` holds all that was added.
    void finish(const osg::BoundingBox& bounds);

    [[nodiscard]] std::size_t mesh_triangles() const { return triangles_; }
    [[nodiscard]] std::size_t instances() const { return vectors_[0]->size(); }

  private:
    std::vector<osg::ref_ptr<osg::Geometry>> patches_;
    std::size_t triangles_;
    std::array<osg::ref_ptr<osg::Vec4Array>, 3> vectors_;
};

/// Every animal of one figure. They share a mesh at each detail, and a table of joint transforms.
class InstanceGroup {
  public:
    struct Member {
        figure::Transform placement;
        float scale = 1;
        float brightness = 1;
        float tint = 0;                     ///< toward the colour of fear
        std::optional<std::uint32_t> coat;  ///< as 0xRRGGBB, in place of the figure's colours
    };

    /// `figure` must outlive this.
    InstanceGroup(osg::Group& parent, const figure::Figure& figure);

    void clear();
    void add(const Member& member, figure::Detail detail, const figure::Pose& pose);
    /// At the coarsest detail, in a pose that it shares with all who make the same move.
    void add_distant(const Member& member, figure::Move move);
    void finish(const osg::BoundingBox& bounds);

    [[nodiscard]] const Batch& batch(figure::Detail detail) const {
        return batches_[index(detail)];
    }
    /// How far the figure at rest extends from the middle of its feet, along each axis.
    [[nodiscard]] glm::vec3 extent() const { return extent_; }

  private:
    void add_pose(const figure::Pose& pose);
    void add_member(const Member& member, figure::Detail detail, std::size_t first_joint);

    const figure::Figure* figure_;
    glm::vec3 extent_{};
    /// A rotation and a translation for each joint of each pose, the shared ones first.
    osg::ref_ptr<osg::Vec4Array> joints_ = new osg::Vec4Array;
    std::vector<Batch> batches_;
};

/// Soft dark ellipses that lie on the ground.
class Shadows {
  public:
    explicit Shadows(osg::Group& parent);

    void clear() { batch_.clear(); }
    /// `half_size` is along the heading and across it; the body that casts it is `height_m` up.
    void add(glm::vec3 ground, Vec2 slope, float heading, Vec2 half_size, float height_m);
    void finish(const osg::BoundingBox& bounds) { batch_.finish(bounds); }

  private:
    Batch batch_;
};

/// Sets the light and the haze for every InstanceGroup and shadow under `root`.
void light_herd(osg::Node& root, const HerdView& view);

}  // namespace skittish::viewer
