#include "body/life.hpp"

#include <numeric>

#include "common/maths/random.hpp"

namespace skittish {

void DeathLog::add(const Death& death) {
    latest.push_back(death);
    by_species.resize(std::max(by_species.size(), death.species + std::size_t{1}));
    ++by_species[death.species].at(index(death.cause));
}

void DeathLog::sort_from(std::size_t first) {
    std::ranges::sort(std::span(latest).subspan(first), {}, &Death::id);
}

std::uint64_t DeathLog::count() const {
    std::uint64_t all = 0;
    for (const Tally& tally : by_species) all = std::accumulate(tally.begin(), tally.end(), all);
    return all;
}

void BirthLog::add(const Descent& birth) {
    latest.push_back(birth);
    by_species.resize(std::max(by_species.size(), birth.species + std::size_t{1}));
    ++by_species[birth.species];
}

float size_of(const Species& species, std::uint64_t seed, AnimalId id) {
    return 1 + species.spread.size * either_way(draw(seed, Purpose::individuality, id, 0)[0]);
}

void give_birth(const Context& context, const Newborn& herd, Slot slot, const Birthplace& where) {
    const Species& kind = context.conditions.species[where.species];
    herd[col::species][slot] = where.species;
    herd[col::mover][slot] = where.mover;
    herd[col::position].set(slot, where.position);
    herd[col::z][slot] = where.z;
    herd[col::heading].set(slot, where.heading);
    herd[col::alive][slot] = 1;
    herd[col::falling][slot] = where.z > context.land.terrain.height_at(where.position) ? 1 : 0;
    herd[col::strength][slot] = 1;
    herd[col::action][slot] = where.mover == Mover::script ? Action::rest : Action::stand;
    for (std::size_t row = 0; row < kind.traits.size(); ++row)
        herd[col::traits][row][slot] = kind.traits[row].usual;
    herd[col::pace][slot] =
        1 + kind.spread.speed *
                either_way(draw(context.seed, Purpose::individuality, herd.id(slot), 0)[1]);
    take_shape(context, herd, slot);
}

void take_shape(const Context& context, const Newborn& herd, Slot slot) {
    const Species& kind = context.conditions.species[herd[col::species][slot]];
    const AnimalId id = herd.id(slot);
    const std::array<float, 4> chance = draw(context.seed, Purpose::individuality, id, 0);
    herd[col::radius_m][slot] = herd.own(kind.radius_m, slot) * size_of(kind, context.seed, id);
    herd[col::posture_left_s][slot] =
        chance[3] * herd.own(kind.grazing.dwell_s[index(Posture::standing)], slot);
    float& boldness = herd[col::boldness][slot] = kind.spread.boldness * either_way(chance[2]);
    if (const float middle = herd.own(kind.boldness, slot); middle != 0)
        boldness = std::clamp(middle + boldness, -1.0F, 1.0F);
    for (std::size_t odour = 0; odour < pheromone_count; ++odour) {
        if (const auto& gland = kind.glands.at(odour))
            herd[col::gland_quiet_s][odour][slot] = herd.own(gland->rearm_s, slot);
    }
}

float meat_on(const Context& context, const Carcass& herd, Slot slot) {
    return herd.own(context.conditions.species[herd[col::species][slot]].meat_s, slot) *
           (1 - herd[col::growth_left][slot]);
}

void kill_animal(const Context& context, const Dying& herd, Census& census, Slot slot) {
    remove_animal(herd, census, slot);
    herd[col::posture][slot] = Posture::dead;
    herd[col::meat_s][slot] = meat_on(context, herd, slot);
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
