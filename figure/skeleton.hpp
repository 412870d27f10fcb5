#pragma once

#include <glm/gtc/quaternion.hpp>

#include <vector>

#include "figure/figure.hpp"

/// From key frames to where each joint is.
namespace skittish::figure {

/// A rotation, then a translation.
struct Transform {
    glm::quat rotation{1, 0, 0, 0};
    glm::vec3 translation{};

    glm::vec3 operator*(glm::vec3 point) const { return rotation * point + translation; }
    Transform operator*(const Transform& inner) const {
        return {rotation * inner.rotation, *this * inner.translation};
    }
};

/// Every joint's channels: how far it is from rest.
using JointOffsets = std::vector<std::array<float, channel_names.size()>>;

struct Pose {
    std::vector<Transform> local;   ///< each joint in its parent's frame
    std::vector<Transform> global;  ///< and in the figure's

    /// What takes a point of the figure at rest, fixed to `joint`, to where it is now.
    [[nodiscard]] Transform skin(const Figure& figure, JointIndex joint) const {
        return global[joint] * Transform{.translation = -figure.joints[joint].at};
    }
};

/// A curve through `keys` that never overshoots one. If it loops, it joins its own start.
Track make_track(JointIndex joint, Channel channel, std::vector<Key> keys, bool loops);
float value_at(const Track& track, float phase);

/// For a figure with no fall of its own: it keels over on to its right side.
Clip plain_fall(const Figure& figure);

/// Adds `weight` times the clip at `phase`.
void add_clip(const Clip& clip, float phase, float weight, JointOffsets& bends);

/// Forward kinematics. `base` moves the whole figure.
Pose pose_of(const Figure& figure, const JointOffsets& bends, const Transform& base = {});
/// The pose of one clip alone.
Pose pose_of(const Figure& figure, Move move, float phase);

/// Inverse kinematics: bends `leg` so that its foot has the transform `foot`, or, for a `weight`
/// below 1, part of the way from how it is bent now.
void reach(const Figure& figure, const Leg& leg, const Transform& foot, float weight, Pose& pose);

}  // namespace skittish::figure
