#include "figure/animator.hpp"

#include <numeric>

namespace skittish::figure {
namespace {

constexpr float pi = glm::pi<float>();
constexpr glm::vec3 up{0, 0, 1};

constexpr double longest_step_s = 1;
/// Each animal plays its clips at its own pace, and by this time they are out of step.
constexpr double head_start_s = 100;
constexpr float staring_fear = 0.2F;
/// Above this an animal is on its feet with its head up, whatever its posture says.
constexpr float hurrying_heights_per_s = 1;
/// A foot this far from where it is due, as a share of the height, is worth a step on the spot.
constexpr float astray = 0.09F;
constexpr float hard_turn_per_s = pi / 2;
constexpr float hoof_curl = 0.7F;  ///< radians, in mid-swing

template <class Real>
float fraction(Real x) {
    return static_cast<float>(x - std::floor(x));
}

float eased(float x) {
    x = std::clamp(x, 0.0F, 1.0F);
    return x * x * (3 - 2 * x);
}

/// The share of the way to its goal that a lag of time constant `tau_s` goes in `dt_s`.
float lag(float dt_s, float tau_s) { return dt_s / (tau_s + dt_s); }

Vec2 direction(float radians) { return {std::cos(radians), std::sin(radians)}; }
Vec2 plan(glm::vec3 point) { return {point.x, point.y}; }

/// The sine of the angle of climb, reduced for an animal that is nearly hovering.
float steepness(const AnimalSample& now) {
    return now.climb_m_per_s /
           std::sqrt(length_squared(now.velocity) + square(now.climb_m_per_s) + 0.5F);
}

}  // namespace

Move move_for(const AnimalSample& now, float height_m) {
    if (now.posture == Posture::dead) return Move::fall;
    if (now.posture == Posture::flying) return Move::fly;
    if (now.action == Action::stalk) return Move::stalk;
    if (length(now.velocity) > hurrying_heights_per_s * height_m) return Move::stand;
    switch (now.posture) {
        case Posture::lowering_head: return Move::lower_head;
        case Posture::eating: return Move::graze;
        case Posture::scanning: return Move::stare;
        case Posture::drinking: return Move::drink;
        case Posture::lying: return now.action == Action::ruminate ? Move::ruminate : Move::lie;
        default: return now.fear > staring_fear ? Move::stare : Move::stand;
    }
}

AnimalSample animal_sample_of(AnimalId id, const Frame& before, const Frame& after, float blend) {
    using enum Frame::Column;
    struct Row {
        const Frame* frame;
        std::optional<std::size_t> number;

        std::int32_t operator[](Frame::Column column) const {
            return (*frame)[column][number.value_or(0)];
        }
    };
    const Row early{&before, before.row_of(id)};
    const Row late{&after, after.row_of(id)};
    if (!early.number && !late.number) return {.action = Action::dead, .posture = Posture::absent};
    // An absent animal has no place to come from or to go to.
    const Row& first = early.number ? early : late;
    const Row& last = late.number ? late : early;
    const auto between = [&](Frame::Column column) {
        const double from = first[column];
        return static_cast<float>((from + (last[column] - from) * blend) / 1000);
    };
    const auto radians = [](const Row& row) {
        return static_cast<float>(row[heading]) * (pi / 18'000);
    };
    const float turn = std::remainder(radians(last) - radians(first), 2 * pi);
    const Row& current = blend < 1 ? early : late;
    return {.position = {between(x), between(y), between(z)},
            .velocity = {between(vx), between(vy)},
            .heading = radians(first) + blend * turn,
            .action = current.number ? static_cast<Action>(current[action]) : Action::dead,
            .posture = current.number ? static_cast<Posture>(current[posture]) : Posture::absent,
            .fear = between(fear),
            .climb_m_per_s = between(vz),
            .size = first.frame->has_births()
                        ? std::optional(static_cast<float>(std::max(first[size], 1)) / 1000)
                        : std::nullopt};
}

Vec2 slope_at(const Terrain& terrain, Vec2 place, float span_m) {
    const auto rise = [&](Vec2 way) {
        return (terrain.height_at(place + way) - terrain.height_at(place - way)) / (2 * span_m);
    };
    return {rise({span_m, 0}), rise({0, span_m})};
}

Animator::Animator(const Figure& figure, float scale, AnimalId id, const AnimalSample& now,
                   double time_s)
    : figure_(&figure),
      usual_scale_(scale),
      scale_(scale * now.size.value_or(1)),
      quirk_(fraction(id * glm::golden_ratio<double>())) {
    settle(now, time_s);
}

void Animator::settle(const AnimalSample& now, double time_s) {
    now_ = now;
    time_s_ = time_s;
    dead_s_ = now.posture == Posture::dead ? figure_->clip(Move::fall).seconds : 0;
    shares_ = {};
    shares_.at(index(move_for(now, scale_ * figure_->height_m))) = 1;
    turning_ = 0;
    soaring_ = steepness(now);
    choose_pace(now.velocity);
    place_feet(fraction(quirk_ + time_s));
}

Animator Animator::steady(const Figure& figure, Move move, float speed_m_per_s, float clip_phase,
                          float stride_phase) {
    Animator animator(figure, 1, 0, {.velocity = {speed_m_per_s, 0}}, 0);
    animator.shares_ = {};
    animator.shares_.at(index(move)) = 1;
    animator.dead_s_ = clip_phase * figure.clip(move).seconds;
    animator.time_s_ = animator.dead_s_ / animator.own_pace() - head_start_s;
    animator.place_feet(stride_phase);
    return animator;
}

void Animator::place_feet(float stride_phase) {
    phase_ = stride_phase;
    stepping_ = pace_.effort;
    for (std::size_t leg = 0; leg < figure_->legs.size(); ++leg) {
        leg_phases_.at(leg) = leg_phase(leg);
        feet_.at(leg) = foot_due(leg, leg_phase(leg));
    }
}

void Animator::advance(const AnimalSample& now, double time_s) {
    if (now.size) scale_ = usual_scale_ * *now.size;
    const Vec2 travel = plan(now.position - now_.position) * (1 / scale_);
    if (time_s < time_s_ || time_s > time_s_ + longest_step_s) {
        settle(now, time_s);
        return;
    }
    const auto dt_s = static_cast<float>(time_s - time_s_);
    const float turn = std::remainder(now.heading - now_.heading, 2 * pi);
    now_ = now;
    time_s_ = time_s;
    if (dt_s == 0) return;

    dead_s_ = now.posture == Posture::dead ? dead_s_ + dt_s : 0;
    blend_toward(move_for(now, scale_ * figure_->height_m), dt_s);
    turning_ +=
        (std::clamp(turn / dt_s / hard_turn_per_s, -1.0F, 1.0F) - turning_) * lag(dt_s, 0.25F);
    soaring_ += (steepness(now) - soaring_) * lag(dt_s, 0.15F);
    choose_pace(now.velocity);
    step(rotated(travel, direction(-now.heading)), turn, dt_s);
}

void Animator::blend_toward(Move move, float dt_s) {
    // Lying down takes its time. Fright and death do not.
    const bool sudden = move == Move::fall || move == Move::stare || now_.action == Action::flee;
    const float tau_s = figure_->clip(move).planted ? 0.3F : 0.5F;
    const float part = lag(dt_s, sudden ? 0.12F : tau_s);
    for (float& share : shares_) share = share > 0.01F ? share * (1 - part) : 0;
    shares_.at(index(move)) += 1 - std::reduce(shares_.begin(), shares_.end());
}

void Animator::choose_pace(Vec2 velocity) {
    const std::vector<Gait>& gaits = figure_->gaits;
    if (gaits.empty()) return;
    const float speed = length(velocity) / scale_;
    course_ = unit(rotated(velocity, direction(-now_.heading)), course_);
    std::size_t i = 0;
    while (i + 1 < gaits.size() && gaits[i + 1].speed_m_per_s <= speed) ++i;
    const Gait& slow = gaits[i];
    const Gait& fast = gaits[std::min(i + 1, gaits.size() - 1)];
    // Animals keep to a gait over a range of speeds, and change within the middle of the gap.
    const float gap = fast.speed_m_per_s - slow.speed_m_per_s;
    const float blend = gap > 0 ? eased(2 * (speed - slow.speed_m_per_s) / gap - 0.5F) : 0;
    const auto mix = [&](float Gait::* value) {
        return std::lerp(slow.*value, fast.*value, blend);
    };

    // Stride and cadence share a change of speed evenly, but no leg reaches further than it was
    // drawn to. Without legs the clip's own feet set the stride.
    const float stretch = figure_->legs.empty() ? 1 : std::sqrt(speed / mix(&Gait::speed_m_per_s));
    pace_.move = slow.move;
    pace_.faster = fast.move;
    pace_.blend = blend;
    pace_.effort = eased(2 * speed / gaits.front().speed_m_per_s);
    pace_.stride_m = mix(&Gait::stride_m) * stretch;
    pace_.duty = mix(&Gait::duty) / std::max(stretch, 1.0F);
    pace_.lift_m = mix(&Gait::lift_m) * std::clamp(stretch, 0.5F, 1.0F);
    for (std::size_t leg = 0; leg < figure_->legs.size(); ++leg) {
        const float from = slow.footfalls.at(leg);
        pace_.footfalls.at(leg) =
            from + blend * std::remainder(fast.footfalls.at(leg) - from, 1.0F);
    }
}

/// From 0 to 1 while the foot is down, and from 1 to 2 while it swings.
float Animator::leg_phase(std::size_t leg) const {
    const float phase = fraction(phase_ - pace_.footfalls.at(leg));
    return phase < pace_.duty ? phase / pace_.duty : 1 + (phase - pace_.duty) / (1 - pace_.duty);
}

/// Where a foot is in a steady gait. It swings from rest on one print to rest on the next, a stride
/// on.
Vec2 Animator::foot_due(std::size_t leg, float phase) const {
    const float body = phase < 1 ? phase * pace_.duty : std::lerp(pace_.duty, 1.0F, phase - 1);
    const float ahead = pace_.duty / 2 + eased(phase - 1) - body;  // in strides
    const float stride_m = figure_->gaits.empty() ? 0 : pace_.stride_m;
    return plan(figure_->joints[figure_->legs[leg].ankle].at) + course_ * (ahead * stride_m);
}

void Animator::step(Vec2 travel, float turn, float dt_s) {
    if (figure_->gaits.empty()) return;
    const Gait& walk = figure_->gaits.front();
    const std::size_t legs = figure_->legs.size();
    const Vec2 unturn = direction(-turn);
    float furthest_m = 0;
    for (std::size_t leg = 0; leg < legs; ++leg) {
        feet_.at(leg) = rotated(feet_.at(leg), unturn) - travel;  // still, to the ground
        furthest_m =
            std::max(furthest_m, length(feet_.at(leg) - foot_due(leg, leg_phases_.at(leg))));
    }

    // Turning on the spot, being jostled and coming to a halt all leave feet astray, and then the
    // animal steps at a walk's cadence though it covers no ground.
    const bool shuffling = furthest_m > astray * figure_->height_m;
    const bool moving = pace_.stride_m > 0.2F * walk.stride_m && pace_.effort > 0;
    stepping_ += ((moving || shuffling ? 1.0F : 0.0F) - stepping_) *
                 lag(dt_s, moving || shuffling ? 0.03F : 0.15F);
    float strides = moving ? length(travel) / pace_.stride_m : 0;
    if (shuffling || !moving)
        strides = std::max(strides, stepping_ * dt_s * walk.speed_m_per_s / walk.stride_m);
    phase_ = fraction(phase_ + strides);

    for (std::size_t leg = 0; leg < legs; ++leg) {
        Vec2& foot = feet_.at(leg);
        const float was = leg_phases_.at(leg);
        const float phase = leg_phases_.at(leg) = leg_phase(leg);
        const bool lost = strides > 0.5F || furthest_m > figure_->height_m;
        if (lost || (phase < 1 && was > phase + 0.5F)) {
            foot = foot_due(leg, phase);  // it has landed
        } else if (phase > 1 && phase > was) {
            // Whatever is left of the swing takes it the rest of the way.
            const float done = eased(was - 1);
            const float part = (eased(phase - 1) - done) / std::max(1 - done, 1e-6F);
            const float to_go_m = (2 - phase) * (1 - pace_.duty) * pace_.stride_m;
            foot = foot + (foot_due(leg, 0) + course_ * to_go_m - foot) * part;
        }
    }
}

std::array<float, move_names.size()> Animator::weights() const {
    std::array<float, move_names.size()> weights{};
    std::ranges::transform(shares_, weights.begin(), eased);
    const float sum = std::reduce(weights.begin(), weights.end());
    for (float& weight : weights) weight /= sum;
    return weights;
}

float Animator::planted() const {
    const auto weight = weights();
    float loose = 0;
    for (std::size_t move = 0; move < weight.size(); ++move)
        loose += figure_->clips.at(move).planted ? 0 : weight.at(move);
    return 1 - loose;
}

bool Animator::grounded(const Terrain& terrain) const {
    return now_.position.z - terrain.height_at(plan(now_.position)) <
           scale_ * figure_->height_m / 2;
}

Move Animator::main_move() const {
    const auto most = static_cast<Move>(std::ranges::max_element(shares_) - shares_.begin());
    if (most != Move::stand || pace_.effort < 0.5F) return most;
    return pace_.blend < 0.5F ? pace_.move : pace_.faster;
}

Transform Animator::placement() const { return {glm::angleAxis(now_.heading, up), now_.position}; }

glm::quat Animator::lean(const Terrain& terrain) const {
    if (now_.posture == Posture::flying) {
        constexpr float most_tilt = 0.6F;  // radians
        const float pace = std::min(length(now_.velocity), 1.0F);
        return {glm::vec3(-most_tilt * turning_ * pace, -most_tilt * soaring_, 0)};
    }
    if (terrain.flat() || !grounded(terrain)) return {1, 0, 0, 0};
    const Vec2 slope = slope_at(terrain, plan(now_.position), scale_ * figure_->height_m / 2);
    const Vec2 tilt =
        rotated(slope, direction(-now_.heading)) * std::lerp(1.0F, figure_->lean, planted());
    const glm::vec3 normal = glm::normalize(glm::vec3(-tilt.x, -tilt.y, 1));
    return glm::normalize(glm::quat(1 + normal.z, glm::cross(up, normal)));
}

Pose Animator::pose(const Terrain& terrain) const {
    const Figure& figure = *figure_;
    auto weight = weights();
    const float going = weight[index(Move::stand)] * pace_.effort;
    weight[index(Move::stand)] -= going;
    weight[index(Move::turn)] = turning_ * planted();

    JointOffsets bends(figure.joints.size());
    add_clip(figure.clip(pace_.move), phase_, going * (1 - pace_.blend), bends);
    add_clip(figure.clip(pace_.faster), phase_, going * pace_.blend, bends);
    const double own_time_s = (time_s_ + head_start_s) * own_pace();
    for (std::size_t move = 0; move < weight.size(); ++move) {
        const Clip& clip = figure.clips.at(move);
        const float phase = move == index(Move::fall)
                                ? std::min(dead_s_ / clip.seconds, 1.0F)
                                : fraction(quirk_ + own_time_s / clip.seconds);
        add_clip(clip, phase, weight.at(move), bends);
    }
    Pose pose = pose_of(figure, bends, {.rotation = lean(terrain)});

    const float hold = planted();
    const bool uneven = !terrain.flat() && grounded(terrain);
    for (std::size_t leg = 0; hold > 0 && leg < figure.legs.size(); ++leg) {
        const Vec2 spot = feet_.at(leg);
        const float raised = stepping_ * std::sin(pi * std::max(leg_phases_.at(leg) - 1, 0.0F));
        float z = figure.joints[figure.legs[leg].ankle].at.z + raised * pace_.lift_m;
        if (uneven) {
            const Vec2 place =
                plan(now_.position) + rotated(spot, direction(now_.heading)) * scale_;
            z += (terrain.height_at(place) - now_.position.z) / scale_;
        }
        const glm::quat curl = glm::angleAxis(hoof_curl * raised * raised, glm::vec3(0, 1, 0));
        reach(figure, figure.legs[leg], {curl, {spot.x, spot.y, z}}, hold, pose);
    }
    return pose;
}

}  // namespace skittish::figure
