#pragma once

#include <array>

#include "environment/barriers.hpp"

namespace skittish {

/// The banks of lakes and streams at which an animal can drink.
///
/// They are grouped in stretches, which end where a fence or a cliff comes down to the water. An
/// animal that can reach one point of a stretch can reach the rest, so a search for water need try
/// only the nearest point of each.
class Shores {
  public:
    Shores() = default;
    /// Each of `banks` has its water on its left, and they come in the order of their outlines.
    Shores(std::span<const Barrier> banks, const Barriers& barriers);

    [[nodiscard]] const std::vector<Barrier>& banks() const { return banks_; }
    /// The number of the nearest bank. There must be one.
    [[nodiscard]] std::uint32_t nearest(Vec2 point) const;
    /// The nearest place on each of the `count` nearest stretches that is `gap_m` from the water.
    [[nodiscard]] std::vector<Vec2> drinking_places(Vec2 point, float gap_m,
                                                    std::size_t count) const;

  private:
    /// A range of the banks. Its halves are its children, at twice its number and the next.
    struct Node {
        std::uint32_t number;
        Span banks;

        [[nodiscard]] bool is_leaf() const { return banks.size() <= 4; }
        [[nodiscard]] std::array<Node, 2> halves() const;
    };
    struct Found {
        float distance_m;
        std::uint32_t bank;

        friend auto operator<=>(const Found&, const Found&) = default;
    };

    void add_open_parts(const Barrier& bank, const Barriers& barriers);
    Box measure(const Node& node);
    /// Keeps in `found` the nearest bank of each of the `count` nearest stretches, in order.
    void search(const Node& node, Vec2 point, std::size_t count, std::vector<Found>& found) const;
    [[nodiscard]] Node root() const { return {1, {0, static_cast<std::uint32_t>(banks_.size())}}; }

    std::vector<Barrier> banks_;
    std::vector<std::uint32_t> stretch_of_;  ///< by bank
    std::vector<Box> boxes_;                 ///< round each node's banks
};

}  // namespace skittish
