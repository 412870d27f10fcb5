#pragma once

#include <optional>

#include "body/herd.hpp"

/// What a brain that steers for itself needs beyond the senses: places and directions, in metres
/// and degrees. They are worked out only when asked for, and tell nothing that the animal cannot
/// sense. docs/protocol.md defines each.
namespace skittish {

/// Something that an animal may be able to point to.
enum class Landmark : std::uint8_t { prey, predator, carcass, water, flock, charge, stray };

/// One number of an outside brain's percept.
struct Reading {
    enum class Kind : std::uint8_t { sense, x, y, z, heading, speed, species, bearing, distance };

    std::string name;
    Kind kind = Kind::sense;
    Sense sense{};
    Landmark landmark{};
};

/// Every sense, and then every other reading.
std::vector<Reading> all_readings();

/// A row for each of `readings`, with a value for each of `ids`. For a herd that has sensed.
std::vector<float> take_readings(const Context& context, const Herd& herd,
                                 std::span<const Reading> readings, std::span<const AnimalId> ids);

}  // namespace skittish
