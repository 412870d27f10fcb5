#pragma once

#include <array>
#include <limits>
#include <span>
#include <vector>

#include "environment/barriers.hpp"

namespace skittish {

/// The places where a route may bend, in a k-d tree.
class Buoys {
  public:
    static constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();
    static constexpr std::size_t sectors = 8;
    /// For each sector of the compass, the nearest buoy that can be walked to, or `none`. So few
    /// links still join whatever all of them would (Clarkson, "Approximation algorithms for
    /// shortest path motion planning", 1987).
    using Links = std::array<std::uint32_t, sectors>;

    /// Their order here does not depend on the order given.
    explicit Buoys(std::vector<Vec2> places);

    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(places_.size()); }
    [[nodiscard]] Vec2 operator[](std::uint32_t buoy) const { return places_[buoy]; }

    /// For a walker who keeps `margin_m` from `barriers`, and from those `also` in its way.
    [[nodiscard]] Links links_from(Vec2 place, const Barriers& barriers, float margin_m,
                                   std::vector<Barrier> also) const;

  private:
    class Lookout;

    /// A range of the buoys. Its halves are its children, at twice its number and the next.
    struct Node {
        std::uint32_t number;
        std::uint32_t begin;
        std::uint32_t end;

        [[nodiscard]] bool is_leaf() const { return end - begin <= 8; }
        [[nodiscard]] std::uint32_t middle() const { return begin + (end - begin) / 2; }
        [[nodiscard]] Node first_half() const { return {2 * number, begin, middle()}; }
        [[nodiscard]] Node second_half() const { return {2 * number + 1, middle(), end}; }
    };

    void arrange(const Node& node);

    std::vector<Vec2> places_;
    std::vector<Box> boxes_;  ///< round each node's buoys
};

}  // namespace skittish
