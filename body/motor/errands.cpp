#include "body/motor/errands.hpp"

#include "body/senses/senses.hpp"

namespace skittish {
namespace {

/// An animal with somewhere to be goes at this many times its walk.
constexpr float brisk = 1.5F;

}  // namespace

Urge Errands::make_for(Vec2 place, float speed_m_per_s, float range_m) const {
    const float arriving_m_per_s = 0.3F + range_m / (1 + 2 * lag_s());
    return {gait_of(herd_, slot_), unit(place - here_) * std::min(speed_m_per_s, arriving_m_per_s),
            range_m};
}

// The next buoy attracts, and barriers repel. They push only sideways, so no gap is too narrow.
std::optional<Urge> Errands::follow_route(Errand errand, float speed_m_per_s) const {
    constexpr float repelled_within_m = 0.8F;
    constexpr float repulsion = 0.5F;
    const Journey* const journey = journeys_->find(herd_.id(slot_), errand);
    if (journey == nullptr || (journey->route.size() == 1 && errand != Errand::water))
        return std::nullopt;
    if (journey->route.empty()) return Urge{};

    const float distance_m = length(journey->route.front() - here_);
    const Vec2 way = unit(journey->route.front() - here_);
    const Vec2 push =
        context_->land.barriers.repulsion(here_, herd_[col::radius_m][slot_], repelled_within_m);
    const Vec2 aside = (push - way * dot(push, way)) * repulsion;
    const float dt_s = context_->dt_s();
    const float cornering_m_per_s =
        std::min(0.8F + distance_m / (dt_s + lag_s()), distance_m / dt_s);
    return Urge{gait_of(herd_, slot_),
                unit(way + aside) * std::min(speed_m_per_s, cornering_m_per_s), distance_m};
}

Urge Errands::go_to_water() const {
    if (const auto urge = follow_route(Errand::water, brisk * walk_m_per_s())) return *urge;
    const Barrier& water = context_->land.water(static_cast<std::size_t>(herd_[col::pond][slot_]));
    const Vec2 place = water.nearest(here_);
    const float to_shore_m = length(place - here_) - water.radius_m - herd_[col::radius_m][slot_];
    return make_for(place, brisk * walk_m_per_s(), std::max(to_shore_m - mouth_reach_m / 2, 0.0F));
}

Urge Errands::travel() const {
    if (herd_[col::goal_radius_m][slot_] == 0) return {};
    const float speed_m_per_s = herd_[col::goal_m_per_s][slot_] > 0
                                    ? herd_[col::goal_m_per_s][slot_]
                                    : brisk * walk_m_per_s();
    if (const auto urge = follow_route(Errand::goal, speed_m_per_s)) return *urge;
    // It comes to rest well inside, with no overshoot, so that a herd leaves room for its last.
    const Vec2 offset = herd_[col::goal_place][slot_] - here_;
    const float left_m = std::max(length(offset) - 0.3F * herd_[col::goal_radius_m][slot_], 0.0F);
    const float easing_m_per_s = left_m / (context_->dt_s() + 4 * lag_s());
    return {gait_of(herd_, slot_), unit(offset) * std::min(speed_m_per_s, easing_m_per_s), left_m};
}

}  // namespace skittish
