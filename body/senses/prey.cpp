#include "body/senses/senses.hpp"
#include "common/os/parallel.hpp"

namespace skittish {
namespace {

/// The nearest animal in sight so far. Of two as near, the lower id.
struct Nearest {
    const Barriers* barriers;
    Vec2 eye;
    float distance_m2;
    AnimalId id = no_animal;

    [[nodiscard]] Box box() const { return Box::around(eye).grown(std::sqrt(distance_m2)); }

    void search_strip(const Strips& strips, std::size_t strip, const auto& counts) {
        const Span near = strips.items_in(strip, box());
        for (std::size_t i = near.begin; i < near.end; ++i) {
            const float other_m2 = length_squared(strips.position[i] - eye);
            if (other_m2 > distance_m2 || (other_m2 == distance_m2 && strips.ids[i] > id)) continue;
            if (!counts(strips.ids[i]) || barriers->hides(eye, strips.position[i])) continue;
            distance_m2 = other_m2;
            id = strips.ids[i];
        }
    }

    /// Among those for whom `counts(id)` holds. Outward from the eye, so that a near find shrinks
    /// the rest of the search.
    void search(const Strips& strips, const auto& counts) {
        if (strips.size() == 0) return;
        const std::size_t middle = strips.strips_in(Box::around(eye)).begin;
        for (std::size_t strip = middle; strip < strips.strips_in(box()).end; ++strip)
            search_strip(strips, strip, counts);
        for (std::size_t strip = middle; strip > strips.strips_in(box()).begin; --strip)
            search_strip(strips, strip - 1, counts);
    }

    /// 1 at no distance, falling to 0 at the limit of sight.
    [[nodiscard]] float closeness(float sight_m) const {
        return id == no_animal || sight_m <= 0
                   ? 0
                   : std::max(1 - std::sqrt(distance_m2) / sight_m, 0.0F);
    }
};

/// Fliers are out of reach. It is most likely to be about as far as it was, so that is tried first.
Nearest nearest_prey(const Context& context, const Herd& herd, AnimalId id, const Species& hunter) {
    const std::vector<Species>& species = context.conditions.species;
    const auto is_prey = [&](AnimalId other) {
        return herd.bodies.alive[other] != 0 && herd.bodies.posture[other] != Posture::flying &&
               hunter.hunts(species[herd.species[other]]);
    };
    const auto within = [&](float range_m) {
        return Nearest{&context.land.barriers, herd.bodies.position[id],
                       square(std::min(range_m, hunter.sight_m))};
    };
    constexpr float close_m = 4;  // within which the crowd's finer strips are quicker
    const float likely_m = (1 - herd.sense(Sense::prey)[id]) * hunter.sight_m + 0.5F;
    Nearest prey = within(likely_m);
    if (likely_m < close_m) prey.search(herd.crowd, is_prey);
    for (const float range_m : {std::max(likely_m, close_m), hunter.sight_m}) {
        if (prey.id != no_animal) break;
        prey = within(range_m);
        for (std::size_t other = 0; other < species.size(); ++other) {
            if (hunter.hunts(species[other])) prey.search(herd.flocks[other].strips, is_prey);
        }
    }
    return prey;
}

void look_around(const Context& context, Herd& herd, AnimalId id, const Species& hunter) {
    const Nearest prey = nearest_prey(context, herd, id, hunter);
    Nearest carcass{&context.land.barriers, prey.eye, square(hunter.sight_m)};
    carcass.search(herd.carrion, [](AnimalId /*any*/) { return true; });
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
    std::vector<AnimalId> hunters;
    for (const Cohort& cohort : herd.cohorts) {
        if (context.conditions.species[cohort.species].diet != Diet::meat || cohort.scripted)
            continue;
        for (AnimalId id = cohort.begin; id < cohort.end; ++id) {
            if (herd.bodies.alive[id] != 0) hunters.push_back(id);
        }
    }
    parallel_ranges(hunters.size(), herd.size(), [&](std::size_t begin, std::size_t end) {
        for (const AnimalId id : std::span(hunters).subspan(begin, end - begin))
            look_around(context, herd, id, context.conditions.species[herd.species[id]]);
    });
}

}  // namespace skittish
