#include "body/claims.hpp"

#include <iterator>
#include <tuple>

namespace skittish {

void settle_claims(std::vector<Claim> claims, const View<Reads<col::position>>& herd,
                   const Bands& bands, const std::function<void(const Claim&, Slot)>& grant) {
    // A target may be in no band, if it was a carcass that has just decayed.
    const auto is_here = [&](const Claim& claim) { return herd.owns(herd.slot_of(claim.target)); };
    const auto elsewhere = std::ranges::partition(claims, is_here);
    const std::vector<Claim> pooled =
        bands.pool_items(std::vector(elsewhere.begin(), elsewhere.end()));
    claims.erase(elsewhere.begin(), elsewhere.end());
    std::ranges::copy_if(pooled, std::back_inserter(claims), is_here);
    std::ranges::sort(claims, {}, [&](const Claim& claim) {
        const Vec2 offset = herd[col::position][herd.slot_of(claim.target)] - claim.place;
        return std::tuple(claim.target, length_squared(offset), claim.claimant);
    });
    for (const Claim& claim : claims) grant(claim, herd.slot_of(claim.target));
}

}  // namespace skittish
