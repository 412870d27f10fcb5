#include "body/claims.hpp"

#include <tuple>

namespace skittish {

void settle_claims(std::vector<Claim> claims, const View<Reads<col::position>>& herd,
                   const Bands& bands, const std::function<void(const Claim&, Slot)>& grant) {
    claims = bands.pool(std::move(claims));
    std::erase_if(claims,
                  [&](const Claim& claim) { return !herd.owns(herd.slot_of(claim.target)); });
    std::ranges::sort(claims, {}, [&](const Claim& claim) {
        const Vec2 offset = herd[col::position][herd.slot_of(claim.target)] - claim.place;
        return std::tuple(claim.target, length_squared(offset), claim.claimant);
    });
    for (const Claim& claim : claims) grant(claim, herd.slot_of(claim.target));
}

}  // namespace skittish
