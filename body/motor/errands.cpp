#include "body/motor/errands.hpp"

#include "body/senses/senses.hpp"

namespace skittish {
namespace {

/// An animal with somewhere to be goes at this many times its walk.
constexpr float brisk = 1.5F;

}  // namespace

Posture gait_of(const Herd& herd, AnimalId id) {
    if (herd.sense(Sense::running)[id] > 0) return Posture::running;
    return length_squared(herd.bodies.velocity[id]) > square(slowest_walk_m_per_s)
               ? Posture::walking
               : Posture::standing;
}

Urge Errands::make_for(Vec2 place, float speed_m_per_s, float range_m) const {
    const float arriving_m_per_s = 0.3F + range_m / (1 + 2 * species_->motion.lag_s);
    return {gait_of(*herd_, id_), unit(place - here_) * std::min(speed_m_per_s, arriving_m_per_s),
            false, range_m};
}

// The next buoy attracts, and barriers repel. They push only sideways, so no gap is too narrow.
std::optional<Urge> Errands::follow_route(Errand errand, float speed_m_per_s) const {
    constexpr float repelled_within_m = 0.8F;
    constexpr float repulsion = 0.5F;
    const Journey* const journey = herd_->journey(id_, errand);
    if (journey == nullptr || (journey->route.size() == 1 && errand != Errand::water))
        return std::nullopt;
    if (journey->route.empty()) return Urge{};

    const float distance_m = length(journey->route.front() - here_);
    const Vec2 way = unit(journey->route.front() - here_);
    const Vec2 push =
        context_->land.barriers.repulsion(here_, herd_->bodies.radius_m[id_], repelled_within_m);
    const Vec2 aside = (push - way * dot(push, way)) * repulsion;
    const float dt_s = context_->dt_s();
    const float cornering_m_per_s =
        std::min(0.8F + distance_m / (dt_s + species_->motion.lag_s), distance_m / dt_s);
    return Urge{gait_of(*herd_, id_),
                unit(way + aside) * std::min(speed_m_per_s, cornering_m_per_s), false, distance_m};
}

Urge Errands::go_to_water() const {
    if (const auto urge = follow_route(Errand::water, brisk * walk_m_per_s())) return *urge;
    const Barrier& pond =
        context_->land.ponds.at(static_cast<std::size_t>(herd_->bodies.pond[id_]));
    const float to_shore_m = length(pond.a - here_) - pond.radius_m - herd_->bodies.radius_m[id_];
    return make_for(pond.a, brisk * walk_m_per_s(), std::max(to_shore_m - mouth_reach_m / 2, 0.0F));
}

Urge Errands::travel() const {
    const Goals& goals = herd_->goals;
    if (goals.radius_m[id_] == 0) return {};
    const float speed_m_per_s =
        goals.m_per_s[id_] > 0 ? goals.m_per_s[id_] : brisk * walk_m_per_s();
    if (const auto urge = follow_route(Errand::goal, speed_m_per_s)) return *urge;
    // It comes to rest well inside, with no overshoot, so that a herd leaves room for its last.
    const Vec2 offset = goals.place[id_] - here_;
    const float left_m = std::max(length(offset) - 0.3F * goals.radius_m[id_], 0.0F);
    const float easing_m_per_s = left_m / (context_->dt_s() + 4 * species_->motion.lag_s);
    return {gait_of(*herd_, id_), unit(offset) * std::min(speed_m_per_s, easing_m_per_s), false,
            left_m};
}

Urge Errands::approach() const {
    const AnimalId other = focus_of(*herd_, id_);
    if (other == no_animal) return {};
    const float speed_m_per_s = 1.8F * walk_m_per_s();
    if (const auto urge = follow_route(Errand::company, speed_m_per_s)) return *urge;
    const Vec2 place = herd_->bodies.position[other];
    const float left_m = length(place - here_) - species_->attention.reach_m;
    // One that others keep from coming closer makes do with the second row.
    const bool held_up = left_m < species_->attention.reach_m &&
                         herd_->sense(Sense::crowding)[id_] > 0 &&
                         dot(herd_->bodies.velocity[id_], unit(place - here_)) < 0.1F;
    if (left_m > 0 && !held_up) return make_for(place, speed_m_per_s, left_m);
    return {is_food(herd_->bodies.deed[other]) ? Posture::eating : Posture::standing};
}

Urge Errands::avoid() const {
    const AnimalId other = focus_of(*herd_, id_);
    if (other == no_animal) return {};
    const Vec2 away = unit(here_ - herd_->bodies.position[other], herd_->bodies.heading[id_]);
    return {gait_of(*herd_, id_), away * (3 * walk_m_per_s())};
}

// Flockmates who see each other share one attractor: their centre, wherever it goes.
Urge Errands::huddle() const {
    const Vec2 pull = herd_->around.cohesion[id_] + herd_->bodies.lure[id_];
    return {gait_of(*herd_, id_), pull * species_->motion.top_m_per_s.weight};
}

}  // namespace skittish
