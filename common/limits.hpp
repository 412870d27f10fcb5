#pragma once

#include <cstddef>
#include <cstdint>

/// The largest input that Skittish accepts. docs/xml.md lists these for users.
namespace skittish::limits {

/// These take about 250 GB, so they need many hosts.
inline constexpr std::uint32_t animals = 500'000'000;
inline constexpr std::uint32_t ranks = 4'096;
inline constexpr std::uint32_t threads = 1'024;
inline constexpr std::uint32_t placed_animals = 1'000;
inline constexpr std::uint32_t watched = 64;     ///< the others that one animal keeps an eye on
inline constexpr std::uint32_t fliers = 20'000;  ///< in one swarm
/// Positions are 32-bit floats, which resolve 1 mm out to 16 km from the origin.
inline constexpr double field_side_m = 20'000;
inline constexpr double reach_m = field_side_m / 2;
inline constexpr double altitude_m = 9'000;
inline constexpr double duration_s = 100 * 86'400.0;
/// With the longest duration, a tick number still fits 32 bits.
inline constexpr double tick_rate_hz = 480;
inline constexpr std::size_t file_bytes = std::size_t{64} << 20U;
inline constexpr int xml_depth = 32;
/// A file with the most of both is read in under 1 GB.
inline constexpr std::size_t xml_tags = 1'000'000;
inline constexpr std::size_t xml_attributes = 4'000'000;
inline constexpr std::size_t name_length = 64;
inline constexpr std::size_t species = 250;
inline constexpr std::size_t traits = 32;  ///< a species' genes, and the values that differ by sex
inline constexpr std::size_t events = 10'000;
inline constexpr std::size_t barriers = 250'000;  ///< those of the scenario and its maps together
inline constexpr std::size_t ponds = 1'000;
inline constexpr std::size_t gates = 1'000;
inline constexpr std::size_t beacons = 1'000;
inline constexpr int height_map_side = 8'192;
inline constexpr std::size_t layers = 64;
inline constexpr std::size_t raster_cells = 4'000'000;  ///< a finer map is averaged

inline constexpr std::size_t drives = 32;
inline constexpr std::size_t emotions = 32;
inline constexpr std::size_t sensors = 128;
/// With the most drives and emotions, a brain's state still fits one datagram.
inline constexpr std::size_t memory_slots = 24;
inline constexpr std::size_t nodes = 1'000;
inline constexpr std::size_t actions_per_brain = 255;
inline constexpr std::size_t brain_bytes = std::size_t{1} << 20U;
inline constexpr std::size_t brains = 1'000;
inline constexpr std::uint32_t brain_processes = 4'096;

}  // namespace skittish::limits
