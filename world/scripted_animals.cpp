#include "world/scripted_animals.hpp"

#include "common/maths/portable.hpp"
#include "world/scenario/placement.hpp"

namespace skittish {
namespace {

/// A held animal closes on the hand with this time constant, which smooths a hand's jerks.
constexpr double follow_s = 0.15;
constexpr float fastest_drag_m_per_s = 30;

void carry(const Context& context, const Carried& herd, Slot slot, Vec2 place) {
    if (herd[col::alive][slot] == 0) return;
    const Vec2 step = place - herd[col::position][slot];
    const float z = context.land.terrain.height_at(place);
    herd[col::velocity].set(slot, step * (1 / context.dt_s()));
    herd[col::vz][slot] = (z - herd[col::z][slot]) / context.dt_s();
    herd[col::heading].set(slot, unit(step, herd[col::heading][slot]));
    herd[col::position].set(slot, place);
    herd[col::z][slot] = z;
    const Posture moving = herd[col::running][slot] > 0 ? Posture::running : Posture::walking;
    herd[col::posture][slot] = step == Vec2{} ? Posture::standing : moving;
}

}  // namespace

void restrain_held_animals(const View<Reads<col::alive>, Writes<col::step, col::posture>>& herd,
                           const Cohort& cohort, const ScriptedAnimals& scripted) {
    for (const auto& [id, hand] : scripted.held) {
        const Slot slot = herd.slot_of(id);
        if (!cohort.contains(slot) || herd[col::alive][slot] == 0) continue;
        herd[col::step].set(slot, {});
        herd[col::posture][slot] = Posture::standing;
    }
}

void move_scripted_animals(const Context& context, const Carried& herd,
                           const ScriptedAnimals& scripted) {
    for (const auto& [id, hand] : scripted.held) {
        const Slot slot = herd.slot_of(id);
        if (!herd.owns(slot)) continue;
        const Vec2 place = herd[col::position][slot];
        const float distance_m = length(hand - place);
        const float step_m = std::min(distance_m * (1 - portable::decay(context.dt_s(), follow_s)),
                                      fastest_drag_m_per_s * context.dt_s());
        carry(context, herd, slot, distance_m < 0.02F ? hand : place + unit(hand - place) * step_m);
    }
    const double next_s = (context.tick + 1) / context.tick_rate_hz;
    for (const auto& [id, path] : scripted.paths) {
        const Slot slot = herd.slot_of(id);
        if (!herd.owns(slot) || herd[col::alive][slot] == 0) continue;
        if (!scripted.held.contains(id))
            carry(context, herd, slot,
                  path != nullptr ? place_on_path(*path, next_s) : herd[col::position][slot]);
        herd[col::action][slot] =
            herd[col::posture][slot] == Posture::standing ? Action::rest : Action::wander;
    }
}

}  // namespace skittish
