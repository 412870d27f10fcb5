#pragma once

#include "server/net/report.hpp"
#include "server/ranks/orders.hpp"

/// What the ranks tell rank 0 of themselves.
namespace skittish {

/// Those that began and ended in one tick.
struct Lives {
    std::vector<Descent> births;
    std::vector<Death> deaths;
};

/// After every tick.
struct TickNews {
    std::uint64_t living = 0;
    BandExchange::Traffic sent;  ///< so far
    Lives lives;
    std::vector<AnimalId> late;  ///< the animals whose daemons answered too late

    static auto fields(auto& m) {
        return std::tie(m.living, m.sent, m.lives.births, m.lives.deaths, m.late);
    }
};

/// At the end of the run.
struct FinalNews {
    Traffic traffic;
    std::uint64_t dropped = 0;
    std::uint64_t peak_bytes = 0;
};

/// For rank 0, the news of all the ranks together.
TickNews pooled(const World& world, const TickNews& own);
/// Ends the other ranks. For rank 0, it gives the sums of all their news, and the largest peak.
FinalNews end_ranks(const World& world, FinalNews own = {});
/// For rank 0, its report with the other ranks' animals, daemons and traffic added.
Report pooled(const World& world, Report own);

}  // namespace skittish
