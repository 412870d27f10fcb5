#include "body/senses/attention.hpp"

#include <tuple>

namespace skittish {
namespace {

struct Stimulus {
    Slot slot;
    AnimalId id;
    Deed deed;
    float distance_m;
};

/// Food is only an offer until it is in the mouth, and bad food until it has made the animal ill.
Deed deed_toward(const Context& context, const Attending& herd, Slot doer, Slot slot) {
    constexpr float queasy = 0.5F;
    if (herd[col::action][doer] == Action::chase && herd[col::prey][doer] == herd.id(slot))
        return Deed::chase;
    const Deed deed = herd[col::deed][doer];
    if (!is_food(deed)) return deed;
    const bool tasted = is_fed_by_hand(herd, slot) && focus_of(context, herd, slot) == doer;
    const bool known = deed == Deed::good_food || herd[col::illness][slot] >= queasy;
    return tasted && known ? deed : Deed::offer;
}

/// Those who are doing something come first, and then the nearest. A voice carries through walls.
void gather_stimuli(const Context& context, const Attending& herd, const Neighbours& neighbours,
                    Slot slot, float range_m, std::vector<Stimulus>& found) {
    const Vec2 eye = herd[col::position][slot];
    const Box in_range = Box::around(eye).grown(range_m);
    found.clear();
    for (std::size_t species = 0; species < neighbours.flocks.size(); ++species) {
        if (species == herd[col::species][slot]) continue;
        const Strips& strips = neighbours.flocks[species].strips;
        const Span rows = strips.strips_in(in_range);
        for (std::size_t strip = rows.begin; strip < rows.end; ++strip) {
            const Span near = strips.items_in(strip, in_range);
            for (std::size_t i = near.begin; i < near.end; ++i) {
                const Stimulus stimulus{strips.slots[i], herd.id(strips.slots[i]),
                                        deed_toward(context, herd, strips.slots[i], slot),
                                        length(strips.position[i] - eye)};
                const bool heard = stimulus.deed == Deed::call || stimulus.deed == Deed::shout;
                if (stimulus.distance_m < range_m &&
                    (heard || !context.hides(eye, strips.position[i])))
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

void attend(const Context& context, const Attending& herd, const Cohort& cohort,
            const Neighbours& neighbours) {
    if (!context.sniffing()) return;
    const std::vector<Species>& species = context.conditions.species;
    std::vector<Stimulus> found;
    for (Slot slot = cohort.begin; slot < cohort.end; ++slot) {
        const float range_m = herd.own(species[cohort.species].attention.range_m, slot);
        gather_stimuli(context, herd, neighbours, slot, range_m, found);
        for (std::size_t i = 0; i < stimulus_count; ++i) {
            const bool any = i < found.size();
            herd[col::noticed][i][slot] = any ? found[i].id : no_animal;
            herd[col::noticed_look][i][slot] =
                any ? look_of(species[herd[col::species][found[i].slot]].name) : 0;
            herd[col::noticed_deed][i][slot] = any ? static_cast<float>(found[i].deed) : 0;
            herd[col::noticed_near][i][slot] = any ? 1 - found[i].distance_m / range_m : 0;
            herd[col::on_route][i][slot] = 0;
        }
    }
}

Slot if_noticed(const Context& context, const Noticing& herd, Slot slot, AnimalId other) {
    const auto noticed = herd[col::noticed];
    for (std::size_t stimulus = 0; stimulus < noticed.size() && other != no_animal; ++stimulus) {
        if (noticed[stimulus][slot] != other) continue;
        const Slot found = herd.slot_of(other);
        const float range_m =
            herd.own(context.conditions.species[herd[col::species][slot]].attention.range_m, slot);
        const bool in_sight =
            found != no_slot && length(herd[col::position][found] - herd[col::position][slot]) <
                                    attention_kept_within * range_m;
        return in_sight ? found : no_slot;
    }
    return no_slot;
}

}  // namespace skittish
