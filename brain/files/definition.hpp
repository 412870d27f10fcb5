#pragma once

#include <string>
#include <vector>

#include "brain/program.hpp"
#include "common/error.hpp"
#include "common/xml/reader.hpp"

namespace skittish::brain {

/// The senses that a body has. A brain that is read with none may name any: a daemon leaves it to
/// the world to refuse one that does not exist.
using KnownSenses = std::span<const std::string_view>;

std::string read_sense(const xml::Element& element, std::string_view attribute, KnownSenses known);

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
        Parameters parameters;
        std::vector<Input> inputs;
        Location where;
        std::string sense;  ///< of a sensor of the body
    };

    std::vector<Unit> units;
    float persistence = 0;
    Location where;
    std::optional<Memory> memory;
    KnownSenses known_senses;
};

/// Throws at a name that is unknown or used twice, at a cycle, and at a brain that cannot act.
Program compile(Definition definition);

/// Throws at the first cycle. Inputs that name no unit are passed over.
void reject_cycles(const Definition& definition);

}  // namespace skittish::brain
