#include "body/physiology.hpp"

#include <utility>

#include "body/claims.hpp"

namespace skittish {
namespace {

/// A second of drinking makes up for this many without.
constexpr double thirst_repaid_per_s = 100;

/// Calls `visit(slot, species)` for each hunter that has a brain, alive or dead.
void for_each_hunter(const Context& context, const Census& census, const auto& visit) {
    for (const Cohort& cohort : census.cohorts) {
        const Species& species = context.conditions.species[cohort.species];
        if (species.diet != Diet::meat || cohort.mover == Mover::script) continue;
        for (Slot slot = cohort.begin; slot < cohort.end; ++slot) visit(slot, species);
    }
}

}  // namespace

void bite_meat(const Context& context,
               const View<Biting, Reads<col::z, col::carcass>, Writes<col::meat_s>>& herd,
               const Bands& bands, Census& census) {
    if (!is_time_to_bite(context)) return;
    std::vector<Claim> claims;
    for_each_hunter(context, census, [&](Slot slot, const Species& /*species*/) {
        const float chewed_s = std::exchange(herd[col::chewed_s][slot], 0.0F);
        if (chewed_s <= 0 || herd[col::carcass][slot] == no_animal) return;
        claims.push_back({herd[col::carcass][slot], herd.id(slot), herd[col::position][slot],
                          herd[col::z][slot], chewed_s});
    });
    settle_claims(std::move(claims), herd, bands, [&](const Claim& claim, Slot carcass) {
        float& meat_s = herd[col::meat_s][carcass];
        meat_s = std::max(meat_s - claim.amount, 0.0F);
        if (meat_s == 0) census.note_bare_carcass();
    });
}

void catch_prey(const Context& context,
                const View<Dying, Reads<col::position, col::z, col::radius_m, col::prey>>& herd,
                const Bands& bands, Census& census, DeathLog& deaths) {
    // Contacts keep a follower two of the leader's steps behind, which must not save the prey.
    const auto reaches = [&](const Claim& claim, Slot prey) {
        const float reach_m = claim.amount + herd[col::radius_m][prey] +
                              2 * length(herd[col::velocity][prey]) * context.dt_s();
        const Vec2 offset = herd[col::position][prey] - claim.place;
        return length_squared(offset) + square(herd[col::z][prey] - claim.z) < square(reach_m) &&
               context.land.barriers.is_clear(claim.place, offset, 0);
    };
    std::vector<Claim> claims;
    for_each_hunter(context, census, [&](Slot slot, const Species& species) {
        if (herd[col::action][slot] != Action::chase || herd[col::prey][slot] == no_animal) return;
        const Claim claim{herd[col::prey][slot], herd.id(slot), herd[col::position][slot],
                          herd[col::z][slot],
                          herd[col::radius_m][slot] + herd.own(species.hunting.reach_m, slot)};
        // Only its own band knows where the prey has just moved to.
        const Slot prey = herd.slot_of(claim.target);
        if (!herd.owns(prey) || reaches(claim, prey)) claims.push_back(claim);
    });
    if (claims.empty() && !bands.divided()) return;
    settle_claims(std::move(claims), herd, bands, [&](const Claim& claim, Slot prey) {
        if (herd[col::alive][prey] == 0 || !reaches(claim, prey)) return;
        kill_animal(context, herd, census, prey);
        deaths.add({claim.target, herd[col::species][prey], Death::Cause::caught});
    });
}

void starve(const Context& context,
            const View<Dying, Reads<col::chewing>, Writes<col::fasted_s, col::parched_s>>& herd,
            Census& census, DeathLog& deaths) {
    const double dt_s = 1 / context.tick_rate_hz;
    const auto go_without = [dt_s](double& owed_s, bool taking, double repaid_per_s) {
        owed_s = taking ? std::max(owed_s - repaid_per_s * dt_s, 0.0) : owed_s + dt_s;
        return static_cast<float>(owed_s);
    };
    const std::size_t earlier = deaths.latest.size();
    const bool by_rule = context.rules().starvation;
    // Without the rule, grass or meat supplies the water of an animal that has no pond.
    const bool needs_water = by_rule || context.land.water_count() > 0;
    for (const Cohort& cohort : census.cohorts) {
        const Species& species = context.conditions.species[cohort.species];
        if (by_rule ? cohort.mover == Mover::script
                    : !species.breeds || cohort.mover != Mover::legs)
            continue;
        for (Slot slot = cohort.begin; slot < cohort.end; ++slot) {
            if (herd[col::alive][slot] == 0) continue;
            const bool starved =
                go_without(herd[col::fasted_s][slot], herd[col::chewing][slot] > 0,
                           herd.own(species.needs.repays, slot) * herd[col::chewing][slot]) >=
                herd.own(species.needs.starves_s, slot);
            const bool parched =
                needs_water &&
                go_without(herd[col::parched_s][slot],
                           herd[col::posture][slot] == Posture::drinking,
                           thirst_repaid_per_s) >= herd.own(species.needs.parches_s, slot);
            if (!starved && !parched) continue;
            kill_animal(context, herd, census, slot);
            deaths.add({herd.id(slot), cohort.species,
                        starved ? Death::Cause::starved : Death::Cause::parched});
        }
    }
    deaths.sort_from(earlier);
}

}  // namespace skittish
