#include "viewer/camera/camera.hpp"

#include <utility>

#include "common/limits.hpp"
#include "viewer/camera/subject.hpp"
#include "viewer/world_view.hpp"
#include "world/modules/formations/formation.hpp"

namespace skittish::viewer {
namespace {

constexpr float orbit_fov_degrees = 42;
constexpr float ground_fov_degrees = 58;
constexpr float walker_height_m = 1.6F;
constexpr float steepest = 1.55F;
/// From farther than this a sheep is a speck, so a larger herd is shown only in part.
constexpr float farthest_framing_m = 70;
/// A chosen animal may be this far from an orbit's centre, as a share of the orbit's distance.
constexpr float leash_share = 0.25F;

float radians(double degrees) { return static_cast<float>(osg::DegreesToRadians(degrees)); }

Vec3 looking(float heading, float pitch) {
    return raised(direction(heading) * std::cos(pitch), -std::sin(pitch));
}

float height_over_ground(const WorldView& world_view, AnimalId id) {
    return world_view.herd.position(id).z() -
           world_view.scenario.land.terrain.height_at(world_view.place(id));
}

/// A shape that lies flat is read from above, and a swarm from the side.
double suited_pitch_degrees(const Model& scenario, bool aloft) {
    for (const std::vector<Formation>& formations : formations_in(scenario.modules)) {
        if (std::ranges::count(formations, false, &Formation::upright) > 0) return 42;
    }
    return aloft ? 0 : 15;
}

}  // namespace

Camera::Camera(const Framing& framing)
    : framing_(framing),
      chooses_place_(!framing.place),
      chooses_distance_(!framing.distance_m),
      heading_(radians(90 - framing.bearing_degrees.value_or(0))),
      pitch_(std::min(radians(framing.pitch_degrees.value_or(15)), steepest)),
      centre_(framing.place.value_or(Vec2{})),
      distance_m_(static_cast<float>(framing.distance_m.value_or(40))),
      follow_distance_m_(static_cast<float>(framing.distance_m.value_or(7))) {}

void Camera::keep_in_frame(const WorldView& world_view, AnimalId animal, float share) {
    std::optional<Subject> subject = subject_of(world_view);
    std::optional<Box> chosen;
    if (world_view.present(animal)) chosen = Box::around(world_view.place(animal));
    if (chosen && !subject) subject = {*chosen};
    if (!subject) return;
    auto& [box, top_m, aloft, whole] = *subject;
    if (chosen) box = box.joined(*chosen);
    if (!camera_mode_ && !framing_.pitch_degrees)
        pitch_ = radians(suited_pitch_degrees(world_view.scenario, aloft));
    subject_m_ = aloft ? 0.38F * top_m : 0.5F;
    if (chooses_place_) centre_ = mixed(centre_, mixed(box.low, box.high, 0.5F), share);
    const float aspect = (static_cast<float>(shot_.size.width) - covered_px_) /
                         static_cast<float>(shot_.size.height);
    const float across_m = length(box.size()) * std::max(1.35F / aspect, 0.8F);
    float wanted_m = std::max(9 + across_m, 20.0F);
    if (!whole) wanted_m = std::min(wanted_m, farthest_framing_m);
    if (aloft) wanted_m = std::max(across_m * (whole ? 1.3F : 1), 1.4F * top_m);
    if (chooses_distance_) distance_m_ = mixed(distance_m_, wanted_m, share);
    if (chosen && chooses_place_ && !aloft && !whole)
        keep_up_with(animal, chosen->low, share);
    else
        leashed_ = no_animal;
}

// Easing alone would trail behind a running animal. So the centre is on a leash, which starts as
// long as it needs to be and is then drawn in, and the picture never jumps.
void Camera::keep_up_with(AnimalId animal, Vec2 place, float share) {
    const float away_m = length(centre_ - place);
    if (std::exchange(leashed_, animal) != animal) leash_m_ = away_m;
    leash_m_ = mixed(leash_m_, leash_share * distance_m_, share);
    if (away_m > leash_m_) centre_ = mixed(place, centre_, leash_m_ / away_m);
}

void Camera::change_camera_mode(const WorldView& world_view, CameraMode camera_mode) {
    if (!camera_mode_) keep_in_frame(world_view, no_animal, 1);
    leashed_ = no_animal;
    if (camera_mode == CameraMode::walk) {
        const Vec2 behind = centre_ - direction(heading_) * std::min(distance_m_, 30.0F);
        walker_ = !camera_mode_ && framing_.place ? *framing_.place : behind;
    }
    gaze_pitch_ = camera_mode_ ? 0.08F : radians(framing_.pitch_degrees.value_or(5));
    gaze_pitch_ = std::min(gaze_pitch_, steepest);
    glance_ = 0;
    camera_mode_ = camera_mode;
}

void Camera::look_from_orbit(const Ground& ground, float distance_m, float above_m) {
    const Vec3 subject = ground.at(centre_, above_m);
    shot_.eye = subject - looking(heading_, pitch_) * distance_m;
    shot_.eye.z() =
        std::max(shot_.eye.z(), ground.height_at(in_plan(shot_.eye)) + 0.05F * distance_m);
    shot_.forward = unit(subject - shot_.eye);
    shot_.focus_m = distance_m;
    shot_.fov_degrees = orbit_fov_degrees;
}

void Camera::update(const WorldView& world_view, const ViewSettings& view_settings, float dt_s) {
    const bool first = !camera_mode_;
    const AnimalId animal = view_settings.animal.value_or(no_animal);
    const bool needs_animal = view_settings.camera_mode == CameraMode::follow ||
                              view_settings.camera_mode == CameraMode::eyes;
    const CameraMode camera_mode =
        needs_animal && !world_view.present(animal) ? CameraMode::orbit : view_settings.camera_mode;
    if (camera_mode != camera_mode_) change_camera_mode(world_view, camera_mode);
    // Animals move by simulated time, so at any speed the camera trails them by no more.
    const double now_s = world_view.moment.time_s;
    const float passed_s =
        std::max(dt_s, static_cast<float>(std::abs(now_s - std::exchange(seen_s_, now_s))));
    const auto easing = [&](float lag_s) { return first ? 1 : 1 - std::exp(-passed_s / lag_s); };
    const auto look_from = [&](const Vec3& eye, float heading) {
        shot_ = {.eye = eye,
                 .forward = looking(heading, gaze_pitch_),
                 .focus_m = 3,
                 .fov_degrees = ground_fov_degrees,
                 .size = shot_.size};
    };

    switch (camera_mode) {
        case CameraMode::orbit:
            if (!held_) keep_in_frame(world_view, animal, easing(1.2F));
            look_from_orbit(world_view.ground, distance_m_, subject_m_);
            break;
        case CameraMode::follow:
            centre_ = mixed(centre_, world_view.place(animal), easing(0.12F));
            followed_m_ = mixed(followed_m_, height_over_ground(world_view, animal), easing(0.3F));
            look_from_orbit(world_view.ground, follow_distance_m_,
                            followed_m_ + 0.7F * world_view.herd.height_m(animal));
            break;
        case CameraMode::eyes:
            centre_ = world_view.place(animal);
            look_from(world_view.herd.eye_point(animal), world_view.herd.heading(animal) + glance_);
            shot_.eye.z() = std::max(shot_.eye.z(), world_view.ground.height_at(centre_) + 0.3F);
            break;
        case CameraMode::walk:
            look_from(world_view.ground.at(walker_, walker_height_m), heading_);
            break;
    }
    shift_px_ = mixed(shift_px_, covered_px_ / 2, easing(0.15F));
    shot_.shift = shift_px_ * shot_.pixel_radians();
    shot_.far_m = 3 * world_view.ground.margin_m() + shot_.focus_m;
}

void Camera::make_way(Size size, float covered_px) {
    shot_.size = size;
    covered_px_ = covered_px;
}

void Camera::turn(float left, float down) {
    (camera_mode_ == CameraMode::eyes ? glance_ : heading_) += left;
    if (camera_mode_ == CameraMode::eyes || camera_mode_ == CameraMode::walk)
        gaze_pitch_ = std::clamp(gaze_pitch_ + down, -steepest, steepest);
    else
        pitch_ = std::clamp(pitch_ + down, 0.0F, steepest);
}

void Camera::zoom(float factor) {
    float& distance_m = camera_mode_ == CameraMode::follow ? follow_distance_m_ : distance_m_;
    distance_m = std::clamp(distance_m * factor, 1.5F, 30'000.0F);
    if (camera_mode_ == CameraMode::orbit) chooses_distance_ = false;
}

void Camera::slide(Vec2 step) {
    const Vec2 moved = rotated({step.y, -step.x}, direction(heading_));
    const Box world = Box{}.grown(static_cast<float>(limits::reach_m));
    if (camera_mode_ == CameraMode::walk) walker_ = world.nearest(walker_ + moved);
    go_to(world.nearest(centre_ + moved));
}

void Camera::go_to(Vec2 place) {
    if (camera_mode_ != CameraMode::orbit) return;
    centre_ = place;
    chooses_place_ = chooses_distance_ = false;
}

void Camera::hold(bool held) {
    held_ = held;
    if (held) leashed_ = no_animal;
}

}  // namespace skittish::viewer
