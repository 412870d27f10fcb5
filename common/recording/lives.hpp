#pragma once

#include <map>
#include <string>
#include <vector>

#include "common/bytes.hpp"
#include "common/vocabulary.hpp"

/// The events by which animals come into a recording and leave it.
namespace skittish {

/// Consecutive animals of one species.
struct AnimalRange {
    AnimalId first = 0;
    std::uint32_t count = 0;
    std::string kind;

    friend bool operator==(const AnimalRange&, const AnimalRange&) = default;
};

/// What some animals are born with. Each list has a value for each of them, or else is empty.
struct Pedigree {
    std::vector<Sex> sexes;
    std::vector<AnimalId> mothers;  ///< `no_animal` for one that is unknown
    std::vector<AnimalId> fathers;
    std::map<std::string, std::vector<float>> genes;  ///< by name

    friend bool operator==(const Pedigree&, const Pedigree&) = default;
};

/// No bytes at all for a pedigree that says nothing.
Bytes encode(const Pedigree& pedigree);
/// Throws Malformed unless it could be the pedigree of these animals.
Pedigree decode_pedigree(ByteView bytes, const AnimalRange& animals);

/// Animals that appeared together: founders, placed animals or newborns. They take the next ids.
struct Births {
    Tick tick = 0;  ///< that of the input that placed them, or else the first that has them
    AnimalRange animals;
    Pedigree pedigree;

    friend bool operator==(const Births&, const Births&) = default;
};

/// Animals whose lives ended together, for one reason.
struct Deaths {
    /// The cause when a watcher takes an animal out of the world.
    static constexpr std::string_view removed = "removed";

    Tick tick = 0;  ///< that of the input that removed them, or else the first that has them dead
    std::string cause;  ///< empty if it is unknown
    std::vector<AnimalId> animals;

    friend bool operator==(const Deaths&, const Deaths&) = default;
};

}  // namespace skittish
