#pragma once

#include "server/run/run_request.hpp"
#include "world/world.hpp"

/// How a world is made, in one process or in every rank at once.
namespace skittish {

/// One process of a split world.
struct Rank {
    BandExchange* exchange;
    std::string host;
    std::uint32_t ranks_on_host = 1;
};

/// Makes the world, or rank 0's band of it while the other ranks make theirs. Throws InputError if
/// any host has too little memory.
World make_world(const std::shared_ptr<const Model>& model, const RunRequest& request,
                 const Rank* rank = nullptr);
/// For any other rank, makes its band of the world that rank 0 makes.
World make_band(const Rank& rank);

}  // namespace skittish
