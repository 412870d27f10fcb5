#include "figure/page/air.hpp"

#include <glm/common.hpp>

namespace skittish::figure::page {
namespace {

constexpr float most_lattice_steps = 96;
/// The page shows nothing outside these, which are decades from the weakest scent that a nose
/// detects.
constexpr float faintest_decades = -1.5F;
constexpr float strongest_decades = 3.5F;
constexpr double decade_unit = 0.1;

}  // namespace

// A point of a map packs into well under a byte, but a browser must hold them all.
Air::Air(const land::Countryside& ground, std::size_t most_bytes)
    : ground_(&ground), most_bytes_(most_bytes), moments_(most_bytes) {}

void Air::offer(double time_s, bool is_last, const World& world) {
    moments_.offer(is_last, [&] {
        const std::vector<Species>& species = world.settings().conditions().species;
        if (species.empty()) return Moment{time_s};
        const land::Scent scent(world, species[land::main_species_of(world.model())]);
        return Moment{time_s,
                      scent.map(*ground_, world.model().land.field.grown(50), most_lattice_steps)};
    });
}

Json Air::packed() {
    return moments_.fit(most_bytes_, [](const Thinned<Moment>::Chosen& moments) {
        Numbers times(unit_of_time(moments.empty() ? 0 : moments.back()->time_s));
        Numbers lattices(0.5);
        std::vector<glm::vec3> decades;
        for (const auto* const moment : moments) {
            const land::ScentMap& map = moment->map;
            times.add(moment->time_s);
            for (const float value :
                 {map.origin.x, map.origin.y, map.step_m, static_cast<float>(map.columns),
                  static_cast<float>(map.rows)})
                lattices.add(value);
            for (const glm::vec3& point : map.decades)
                decades.push_back(glm::clamp(point, faintest_decades, strongest_decades));
        }
        return Json{{"times", times.packed()},
                    {"lattices", lattices.packed()},
                    {"decades", packed_vectors(decades, decade_unit, std::identity{})},
                    {"faintest", faintest_decades},
                    {"strongest", strongest_decades},
                    {"colours", land::scent_colours}};
    });
}

}  // namespace skittish::figure::page
