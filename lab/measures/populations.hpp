#pragma once

#include <memory>

#include "lab/measures/glossary.hpp"
#include "lab/measures/measures.hpp"

namespace skittish {
class World;
struct Model;
}  // namespace skittish

namespace skittish::lab {

/// Follows the species that breed in a running world: their numbers, and their genes.
class PopulationLog {
  public:
    PopulationLog(const World& world, const MeasureOptions& options);

    /// Call after every tick.
    void follow();
    /// Each finding has a name such as "sheep_living". There are none for a world with no births.
    [[nodiscard]] std::vector<std::pair<MeasureDefinition, double>> findings() const;

  private:
    struct Population {
        std::uint8_t species;
        Moments living;
    };

    const World* world_;
    double from_s_;
    double until_s_;
    std::vector<Population> populations_;
};

/// What those findings would be of, in this scenario.
std::vector<MeasureDefinition> population_measures(const std::shared_ptr<const Model>& scenario);

}  // namespace skittish::lab
