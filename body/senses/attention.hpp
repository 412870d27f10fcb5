#pragma once

#include "body/neighbours.hpp"

/// The individuals of other species that an animal notices, and what they are doing to it.
namespace skittish {

using Noticing = View<Reads<col::species, col::position, col::noticed, col::wishes>>;
using Attending = View<
    Noticing, Reads<col::action, col::posture, col::prey, col::deed, col::illness>,
    Writes<col::noticed, col::noticed_look, col::noticed_deed, col::noticed_near, col::on_route>>;

/// At each sniff, fills the stimuli of common/stimuli.hpp.
void attend(const Context& context, const Attending& herd, const Cohort& cohort,
            const Neighbours& neighbours);

/// Between sniffs, an animal loses sight of one that gets this many times its range away.
inline constexpr float attention_kept_within = 2;

/// Where the individual `other` is, if it is one of the animal's stimuli. Otherwise no_slot.
Slot if_noticed(const Context& context, const Noticing& herd, Slot slot, AnimalId other);
/// Whom the brain has chosen to react to, if the animal still notices them.
inline Slot focus_of(const Context& context, const Noticing& herd, Slot slot) {
    return if_noticed(context, herd, slot, id_of(herd[col::wishes][index(Wish::focus)][slot]));
}

inline bool is_fed_by_hand(const View<Reads<col::action, col::posture>>& herd, Slot slot) {
    return herd[col::action][slot] == Action::approach &&
           herd[col::posture][slot] == Posture::eating;
}

}  // namespace skittish
