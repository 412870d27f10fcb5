#include "figure/skeleton.hpp"

#include <algorithm>
#include <cmath>

namespace skittish::figure {
namespace {

/// A leg is never quite straight, since there the knee's angle changes without bound.
constexpr float straightest = 0.995F;
/// A shoulder blade slides over the ribs. This share of the leg's length stands for that.
constexpr float hip_give = 0.3F;

float gradient(const Key& from, const Key& to) {
    return (to.value - from.value) / (to.phase - from.phase);
}

/// The least rotation that turns the direction of `from` into that of `to`.
glm::quat arc(glm::vec3 from, glm::vec3 to) {
    const float sizes = std::sqrt(glm::dot(from, from) * glm::dot(to, to));
    return glm::normalize(glm::quat(sizes + glm::dot(from, to), glm::cross(from, to)));
}

Transform mix(const Transform& from, const Transform& to, float share) {
    if (share >= 1) return to;
    return {glm::slerp(from.rotation, to.rotation, share),
            glm::mix(from.translation, to.translation, share)};
}

/// The pitch at the knee that makes `upper` + `lower` as long as `span`, by the law of cosines.
/// The knee keeps to the side that it is on at rest.
float knee_pitch(glm::vec3 upper, glm::vec3 lower, float span) {
    const float at_rest =
        std::atan2(upper.z * lower.x - upper.x * lower.z, upper.x * lower.x + upper.z * lower.z);
    const float sideways = upper.y + lower.y;
    const float a = std::hypot(upper.x, upper.z);
    const float b = std::hypot(lower.x, lower.z);
    const float cosine = (span * span - sideways * sideways - a * a - b * b) / (2 * a * b);
    return std::copysign(std::acos(std::clamp(cosine, -1.0F, 1.0F)), at_rest) - at_rest;
}

}  // namespace

Track make_track(JointIndex joint, Channel channel, std::vector<Key> keys, bool loops) {
    const Key first = keys.front();
    const Key last = keys.back();
    keys.insert(keys.begin(), loops ? Key{last.phase - 1, last.value} : Key{-1, first.value});
    keys.push_back(loops ? Key{first.phase + 1, first.value} : Key{2, last.value});
    // The harmonic mean of the two gradients, and level at a peak, keeps each span monotone.
    for (std::size_t i = 1; i + 1 < keys.size(); ++i) {
        const float in = gradient(keys[i - 1], keys[i]);
        const float out = gradient(keys[i], keys[i + 1]);
        keys[i].slope = in * out > 0 ? 2 * in * out / (in + out) : 0;
    }
    if (loops) {
        keys.front().slope = keys[keys.size() - 2].slope;
        keys.back().slope = keys[1].slope;
    }
    return {joint, channel, std::move(keys)};
}

float value_at(const Track& track, float phase) {
    const auto next = std::ranges::upper_bound(track.keys.begin() + 1, track.keys.end() - 1, phase,
                                               {}, &Key::phase);
    const Key& from = *(next - 1);
    const Key& to = *next;
    const float span = to.phase - from.phase;
    const float t = (phase - from.phase) / span;
    const float rise = to.value - from.value;
    if (track.linear) return from.value + t * rise;
    // A cubic Hermite spline.
    return from.value + t * t * (3 - 2 * t) * rise +
           span * t * (1 - t) * ((1 - t) * from.slope - t * to.slope);
}

Clip plain_fall(const Figure& figure) {
    const float drop_m = 0.2F * figure.height_m - figure.joints.front().at.z;
    return {.tracks = {make_track(0, Channel::roll, {{0, 0}, {1, glm::half_pi<float>()}}, false),
                       make_track(0, Channel::z, {{0, 0}, {1, drop_m}}, false)},
            .seconds = 0.8F,
            .planted = false};
}

void add_clip(const Clip& clip, float phase, float weight, JointOffsets& bends) {
    if (weight == 0) return;
    for (const Track& track : clip.tracks)
        bends[track.joint].at(index(track.channel)) += weight * value_at(track, phase);
}

Pose pose_of(const Figure& figure, const JointOffsets& bends, const Transform& base) {
    Pose pose;
    pose.local.reserve(figure.joints.size());
    pose.global.reserve(figure.joints.size());
    for (std::size_t j = 0; j < figure.joints.size(); ++j) {
        const Joint& joint = figure.joints[j];
        const auto [roll, pitch, yaw, x, y, z] = bends[j];
        Transform local{.translation = joint.at + glm::vec3(x, y, z)};
        if (roll != 0 || pitch != 0 || yaw != 0) local.rotation = glm::quat({roll, pitch, yaw});
        if (j == 0) {
            local = base * local;
        } else {
            local.translation -= figure.joints[joint.parent].at;
        }
        pose.local.push_back(local);
        pose.global.push_back(j == 0 ? local : pose.global[joint.parent] * local);
    }
    return pose;
}

Pose pose_of(const Figure& figure, Move move, float phase) {
    JointOffsets bends(figure.joints.size());
    add_clip(figure.clip(move), phase, 1, bends);
    return pose_of(figure, bends);
}

void reach(const Figure& figure, const Leg& leg, const Transform& foot, float weight, Pose& pose) {
    const Transform& trunk = pose.global[figure.joints[leg.hip].parent];
    const glm::vec3 upper = figure.joints[leg.knee].at - figure.joints[leg.hip].at;
    const glm::vec3 lower = figure.joints[leg.ankle].at - figure.joints[leg.knee].at;
    const float longest = std::max(straightest * (glm::length(upper) + glm::length(lower)),
                                   glm::length(upper + lower));

    Transform hip = pose.local[leg.hip];
    const glm::vec3 to_foot =
        glm::conjugate(trunk.rotation) * (foot.translation - trunk.translation) - hip.translation;
    const float distance = glm::length(to_foot);
    if (distance > longest)
        hip.translation += to_foot * (std::min(distance - longest, hip_give * longest) / distance);

    const float pitch = knee_pitch(upper, lower, std::min(distance, longest));
    const Transform knee{glm::angleAxis(pitch, glm::vec3(0, 1, 0)), upper};
    hip.rotation = arc(knee * lower, to_foot);
    const Transform ankle{
        glm::conjugate(trunk.rotation * hip.rotation * knee.rotation) * foot.rotation, lower};

    for (const auto& [joint, bent] :
         {std::pair{leg.hip, hip}, {leg.knee, knee}, {leg.ankle, ankle}}) {
        pose.local[joint] = mix(pose.local[joint], bent, weight);
        pose.global[joint] = pose.global[figure.joints[joint].parent] * pose.local[joint];
    }
}

}  // namespace skittish::figure
