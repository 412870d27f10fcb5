#pragma once

#include "body/life.hpp"
#include "body/senses/sense_values.hpp"
#include "common/bands.hpp"

/// What bodies do to the world and to each other, other than move.
namespace skittish {

using Chewing = View<Reads<col::posture, col::action, col::food_at_mouth>,
                     Writes<col::chewing, col::chewed_s, col::fullness>>;
/// Fills and empties stomachs.
void chew(const Context& context, const Chewing& herd, const Cohort& cohort);

/// Animals take what they have chewed just before each sniff. Doing so at every tick would cost
/// more than their brains do.
inline bool is_time_to_bite(const Context& context) {
    return (context.tick + 1) % context.ticks_per_sniff() == 0;
}
using Biting = View<Reads<col::position>, Writes<col::chewed_s>>;
void bite_grass(const Context& context, const Biting& herd, const Census& census,
                const Bands& bands, Grass& grass);
void bite_meat(const Context& context,
               const View<Biting, Reads<col::z, col::carcass>, Writes<col::meat_s>>& herd,
               const Bands& bands, Census& census);

/// A chasing predator kills the prey that it can reach.
void catch_prey(const Context& context,
                const View<Dying, Reads<col::position, col::z, col::radius_m, col::prey>>& herd,
                const Bands& bands, Census& census, DeathLog& deaths);
/// Kills what has gone too long without food or water, if it breeds or the rules say so.
void starve(const Context& context,
            const View<Dying, Reads<col::chewing>, Writes<col::fasted_s, col::parched_s>>& herd,
            Census& census, DeathLog& deaths);

using Glands = View<Reads<col::position, col::z, col::emotions, col::scents, col::relays_smelt>,
                    Writes<col::gland_quiet_s, col::gland_wait_s>>;
/// At each sniff, glands puff their pheromones.
void release_pheromones(const Context& context, const Glands& herd, const Census& census,
                        const SenseValues& senses, Air& air);

}  // namespace skittish
