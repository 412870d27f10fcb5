#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "world/world.hpp"

namespace skittish {

/// What one animal's brain makes of this tick, and why.
struct Insight {
    /// A sensor, drive or emotion, and how far it moved the winner ahead of the runner-up: the lead
    /// as it is, less the lead with this signal held at 0.
    struct Reason {
        std::size_t unit;
        float effect;
    };

    const brain::Program* program = nullptr;
    /// Of an outside brain only the surface is known: what its body senses, and the emotions and
    /// the action that it last gave. `program` then points to this sketch of them.
    std::shared_ptr<const brain::Program> outside;
    std::vector<float> signals;  ///< the output of each of the program's units
    std::size_t winner = 0;      ///< a unit
    std::optional<std::size_t> runner_up;
    float lead = 0;  ///< the winner's bid over the runner-up's, persistence included
    float persistence_effect =
        0;  ///< the part of the lead that comes from having been chosen before
    std::vector<Reason> reasons;  ///< the largest effect first, whichever its sign
    std::vector<float> state;     ///< the rows of the brain's state

    /// This animal's value of one of the program's numbers.
    [[nodiscard]] float own(const Trait& number) const {
        return number.varies() ? state[number.row] : number.usual;
    }
};

/// For a world that has sensed and not yet thought. Nothing for an animal that is dead or scripted.
std::optional<Insight> insight_into(const World& world, AnimalId id);

/// What one individual has made an animal feel.
struct Recollection {
    AnimalId who;
    brain::Feeling centroid;
};
std::vector<Recollection> memories_of(const World& world, AnimalId id);

}  // namespace skittish
