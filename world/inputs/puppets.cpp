#include "world/inputs/puppets.hpp"

#include "common/maths/portable.hpp"
#include "world/scenario/placement.hpp"

namespace skittish {
namespace {

/// A held animal closes on the hand with this time constant, which smooths a hand's jerks.
constexpr double follow_s = 0.15;
constexpr float fastest_m_per_s = 30;

void carry(const Context& context, Herd& herd, AnimalId id, Vec2 place) {
    Bodies& bodies = herd.bodies;
    if (bodies.alive[id] == 0) return;
    const Vec2 step = place - bodies.position[id];
    const float z = context.land.terrain.height_at(place);
    bodies.velocity.set(id, step * (1 / context.dt_s()));
    bodies.vz[id] = (z - bodies.z[id]) / context.dt_s();
    bodies.heading.set(id, unit(step, bodies.heading[id]));
    bodies.position.set(id, place);
    bodies.z[id] = z;
    const Posture moving = herd.sense(Sense::running)[id] > 0 ? Posture::running : Posture::walking;
    bodies.posture[id] = step == Vec2{} ? Posture::standing : moving;
}

}  // namespace

void Puppets::hold(AnimalId id, Vec2 where) {
    held_[id] = where;
    if (scripts_.contains(id)) scripts_[id] = nullptr;
}

void Puppets::restrain(Herd& herd) const {
    for (const auto& [id, hand] : held_) herd.plan.step.set(id, {});
}

void Puppets::move(const Context& context, Herd& herd) const {
    for (const auto& [id, hand] : held_) {
        const Vec2 place = herd.bodies.position[id];
        const float distance_m = length(hand - place);
        const float step_m = std::min(distance_m * (1 - portable::decay(context.dt_s(), follow_s)),
                                      fastest_m_per_s * context.dt_s());
        carry(context, herd, id, distance_m < 0.02F ? hand : place + unit(hand - place) * step_m);
    }
    const double next_s = (context.tick + 1) / context.tick_rate_hz;
    for (const auto& [id, path] : scripts_) {
        if (!held_.contains(id))
            carry(context, herd, id,
                  path != nullptr ? place_on_path(*path, next_s) : herd.bodies.position[id]);
        if (herd.bodies.alive[id] != 0)
            herd.action[id] =
                herd.bodies.posture[id] == Posture::standing ? Action::rest : Action::wander;
    }
}

}  // namespace skittish
