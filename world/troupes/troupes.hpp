#pragma once

#include "body/flight/swarm.hpp"
#include "world/troupes/drill.hpp"

namespace skittish {

/// The groups of a scenario that act as one: swarms, and herds that make formations. In each call,
/// `orders` are Settings::swarms.
class Troupes {
  public:
    using Orders = std::span<const flight::Orders>;

    struct Troupe {
        std::optional<flight::Swarm> swarm;
        std::size_t orders = 0;  ///< a swarm's index in those
        std::optional<Drill> drill;
    };

    /// Once the animals are born. `scenario` must outlive this.
    void gather(const Scenario& scenario, const Context& context, Orders orders, Herd& herd);
    /// Tells those in formations their goals.
    void cue(const Context& context, Orders orders, Herd& herd);
    /// Steers and moves the swarms.
    void fly(const Context& context, Orders orders, Herd& herd);

    [[nodiscard]] const std::vector<Troupe>& all() const { return troupes_; }
    /// The one with these orders, or null if it has no animals.
    [[nodiscard]] const flight::Swarm* swarm(std::size_t orders) const;

    void save(Checkpoint& checkpoint) const;
    void restore(const Checkpoint& checkpoint);

  private:
    std::vector<Troupe> troupes_;
};

}  // namespace skittish
