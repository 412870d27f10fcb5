#include "common/maths/portable.hpp"
#include "common/maths/random.hpp"
#include "world/model.hpp"
#include "world/modules/herding/herding.hpp"

namespace skittish {
namespace {

/// Keeps pace with the flock, and closes on a station `distance_m` from its centre along `bearing`.
/// Distance and bearing are corrected apart, so the dog casts round the flock and never through it.
Urge take_station(const Charge& herd, Slot dog, Vec2 bearing, float distance_m,
                  float eagerness_per_s) {
    const Vec2 offset = herd[col::position][dog] - herd[col::charge_centre][dog];
    const Vec2 outward = unit(offset, bearing);
    const float range_m = length(offset);
    const auto turn =
        static_cast<float>(portable::atan2(cross(outward, bearing), dot(outward, bearing)));
    const Vec2 error = outward * (distance_m - range_m) +
                       Vec2{-outward.y, outward.x} * (turn * std::min(range_m, distance_m));
    return {gait_of(herd, dog), herd[col::charge_velocity][dog] + error * eagerness_per_s};
}

/// With a heavy flock she stands farther off, so that all of it runs one way and not into its own
/// middle. She also sweeps wider and faster, since sheep give way more to a dog that runs.
OwnStyle with_effort(OwnStyle style, float effort) {
    style.behind_m *= 1 + effort;
    style.weave_degrees *= 1 + 0.6F * effort;
    style.weave_s /= 1 + 0.6F * effort;
    style.eagerness_per_s *= 1 + 2.5F * effort;
    return style;
}

}  // namespace

OwnStyle style_of(const Context& context, const Charge& herd, Slot dog) {
    const auto& all = context.conditions.species[herd[col::species][dog]].modules.get<Herding>();
    const auto own = [&](const Trait& trait) { return herd.own(trait, dog); };
    return {own(all.behind_m),      own(all.slack_m), own(all.lead_s),     own(all.eagerness_per_s),
            own(all.weave_degrees), own(all.weave_s), own(all.light_flock)};
}

Urge collect_strays(const Context& context, const Charge& herd, Slot dog) {
    if (herd[col::charge_count][dog] == 0) return {gait_of(herd, dog)};
    const OwnStyle style = style_of(context, herd, dog);
    const Vec2 out = herd[col::charge_stray][dog] - herd[col::charge_centre][dog];
    return take_station(herd, dog, unit(out, {1, 0}), length(out) + style.behind_m / 2,
                        style.eagerness_per_s);
}

Urge drive_flock(const Context& context, const Charge& herd, const Model& model, Slot dog) {
    if (herd[col::charge_count][dog] == 0) return {gait_of(herd, dog)};
    const OwnStyle easy = style_of(context, herd, dog);
    const OwnStyle style = with_effort(easy, easy.effort_for(herd[col::charge_count][dog]));
    const Vec2 centre = herd[col::charge_centre][dog];
    const Vec2 velocity = herd[col::charge_velocity][dog];
    const float distance_m = herd[col::charge_radius_m][dog] + style.behind_m;
    // With no fold, it pushes the flock on from wherever it is.
    Vec2 bearing = unit(herd[col::position][dog] - centre, {1, 0});
    if (const auto* const fold = model.modules.find<Fold>()) {
        // The flock's drift across the line to the fold is headed off before it has gone far.
        const Vec2 aim = context.rules().routes ? herd[col::charge_aim][dog] : fold->centre;
        const Vec2 behind = unit(centre - aim, bearing);
        const Vec2 drift = velocity - behind * dot(velocity, behind);
        bearing = unit(behind * distance_m + drift * style.lead_s, behind);
    }
    const double phase = context.time_s() / style.weave_s +
                         draw(context.seed, Purpose::character, herd.id(dog), 0)[0];
    const double weave =
        portable::radians(style.weave_degrees) * portable::direction(2 * portable::pi * phase).y;
    return take_station(herd, dog, rotated(bearing, portable::direction(weave)), distance_m,
                        style.eagerness_per_s);
}

}  // namespace skittish
