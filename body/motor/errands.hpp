#pragma once

#include "body/herd.hpp"

namespace skittish {

/// What an action asks of the body this tick.
struct Urge {
    static constexpr float anywhere_m = 1e6F;

    Posture posture = Posture::standing;
    Vec2 velocity;
    bool sociable = false;
    float range_m = anywhere_m;  ///< it does not look for barriers beyond this
};

inline constexpr float slowest_walk_m_per_s = 0.1F;
/// Standing, walking or running, as the body is going now.
Posture gait_of(const Herd& herd, AnimalId id);

/// The actions that take an animal to or from something.
class Errands {
  public:
    Errands(const Context& context, const Herd& herd, const Species& species, AnimalId id)
        : context_(&context),
          herd_(&herd),
          species_(&species),
          id_(id),
          here_(herd.bodies.position[id]) {}

    /// Makes for `place`, slowing over the last of `range_m`.
    [[nodiscard]] Urge make_for(Vec2 place, float speed_m_per_s, float range_m) const;
    [[nodiscard]] Urge go_to_water() const;
    [[nodiscard]] Urge travel() const;
    [[nodiscard]] Urge approach() const;
    [[nodiscard]] Urge avoid() const;
    [[nodiscard]] Urge huddle() const;

  private:
    /// Nothing on the last leg, which the errand itself knows how to end.
    [[nodiscard]] std::optional<Urge> follow_route(Errand errand, float speed_m_per_s) const;
    [[nodiscard]] float walk_m_per_s() const {
        return species_->motion.walk_m_per_s * herd_->bodies.pace[id_];
    }

    const Context* context_;
    const Herd* herd_;
    const Species* species_;
    AnimalId id_;
    Vec2 here_;
};

}  // namespace skittish
