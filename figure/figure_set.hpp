#pragma once

#include <map>
#include <span>

#include "body/species.hpp"
#include "common/sources.hpp"
#include "figure/animator.hpp"

namespace skittish::figure {

/// The figures of a scenario's species, ready to draw. Species that name one figure share it.
class FigureSet {
  public:
    /// `files` are those kept with the scenario. Throws InputError if a figure or a model is
    /// broken.
    FigureSet(std::span<const Species> species, const Sources::Files& files, std::uint64_t seed);

    [[nodiscard]] const Figure& figure(std::size_t species) const {
        return figures_.at(species_[species].figure);
    }
    /// What an individual's figure is multiplied by, apart from any size that its samples have.
    [[nodiscard]] float scale(std::size_t species, AnimalId id, const AnimalSample& now) const;
    /// An animator for one individual, at its own size. It must not outlive this object.
    [[nodiscard]] Animator animator(std::size_t species, AnimalId id, const AnimalSample& now,
                                    double time_s) const;

  private:
    std::vector<Species> species_;
    std::map<std::string, Figure> figures_;
    std::uint64_t seed_;
};

}  // namespace skittish::figure
