#pragma once

#include <functional>
#include <vector>

#include "body/columns.hpp"
#include "common/bands.hpp"

namespace skittish {

/// What one animal wants of another: its life, or its meat. The claims on one animal are settled by
/// distance and then by id, in the band that owns it. So no contest depends on slots or threads.
struct Claim {
    AnimalId target;
    AnimalId claimant;
    Vec2 place;  ///< of the claimant
    float z;
    float amount;  ///< in a unit that suits the contest
};

/// Calls `grant(claim, the target's slot)` in turn for each claim, from any band, on an animal that
/// this band owns.
void settle_claims(std::vector<Claim> claims, const View<Reads<col::position>>& herd,
                   const Bands& bands, const std::function<void(const Claim&, Slot)>& grant);

}  // namespace skittish
