#include "figure/land/scent.hpp"

#include <glm/common.hpp>
#include <glm/exponential.hpp>

namespace skittish::figure::land {
namespace {

constexpr float finest_step_m = 0.5F;

ScentMap lattice_over(const Box& box, float most_steps) {
    const float step_m = std::exp2(std::ceil(std::log2(
        std::max({box.size().x / most_steps, box.size().y / most_steps, finest_step_m}))));
    return {.step_m = step_m,
            .origin = Vec2{std::floor(box.low.x / step_m), std::floor(box.low.y / step_m)} * step_m,
            .columns = static_cast<std::size_t>(box.size().x / step_m) + 3,
            .rows = static_cast<std::size_t>(box.size().y / step_m) + 3};
}

/// How many of `count` lines of the lattice come before `offset_m`.
std::size_t lines_before(const ScentMap& map, float offset_m, std::size_t count) {
    return static_cast<std::size_t>(
        std::clamp(std::ceil(offset_m / map.step_m), 0.0F, static_cast<float>(count)));
}

}  // namespace

Scent::Scent(const World& world, const Species& smeller) : nose_height_m_(smeller.height_m.usual) {
    for (const Cloud& cloud : world.clouds()) {
        const bool own = world.settings().conditions().species[cloud.species].name == smeller.name;
        const float gain = smeller.nose.gain(
            own ? OdourOrigin::own_species : OdourOrigin::other_species, cloud.odour);
        const float peak = cloud.peak * gain / smeller.nose.threshold.usual;
        if (peak <= ScentMap::faintest) continue;
        const float reach_m = std::sqrt(std::log(peak / ScentMap::faintest) / cloud.falloff_per_m2);
        puffs_.push_back({cloud, peak, Box::around(cloud.centre).grown(reach_m)});
    }
}

ScentMap Scent::map(const Countryside& ground, const Box& window, float most_steps) const {
    std::optional<Box> extent;
    for (const Puff& puff : puffs_) {
        if (puff.bounds.meets(window)) extent = puff.bounds.joined(extent.value_or(puff.bounds));
    }
    if (!extent) return {};
    ScentMap map =
        lattice_over({window.nearest(extent->low), window.nearest(extent->high)}, most_steps);

    std::vector<glm::vec3> noses;
    for (std::size_t row = 0; row < map.rows; ++row) {
        for (std::size_t column = 0; column < map.columns; ++column)
            noses.push_back(ground.spot(map.point(column, row), nose_height_m_));
    }
    std::vector<glm::vec3> strengths(noses.size());
    for (const auto& [cloud, peak, bounds] : puffs_) {
        const Vec2 low = bounds.low - map.origin;
        const Vec2 high = bounds.high - map.origin;
        const std::size_t end_row = lines_before(map, high.y, map.rows);
        const std::size_t first_column = lines_before(map, low.x, map.columns);
        const std::size_t end_column = lines_before(map, high.x, map.columns);
        for (std::size_t row = lines_before(map, low.y, map.rows); row < end_row; ++row) {
            for (std::size_t column = first_column; column < end_column; ++column) {
                const std::size_t i = row * map.columns + column;
                const glm::vec3 offset = noses[i] - raised(cloud.centre, cloud.z);
                strengths[i][static_cast<int>(cloud.odour)] +=
                    peak * std::exp(-cloud.falloff_per_m2 * glm::dot(offset, offset) -
                                    cloud.settling_per_m * offset.z);
            }
        }
    }
    for (const glm::vec3& strength : strengths)
        map.decades.push_back(glm::log(glm::clamp(strength, ScentMap::faintest, 1e6F)) /
                              std::numbers::ln10_v<float>);
    return map;
}

std::uint8_t main_species_of(const Model& scenario) {
    std::vector<std::uint32_t> counts(scenario.settings.conditions().species.size());
    for (const Group& group : scenario.groups) counts[group.species] += group.count;
    return static_cast<std::uint8_t>(std::ranges::max_element(counts) - counts.begin());
}

}  // namespace skittish::figure::land
