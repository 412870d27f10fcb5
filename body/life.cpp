#include "body/life.hpp"

#include "common/maths/random.hpp"

namespace skittish {

float radius_of(const Species& species, std::uint64_t seed, AnimalId id) {
    return species.radius_m *
           (1 + species.spread.size * either_way(draw(seed, Purpose::individuality, id, 0)[0]));
}

void give_birth(const Context& context, const Newborn& herd, Slot slot, const Birthplace& where) {
    const Species& kind = context.conditions.species[where.species];
    const AnimalId id = herd.id(slot);
    const std::array<float, 4> chance = draw(context.seed, Purpose::individuality, id, 0);
    herd[col::species][slot] = where.species;
    herd[col::mover][slot] = where.mover;
    herd[col::position].set(slot, where.position);
    herd[col::z][slot] = where.z;
    herd[col::heading].set(slot, where.heading);
    herd[col::alive][slot] = 1;
    herd[col::falling][slot] = where.z > context.land.terrain.height_at(where.position) ? 1 : 0;
    herd[col::radius_m][slot] = radius_of(kind, context.seed, id);
    herd[col::pace][slot] = 1 + kind.spread.speed * either_way(chance[1]);
    herd[col::posture_left_s][slot] = chance[3] * kind.grazing.dwell_s[index(Posture::standing)];
    herd[col::strength][slot] = 1;
    herd[col::boldness][slot] = kind.spread.boldness * either_way(chance[2]);
    for (std::size_t odour = 0; odour < pheromone_count; ++odour) {
        if (const auto& gland = kind.glands.at(odour))
            herd[col::gland_quiet_s][odour][slot] = gland->rearm_s;
    }
    herd[col::action][slot] = where.mover == Mover::script ? Action::rest : Action::stand;
}

void kill_animal(const Context& context, const Dying& herd, Census& census, Slot slot) {
    remove_animal(herd, census, slot);
    herd[col::posture][slot] = Posture::dead;
    herd[col::meat_s][slot] = context.conditions.species[herd[col::species][slot]].meat_s;
}

void remove_animal(const Dying& herd, Census& census, Slot slot) {
    if (herd[col::alive][slot] != 0) census.note_death(slot);
    census.note_bare_carcass();
    herd[col::alive][slot] = 0;
    herd[col::velocity].set(slot, {});
    herd[col::posture][slot] = Posture::absent;
    herd[col::meat_s][slot] = 0;
    herd[col::action][slot] = Action::dead;
    herd[col::emotions].clear(slot);
}

}  // namespace skittish
