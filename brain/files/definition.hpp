#pragma once

#include <string>
#include <vector>

#include "brain/program.hpp"
#include "common/error.hpp"

namespace skittish::brain {

/// A brain as its file describes it: units that refer to each other by name.
struct Definition {
    struct Input {
        std::string from;
        std::string times;  ///< may be empty
        float weight = 1;
        Location where;
    };

    struct Unit {
        std::string name;
        Part part;
        Tuning tuning;
        std::vector<Input> inputs;
        Location where;
    };

    std::vector<Unit> units;
    float persistence = 0;
    Location where;
    std::optional<Profile> profile;
};

/// Throws at a name that is unknown or used twice, at a cycle, and at a brain that cannot act.
Program compile(Definition definition);

/// Throws at the first cycle. Inputs that name no unit are passed over.
void reject_cycles(const Definition& definition);

}  // namespace skittish::brain
