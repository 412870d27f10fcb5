#include <tuple>

#include "body/senses/senses.hpp"

namespace skittish {
namespace {

/// The nearest animal in sight so far, but for fliers. Of two as near, the lower id.
struct Nearest {
    const Bodies* bodies;
    Vec2 eye;
    float distance_m2;
    AnimalId id = no_animal;

    [[nodiscard]] Box box() const { return Box::around(eye).grown(std::sqrt(distance_m2)); }

    void search_strip(const Strips& strips, std::size_t strip, const Barriers& barriers) {
        const Span near = strips.items_in(strip, box());
        for (std::size_t i = near.begin; i < near.end; ++i) {
            const float other_m2 = length_squared(strips.position[i] - eye);
            if (std::tie(other_m2, strips.ids[i]) < std::tie(distance_m2, id) &&
                bodies->posture[strips.ids[i]] != Posture::flying &&
                !barriers.hides(eye, strips.position[i])) {
                distance_m2 = other_m2;
                id = strips.ids[i];
            }
        }
    }

    /// Outward from the eye, so that a near find shrinks the rest of the search.
    void search(const Strips& strips, const Barriers& barriers) {
        const std::size_t middle = strips.strips_in(Box::around(eye)).begin;
        for (std::size_t strip = middle; strip < strips.strips_in(box()).end; ++strip)
            search_strip(strips, strip, barriers);
        for (std::size_t strip = middle; strip > strips.strips_in(box()).begin; --strip)
            search_strip(strips, strip - 1, barriers);
    }

    /// 1 at no distance, falling to 0 at the limit of sight.
    [[nodiscard]] float closeness(float sight_m) const {
        return id == no_animal || sight_m <= 0
                   ? 0
                   : std::max(1 - std::sqrt(distance_m2) / sight_m, 0.0F);
    }
};

void look_around(const Context& context, Herd& herd, AnimalId id, const Species& hunter) {
    Nearest prey{&herd.bodies, herd.bodies.position[id], square(hunter.sight_m)};
    Nearest carcass = prey;
    for (std::size_t other = 0; other < herd.flocks.size(); ++other) {
        if (hunter.hunts(context.conditions.species[other]))
            prey.search(herd.flocks[other].strips, context.land.barriers);
    }
    carcass.search(herd.carrion, context.land.barriers);
    herd.around.prey[id] = prey.id;
    herd.around.carcass[id] = carcass.id;
    herd.sense(Sense::prey)[id] = prey.closeness(hunter.sight_m);
    herd.sense(Sense::carcass)[id] = carcass.closeness(hunter.sight_m);
    const auto closing_m_per_s = [&] {
        return dot(herd.bodies.velocity[id] - herd.bodies.velocity[prey.id],
                   unit(herd.bodies.position[prey.id] - prey.eye));
    };
    herd.sense(Sense::gaining)[id] =
        prey.id == no_animal ? 0 : std::clamp(closing_m_per_s(), 0.0F, 1.0F);
    const bool at_carcass =
        carcass.id != no_animal &&
        carcass.distance_m2 <
            square(herd.bodies.radius_m[id] + herd.bodies.radius_m[carcass.id] + mouth_reach_m);
    herd.sense(Sense::food_at_mouth)[id] = at_carcass ? 1 : 0;
}

}  // namespace

void look_for_prey(const Context& context, Herd& herd) {
    herd.for_each_cohort(context, [&](const Cohort& cohort, const Species& species) {
        if (species.diet != Diet::meat || cohort.scripted) return;
        for (AnimalId id = cohort.begin; id < cohort.end; ++id) {
            if (herd.bodies.alive[id] != 0) look_around(context, herd, id, species);
        }
    });
}

}  // namespace skittish
