#pragma once

#include <memory>

#include "body/life.hpp"
#include "body/ways/wayfinder.hpp"
#include "common/bands.hpp"
#include "world/inputs/inputs.hpp"
#include "world/model.hpp"
#include "world/scripted_animals.hpp"

namespace skittish {

struct Ending {
    bool done = false;      ///< what the scenario waits for has happened
    bool at_limit = false;  ///< births would have passed the limit of the population
};

/// Everything that changes in a world. A copy shares nothing with its original that can change.
struct State {
    std::uint64_t seed = 0;
    Tick tick = 0;
    AnimalId next_id = 0;
    Ending ending;

    Herd herd;
    Journeys journeys;
    Air air;
    Grass grass;
    Bag modules;

    // A checkpoint leaves these out, since they follow from the scenario's events and the inputs.
    Settings settings;
    std::shared_ptr<const Landscape> land;  ///< the scenario's, until a gate moves
    Reach reach;
    std::size_t next_event = 0;
    ScriptedAnimals scripted;
    /// The inputs so far whose effect a checkpoint does not hold, but for a watcher's dragging.
    std::vector<input::Stamped> history;

    DeathLog deaths;
    BirthLog births;

    template <class Kind>
    [[nodiscard]] bool has_had() const {
        return std::ranges::any_of(history, [](const input::Stamped& stamped) {
            return std::holds_alternative<Kind>(stamped.input);
        });
    }
};

/// The parts of a State that sensing can change, as they were before it.
struct BeforeSensing {
    Bytes columns;
    Journeys journeys;
    Bag modules;
};

/// The puffs that noses in this band can smell, as they are now.
struct Clouds {
    std::vector<Cloud> all;
};

/// The bands that this one trades copies of animals with in this tick.
struct Borders {
    std::vector<std::size_t> bands;
};

/// Indexes and working memory. It all follows from a State, and none of it can change a result.
struct Workspace {
    Census census;
    Neighbours neighbours;
    Borders borders;
    RouteGraphs graphs;
    Clouds clouds;
};

}  // namespace skittish
