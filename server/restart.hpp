#pragma once

#include <memory>
#include <optional>
#include <string>

#include "world/model.hpp"

namespace skittish {

/// How a scenario is to be run again.
struct Restart {
    std::uint64_t seed = 0;
    std::uint32_t count = 0;  ///< of its first herd, if it has one

    /// With nothing changed.
    static Restart of(const Model& scenario);
    friend bool operator==(const Restart&, const Restart&) = default;
};

/// The first <herd> or <swarm> of a scenario, whose size a restart may change.
struct FirstHerd {
    std::string path;  ///< of its count, as for --set
    std::string species;
    std::uint32_t count = 0;
};
std::optional<FirstHerd> first_herd_of(const Model& scenario);

/// What --seed and --set would have made of the same files. Throws InputError.
std::shared_ptr<const Model> scenario_for(const Restart& restart, const Model& scenario);

}  // namespace skittish
