#pragma once

#include "figure/land/countryside.hpp"
#include "world/world.hpp"

namespace skittish::figure::land {

/// By Odour, as 0xRRGGBB. They stand out from grass by brightness as well as by hue.
inline constexpr std::array<std::uint32_t, pheromone_count> scent_colours{0xFFB0EE, 0xD55E00,
                                                                          0xF0E442};

/// Strengths of scent at the points of a square lattice, row by row from the south-west. A strength
/// is a multiple of the weakest scent that a nose can detect.
struct ScentMap {
    /// Anything weaker counts as this.
    static constexpr float faintest = 0.002F;

    float step_m = 1;
    Vec2 origin;
    std::size_t columns = 0;
    std::size_t rows = 0;
    std::vector<glm::vec3> decades;  ///< the decimal logarithm of each pheromone's strength

    [[nodiscard]] Vec2 point(std::size_t column, std::size_t row) const {
        return origin + Vec2{static_cast<float>(column), static_cast<float>(row)} * step_m;
    }
};

/// The scent in the air, as one species would smell it.
class Scent {
  public:
    struct Puff {
        Cloud cloud;
        float peak = 0;  ///< its strength at its centre
        Box bounds;
    };

    Scent(const World& world, const Species& smeller);

    [[nodiscard]] const std::vector<Puff>& puffs() const { return puffs_; }
    /// At the height of a nose, over as much of `window` as has any scent. The lattice has about
    /// `most_steps` along its longer side, and keeps its place as scent spreads, so edges do not
    /// crawl.
    [[nodiscard]] ScentMap map(const Countryside& ground, const Box& window,
                               float most_steps) const;

  private:
    float nose_height_m_;
    std::vector<Puff> puffs_;
};

/// The species that the scenario has most of. Scent is shown as it would smell it.
std::uint8_t main_species_of(const Model& scenario);

}  // namespace skittish::figure::land
