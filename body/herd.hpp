#pragma once

#include <functional>
#include <map>
#include <vector>

#include "body/context.hpp"
#include "body/ways/journey.hpp"
#include "common/maths/strips.hpp"
#include "common/stimuli.hpp"

namespace skittish {

/// Consecutive animals that are alike, so that a kernel can treat their species as constants.
struct Cohort {
    /// Small enough to share among threads, and for its columns to stay in the cache.
    static constexpr std::uint32_t largest = 512;

    AnimalId begin;
    AnimalId end;
    std::uint8_t species;
    bool scripted;  ///< moved from outside: no brain, and harmless
    bool flying;    ///< moved by its swarm
};

/// The lasting state of every body.
struct Bodies {
    Vec2Column position;
    Column z;
    Vec2Column velocity;
    Column vz;
    Vec2Column heading;  ///< a unit vector
    std::vector<std::uint8_t> alive;
    std::vector<std::uint8_t> falling;

    Column radius_m;
    Column pace;  ///< multiplies the species' speeds

    std::vector<Posture> posture;
    Column posture_left_s;
    Column turn_per_s;  ///< radians, anticlockwise, of the animal's own accord

    Vec2Column escape;  ///< away from predators, fading once they are out of sight
    Vec2Column lure;    ///< toward flockmates that are beyond the flocking radius
    Vec2Column detour;  ///< a way out of a corner, held for a while
    Column detour_left_s;
    Column pond;  ///< the index of the nearest

    /// Time to make up for by eating and drinking.
    std::vector<double> fasted_s;
    std::vector<double> parched_s;
    Column chewed_s;  ///< not yet taken from the grass or the carcass
    Column meat_s;    ///< feeding left on a carcass

    Column goals_done;
    Column stayed_s;         ///< at the present goal
    std::vector<Deed> deed;  ///< what a keeper is doing
    Column deed_left_s;

    std::array<Column, pheromone_count> gland_quiet_s;
    std::array<Column, pheromone_count> gland_wait_s;
    std::array<Column, pheromone_count> relays_smelt;
};

/// What the senses found, for the body's own use. The first four last from one glance to the next.
struct Surroundings {
    Column flockmates;  ///< how many are within the flocking radius
    Vec2Column cohesion;
    Vec2Column spacing;
    Vec2Column alignment;
    Vec2Column separation;
    Column clearance_m;  ///< at most the gap to the nearest body
    std::vector<AnimalId> prey;
    std::vector<AnimalId> carcass;

    /// What a herder sees of the flock that it works.
    struct Charge {
        Vec2 centre;
        Vec2 velocity;
        float radius_m;  ///< the mean distance from the centre
        Vec2 stray;      ///< the place of the one farthest from it
    };
    std::map<AnimalId, std::optional<Charge>> charges;
};

/// Where the scenario wants each animal now.
struct Goals {
    Vec2Column place;
    Column radius_m;  ///< 0 for no goal
    Column m_per_s;   ///< 0 for a brisk walk
};

/// How each body means to move this tick.
struct Plan {
    Vec2Column velocity;
    Column sociable;  ///< 1 if flockmates steer it, else 0
    Column range_m;   ///< how far it means to go
    Vec2Column step;
};

/// What the members of a flock see of each other: single animals, and where they are crowded the
/// sums of those that stand close together.
struct Sightings : StripIndex {
    struct Group {
        Vec2 position;
        Vec2 velocity;
        float count;
    };
    std::vector<Group> groups;
};

/// The living animals of one species.
struct Flock {
    std::vector<AnimalId> members;
    /// Sorted at each glance and sniff, and only followed between. A search at any other tick must
    /// give the same result in whatever order it meets them, and pass over any that have died.
    Strips strips;
    Sightings sightings;
    std::vector<std::vector<AnimalId>> threats;  ///< by strip, while predators are watched for
    bool sorted = false;                         ///< since it last gained a member
};

/// Every animal, as columns indexed by id. An animal that dies keeps its place.
struct Herd {
    std::vector<Cohort> cohorts;
    std::vector<std::uint8_t> species;

    Bodies bodies;
    std::array<Column, sense_names.size()> senses;  ///< the percepts
    std::vector<Action> action;                     ///< the intents
    Vec2Column course;                              ///< m/s, for Action::move
    std::array<Column, wish_count> wishes;
    std::vector<Column> emotions;
    Journeys journeys;

    // The rest is worked out again each tick, or whenever an animal dies.
    Surroundings around;
    Goals goals;
    Plan plan;
    std::vector<Flock> flocks;
    std::vector<AnimalId> living;
    std::vector<AnimalId> walkers;  ///< the living, but for swarms
    std::vector<AnimalId> carcasses;
    Strips crowd;  ///< the walkers, finely sorted
    Column crowd_radius_m;
    Column crowd_clearance_m;
    float widest_m = 0;
    Strips carrion;
    bool census_due = true;
    bool carrion_due = false;
    std::vector<AnimalId> departed;  ///< since the last census

    Herd(std::size_t species_count, std::size_t emotion_count)
        : emotions(emotion_count), flocks(species_count) {}

    [[nodiscard]] std::size_t size() const { return species.size(); }
    Column& sense(Sense which) { return senses.at(index(which)); }
    [[nodiscard]] const Column& sense(Sense which) const { return senses.at(index(which)); }
    Column& wish(Wish which) { return wishes.at(index(which)); }
    [[nodiscard]] const Column& wish(Wish which) const { return wishes.at(index(which)); }
    /// Null if the way is plain.
    [[nodiscard]] const Journey* journey(AnimalId id, Errand errand) const {
        const auto found = journeys.find({id, errand});
        return found == journeys.end() ? nullptr : &found->second;
    }

    /// A weight, as one animal's emotions scale it.
    [[nodiscard]] float scaled(const Factor& factor, AnimalId id) const;

    /// So that adding group after group copies nothing.
    void reserve(std::size_t count);
    /// Makes room for `count` more animals, and returns the first one's id.
    AnimalId add(std::uint8_t of_species, bool scripted, std::uint32_t count, bool flying = false);
    /// Draws what is individual about an animal, and brings it to life at rest.
    void give_birth(const Context& context, AnimalId id, Vec2 position, float z, Vec2 heading);
    void kill(const Context& context, AnimalId id);
    /// Takes an animal out of the world, and leaves no carcass.
    void remove(AnimalId id);
    /// Lists the living and the dead again, if that has changed.
    void take_census();

    /// Runs `work` on every cohort, perhaps on several threads.
    void for_each_cohort(const Context& context,
                         const std::function<void(const Cohort&, const Species&)>& work) const;
    /// Runs `work(species, begin, end)` on ranges of each flock's strips, likewise.
    void for_each_flock_strips(
        const std::function<void(std::size_t, std::size_t, std::size_t)>& work) const;

    /// Calls `visit(name, column)` for each lasting column of floats, emotions apart.
    void for_each_float_column(
        const std::function<void(std::string_view, const Column&)>& visit) const;

    void save(Checkpoint& checkpoint, std::span<const std::string> emotion_names) const;
    void restore(const Checkpoint& checkpoint, std::span<const std::string> emotion_names);
};

/// An animal's radius, which depends only on its species, the seed and its id.
float radius_of(const Species& species, std::uint64_t seed, AnimalId id);

}  // namespace skittish
