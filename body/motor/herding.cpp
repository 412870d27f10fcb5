#include "body/motor/herding.hpp"

#include "common/maths/portable.hpp"
#include "common/maths/random.hpp"

namespace skittish {
namespace {

using Charge = Surroundings::Charge;

/// Keeps pace with the flock, and closes on a station `distance_m` from its centre along `bearing`.
/// Distance and bearing are corrected apart, so the dog casts round the flock and never through it.
Vec2 take_station(const Charge& flock, Vec2 dog, Vec2 bearing, float distance_m,
                  float eagerness_per_s) {
    const Vec2 outward = unit(dog - flock.centre, bearing);
    const float range_m = length(dog - flock.centre);
    const auto turn =
        static_cast<float>(portable::atan2(cross(outward, bearing), dot(outward, bearing)));
    const Vec2 error = outward * (distance_m - range_m) +
                       Vec2{-outward.y, outward.x} * (turn * std::min(range_m, distance_m));
    return flock.velocity + error * eagerness_per_s;
}

std::optional<Charge> charge_of(const Herd& herd, AnimalId dog) {
    const auto found = herd.around.charges.find(dog);
    return found == herd.around.charges.end() ? std::nullopt : found->second;
}

Species::Herding style_of(const Context& context, const Herd& herd, AnimalId dog) {
    return context.conditions.species[herd.species[dog]].herding.value_or(Species::Herding{});
}

}  // namespace

Vec2 collecting_velocity(const Context& context, const Herd& herd, AnimalId dog) {
    const std::optional<Charge> flock = charge_of(herd, dog);
    if (!flock) return {};
    const Species::Herding style = style_of(context, herd, dog);
    const Vec2 out = flock->stray - flock->centre;
    return take_station(*flock, herd.bodies.position[dog], unit(out, {1, 0}),
                        length(out) + style.behind_m / 2, style.eagerness_per_s);
}

Vec2 driving_velocity(const Context& context, const Herd& herd, AnimalId dog) {
    const std::optional<Charge> flock = charge_of(herd, dog);
    if (!flock) return {};
    const Species::Herding style = style_of(context, herd, dog);
    const Vec2 place = herd.bodies.position[dog];
    // With no fold, it pushes the flock on from wherever it is.
    Vec2 bearing = unit(place - flock->centre, {1, 0});
    if (const std::optional<Fold>& fold = context.land.fold) {
        // The flock's drift across the line to the fold is headed off before it has gone far.
        const Vec2 behind = unit(flock->centre - fold->centre, bearing);
        const Vec2 drift = flock->velocity - behind * dot(flock->velocity, behind);
        bearing = unit(behind * (flock->radius_m + style.behind_m) + drift * style.lead_s, behind);
    }
    const double phase =
        context.time_s() / style.weave_s + draw(context.seed, Purpose::character, dog, 0)[0];
    const double weave =
        portable::radians(style.weave_degrees) * portable::direction(2 * portable::pi * phase).y;
    return take_station(*flock, place, rotated(bearing, portable::direction(weave)),
                        flock->radius_m + style.behind_m, style.eagerness_per_s);
}

}  // namespace skittish
