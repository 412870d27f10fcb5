#pragma once

#include <array>
#include <string>
#include <vector>

#include "common/net/messages.hpp"

namespace skittish {

/// Why a datagram was dropped, in the order that a world checks.
enum class Drop : std::uint8_t { key, format, version, connection, stale, impossible };
inline constexpr auto drop_names = std::to_array<std::string_view>(
    {"wrong_key", "malformed", "wrong_version", "unknown_connection", "stale", "impossible"});

struct Traffic {
    std::uint64_t resends = 0;
    std::uint64_t late_intents = 0;  ///< counted by animal
};

/// How a world is getting on, for `skittish status`.
struct Report {
    struct Daemon {
        std::string address;
        net::Role role = net::Role::brain;
        std::uint32_t process = 0;
        std::uint32_t animals = 0;
        std::string ids;          ///< such as "0-18,20"
        double round_trip_s = 0;  ///< 0 until it has been measured
        double silent_s = 0;
        Traffic traffic;
    };

    std::string scenario;
    std::string state;  ///< "waiting", "running" or "paused"
    Tick tick = 0;
    Tick ticks = 0;
    double ticks_per_s = 0;
    std::uint32_t living = 0;
    std::uint32_t unassigned = 0;
    std::uint32_t viewers = 0;
    Traffic traffic;
    std::vector<std::pair<std::string, std::uint64_t>> dropped;
    std::vector<Daemon> daemons;
};

Bytes encode_report(const Report& report);
/// Throws Malformed. Every text is safe to print.
Report decode_report(ByteView bytes);

/// "0-18,20", cut short with "..." if it is long.
std::string ranges_of(std::vector<AnimalId> ids);

}  // namespace skittish
