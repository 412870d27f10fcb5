#pragma once

#include "body/herd.hpp"

namespace skittish {

/// Keeps each travelling animal's route. The body proposes the shortest, the brain may refuse to
/// pass someone on it, and the body then proposes the next, until none is left.
class Wayfinder {
  public:
    /// A sense: it sets `no-route`, `water-known` and each stimulus's `on-route`.
    void find_ways(const Context& context, Herd& herd);
    /// For when a gate has moved, or bodies have changed size.
    void start_again(Herd& herd);

  private:
    void keep_up(const Context& context, Herd& herd);
    /// Plans a route if the animal has an errand and needs one. Null if its way is plain.
    const Journey* set_out(const Context& context, Herd& herd, AnimalId id);
    Routes& graph_for(const Context& context, std::uint8_t species);

    std::map<std::uint8_t, Routes> graphs_;  ///< by species; only a cache
};

/// The places that an animal means to walk to, in order. Empty if it has no errand, or no route.
Route route_of(const Context& context, const Herd& herd, AnimalId id);

}  // namespace skittish
