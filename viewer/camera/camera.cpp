#include "viewer/camera/camera.hpp"

#include "common/limits.hpp"
#include "common/median.hpp"
#include "viewer/sight.hpp"

namespace skittish::viewer {
namespace {

constexpr float orbit_fov_degrees = 42;
constexpr float ground_fov_degrees = 58;
constexpr float walker_height_m = 1.6F;
constexpr float steepest = 1.55F;
/// From farther than this a sheep is a speck, so a larger herd is shown only in part.
constexpr float farthest_framing_m = 70;

float radians(double degrees) { return static_cast<float>(osg::DegreesToRadians(degrees)); }

Vec3 looking(float heading, float pitch) {
    return raised(direction(heading) * std::cos(pitch), -std::sin(pitch));
}

float quantile(std::vector<float> values, float share) {
    return nth_smallest(values,
                        static_cast<std::size_t>(share * static_cast<float>(values.size() - 1)));
}

/// The most numerous species but for its stragglers, and any predator that is closing on it.
std::optional<Box> scene_of_action(const Sight& sight) {
    const std::uint8_t main = sight.main_species();
    std::vector<float> xs;
    std::vector<float> ys;
    std::vector<Vec2> predators;
    for (AnimalId id = 0; id < sight.count(); ++id) {
        if (!sight.alive(id)) continue;
        if (sight.species[id] == main) {
            xs.push_back(sight.place(id).x);
            ys.push_back(sight.place(id).y);
        } else if (sight.hunts(id)) {
            predators.push_back(sight.place(id));
        }
    }
    if (xs.empty()) return std::nullopt;
    const Box herd = Box::around({quantile(xs, 0.06F), quantile(ys, 0.06F)},
                                 {quantile(xs, 0.97F), quantile(ys, 0.97F)});
    Box all = herd;
    for (const Vec2 predator : predators) {
        const Vec2 edge = herd.nearest(predator);
        const float interest = 1 - smoothstep(20, 34, length(predator - edge));
        all = all.joined(Box::around(mixed(edge, predator, interest)));
    }
    return all;
}

float height_over_ground(const Sight& sight, AnimalId id) {
    return sight.herd.position(id).z() - sight.scenario.land.terrain.height_at(sight.place(id));
}

/// What is to be kept in the picture.
struct Stage {
    Box plan;
    float top_m = 0;     ///< above the ground
    bool aloft = false;  ///< nearly all of it is in the air
    bool whole = false;  ///< it has shapes, which mean nothing in part
};

/// A mood shows in how a swarm moves, so the picture holds still on its whole box.
std::optional<Stage> stage_of(const Sight& sight) {
    const std::uint8_t main = sight.main_species();
    const bool walks = std::ranges::any_of(sight.scenario.groups, [main](const Group& group) {
        return group.species == main && !group.flying;
    });
    std::optional<Stage> stage;
    if (const auto herd = walks ? scene_of_action(sight) : std::nullopt) stage = {*herd};
    for (const flight::Orders& swarm : sight.settings.swarms()) {
        const flight::Airspace box = swarm.airspace(sight.scenario.land);
        const float top_m = box.ceiling_m - sight.ground.height_at(box.centre().plan());
        stage =
            stage ? Stage{stage->plan.joined(box.plan), std::max(stage->top_m, top_m), stage->aloft}
                  : Stage{box.plan, top_m, true};
    }
    if (!stage) return stage;
    for (const Group& group : sight.scenario.groups) {
        for (const Formation& formation : group.formations) {
            for (const flight::Vec3 place : formation.places)
                stage->plan = stage->plan.joined(Box::around(place.plan()));
            stage->whole = true;
        }
    }
    return stage;
}

/// A shape that lies flat is read from above, and a swarm from the side.
double suited_pitch_degrees(const Scenario& scenario, bool aloft) {
    for (const Group& group : scenario.groups) {
        if (std::ranges::count(group.formations, false, &Formation::upright) > 0) return 42;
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

void Camera::keep_in_frame(const Sight& sight, float share) {
    const auto stage = stage_of(sight);
    if (!stage) return;
    const auto& [box, top_m, aloft, whole] = *stage;
    if (!mount_ && !framing_.pitch_degrees)
        pitch_ = radians(suited_pitch_degrees(sight.scenario, aloft));
    subject_m_ = aloft ? 0.38F * top_m : 0.5F;
    if (chooses_place_) centre_ = mixed(centre_, mixed(box.low, box.high, 0.5F), share);
    const float aspect = (static_cast<float>(shot_.size.width) - covered_px_) /
                         static_cast<float>(shot_.size.height);
    const float across_m = length(box.size()) * std::max(1.35F / aspect, 0.8F);
    float wanted_m = std::max(9 + across_m, 20.0F);
    if (!whole) wanted_m = std::min(wanted_m, farthest_framing_m);
    if (aloft) wanted_m = std::max(across_m * (whole ? 1.3F : 1), 1.4F * top_m);
    if (chooses_distance_) distance_m_ = mixed(distance_m_, wanted_m, share);
}

void Camera::change_mount(const Sight& sight, Mount mount) {
    if (!mount_) keep_in_frame(sight, 1);
    if (mount == Mount::walk) {
        const Vec2 behind = centre_ - direction(heading_) * std::min(distance_m_, 30.0F);
        walker_ = !mount_ && framing_.place ? *framing_.place : behind;
    }
    gaze_pitch_ = mount_ ? 0.08F : radians(framing_.pitch_degrees.value_or(5));
    gaze_pitch_ = std::min(gaze_pitch_, steepest);
    glance_ = 0;
    mount_ = mount;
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

void Camera::update(const Sight& sight, const Choices& choices, float dt_s) {
    const bool first = !mount_;
    const AnimalId animal = choices.animal.value_or(no_animal);
    const bool needs_animal = choices.mount == Mount::follow || choices.mount == Mount::eyes;
    const Mount mount = needs_animal && !sight.present(animal) ? Mount::orbit : choices.mount;
    if (mount != mount_) change_mount(sight, mount);
    const auto easing = [&](float lag_s) { return first ? 1 : 1 - std::exp(-dt_s / lag_s); };
    const auto look_from = [&](const Vec3& eye, float heading) {
        shot_ = {.eye = eye,
                 .forward = looking(heading, gaze_pitch_),
                 .focus_m = 3,
                 .fov_degrees = ground_fov_degrees,
                 .size = shot_.size};
    };

    switch (mount) {
        case Mount::orbit:
            keep_in_frame(sight, easing(1.2F));
            look_from_orbit(sight.ground, distance_m_, subject_m_);
            break;
        case Mount::follow:
            centre_ = mixed(centre_, sight.place(animal), easing(0.12F));
            followed_m_ = mixed(followed_m_, height_over_ground(sight, animal), easing(0.3F));
            look_from_orbit(sight.ground, follow_distance_m_,
                            followed_m_ + 0.7F * sight.herd.height_m(animal));
            break;
        case Mount::eyes:
            centre_ = sight.place(animal);
            look_from(sight.herd.eye_point(animal), sight.herd.heading(animal) + glance_);
            shot_.eye.z() = std::max(shot_.eye.z(), sight.ground.height_at(centre_) + 0.3F);
            break;
        case Mount::walk: look_from(sight.ground.at(walker_, walker_height_m), heading_); break;
    }
    shift_px_ = mixed(shift_px_, covered_px_ / 2, easing(0.15F));
    shot_.shift = shift_px_ * shot_.pixel_radians();
    shot_.far_m = 3 * sight.ground.margin_m() + shot_.focus_m;
}

void Camera::make_way(Size size, float covered_px) {
    shot_.size = size;
    covered_px_ = covered_px;
}

void Camera::turn(float left, float down) {
    (mount_ == Mount::eyes ? glance_ : heading_) += left;
    if (mount_ == Mount::eyes || mount_ == Mount::walk)
        gaze_pitch_ = std::clamp(gaze_pitch_ + down, -steepest, steepest);
    else
        pitch_ = std::clamp(pitch_ + down, 0.0F, steepest);
}

void Camera::zoom(float factor) {
    float& distance_m = mount_ == Mount::follow ? follow_distance_m_ : distance_m_;
    distance_m = std::clamp(distance_m * factor, 1.5F, 30'000.0F);
    if (mount_ == Mount::orbit) chooses_distance_ = false;
}

void Camera::slide(Vec2 step) {
    const Vec2 moved = rotated({step.y, -step.x}, direction(heading_));
    const Box world = Box{}.grown(static_cast<float>(limits::reach_m));
    if (mount_ == Mount::walk) walker_ = world.nearest(walker_ + moved);
    if (mount_ != Mount::orbit) return;
    centre_ = world.nearest(centre_ + moved);
    stay();
}

}  // namespace skittish::viewer
