#include "common/synonyms.hpp"

#include <array>

#include "common/text.hpp"

namespace skittish {
namespace {

struct Synonyms {
    std::string_view ours;
    std::string_view everyday;  ///< with spaces between
};

/// A word that is listed twice means the first of ours that is known where it was written.
constexpr auto synonyms = std::to_array<Synonyms>({
    // Elements.
    {"water", "pond lake river stream pool puddle brook trough waterhole"},
    {"rock", "stone boulder"},
    {"tree", "bush shrub wood woods forest"},
    {"fence", "pen paddock enclosure barrier"},
    {"wall", "hedge"},
    {"gate", "door gateway"},
    {"fold", "sheepfold corral"},
    {"field", "meadow ground terrain world hill hills"},
    {"grass", "pasture food"},
    {"weather", "wind temperature climate"},
    {"herd", "flock group pack animals sheep deer goats zebras wolves"},
    {"animal", "wolf dog sheepdog predator person shepherd goat zebra"},
    {"swarm", "bees"},
    {"goal", "target destination"},
    {"waypoint", "point path route"},
    // Attributes.
    {"count", "number n size animals"},
    {"radius", "r size diameter"},
    {"depth", "height length"},
    {"species", "type kind"},
    {"heading", "direction facing angle"},
    {"top-speed", "speed max-speed"},
    {"pace", "speed"},
    {"wind-speed", "wind"},
    {"wind-from", "wind-direction"},
    {"at", "time t when"},
    {"t", "time at"},
    {"duration", "time length seconds"},
    {"open", "closed shut"},
    // Species.
    {"sheep", "ewe ewes lamb lambs ram"},
    {"wolf", "wolves"},
    {"dog", "sheepdog collie"},
    {"person", "human people shepherd farmer"},
    // Commands and options.
    {"view", "replay play watch show open"},
    {"run", "simulate start"},
    {"check", "validate"},
    {"--duration", "--time --seconds --length"},
    {"--out", "--output --record --save"},
    {"--view", "--watch --show"},
});

}  // namespace

std::optional<std::string_view> synonym_among(std::string_view word,
                                              std::span<const std::string_view> known) {
    for (const auto& [ours, everyday] : synonyms) {
        if (!index_of(known, ours)) continue;
        for (const auto other : std::views::split(everyday, ' ')) {
            if (std::ranges::equal(other, word)) return ours;
        }
    }
    return std::nullopt;
}

}  // namespace skittish
