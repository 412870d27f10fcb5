// The individuals of other species that an animal notices, and what they are doing to it.
#include <tuple>

#include "body/senses/senses.hpp"

namespace skittish {
namespace {

struct Stimulus {
    AnimalId id;
    Deed deed;
    float distance_m;
};

/// Food is only an offer until it is in the mouth, and bad food until it has made the animal ill.
Deed deed_toward(const Herd& herd, AnimalId doer, AnimalId id) {
    constexpr float queasy = 0.5F;
    if (herd.action[doer] == Action::chase && herd.around.prey[doer] == id) return Deed::chase;
    const Deed deed = herd.bodies.deed[doer];
    if (!is_food(deed)) return deed;
    const bool tasted = is_fed_by_hand(herd, id) && focus_of(herd, id) == doer;
    const bool known = deed == Deed::good_food || herd.sense(Sense::illness)[id] >= queasy;
    return tasted && known ? deed : Deed::offer;
}

/// Those who are doing something come first, and then the nearest. A voice carries through walls.
void gather_stimuli(const Context& context, const Herd& herd, AnimalId id, float range_m,
                    std::vector<Stimulus>& found) {
    const Vec2 eye = herd.bodies.position[id];
    const Box in_range = Box::around(eye).grown(range_m);
    found.clear();
    for (std::size_t species = 0; species < herd.flocks.size(); ++species) {
        if (species == herd.species[id]) continue;
        const Strips& strips = herd.flocks[species].strips;
        const Span rows = strips.strips_in(in_range);
        for (std::size_t strip = rows.begin; strip < rows.end; ++strip) {
            const Span near = strips.items_in(strip, in_range);
            for (std::size_t i = near.begin; i < near.end; ++i) {
                const Stimulus stimulus{strips.ids[i], deed_toward(herd, strips.ids[i], id),
                                        length(strips.position[i] - eye)};
                const bool heard = stimulus.deed == Deed::call || stimulus.deed == Deed::shout;
                if (stimulus.distance_m < range_m &&
                    (heard || !context.land.barriers.hides(eye, strips.position[i])))
                    found.push_back(stimulus);
            }
        }
    }
    const auto last =
        found.begin() + static_cast<std::ptrdiff_t>(std::min(found.size(), stimulus_count));
    std::ranges::partial_sort(found, last, {}, [](const Stimulus& stimulus) {
        return std::tuple(stimulus.deed == Deed::none, stimulus.distance_m, stimulus.id);
    });
    found.erase(last, found.end());
}

}  // namespace

void attend(const Context& context, Herd& herd, std::span<const AnimalId> animals) {
    std::vector<Stimulus> found;
    for (const AnimalId id : animals) {
        const float range_m = context.conditions.species[herd.species[id]].attention.range_m;
        gather_stimuli(context, herd, id, range_m, found);
        for (std::size_t i = 0; i < stimulus_count; ++i) {
            std::array<float, aspect_count> aspects{};
            if (i < found.size()) {
                const auto& [other, deed, distance_m] = found[i];
                aspects = {static_cast<float>(other + 1),
                           look_of(context.conditions.species[herd.species[other]].name),
                           static_cast<float>(deed), 1 - distance_m / range_m, 0};
            }
            for (std::size_t aspect = 0; aspect < aspect_count; ++aspect)
                herd.sense(sense_of(i, static_cast<Aspect>(aspect)))[id] = aspects.at(aspect);
        }
    }
}

AnimalId noticed(const Herd& herd, AnimalId id, std::size_t stimulus) {
    const float who = herd.sense(sense_of(stimulus, Aspect::who))[id];
    return who >= 1 && who <= static_cast<float>(herd.size()) ? static_cast<AnimalId>(who) - 1
                                                              : no_animal;
}

bool notices(const Herd& herd, AnimalId id, AnimalId other) {
    for (std::size_t stimulus = 0; stimulus < stimulus_count; ++stimulus) {
        if (noticed(herd, id, stimulus) == other) return true;
    }
    return false;
}

AnimalId focus_of(const Herd& herd, AnimalId id) {
    const float focus = herd.wish(Wish::focus)[id];
    const bool is_someone = focus >= 1 && focus <= static_cast<float>(herd.size());
    if (!is_someone) return no_animal;
    const AnimalId other = static_cast<AnimalId>(focus) - 1;
    return notices(herd, id, other) ? other : no_animal;
}

bool is_fed_by_hand(const Herd& herd, AnimalId id) {
    return herd.action[id] == Action::approach && herd.bodies.posture[id] == Posture::eating;
}

}  // namespace skittish
