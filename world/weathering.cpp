#include "world/weathering.hpp"

#include "common/maths/portable.hpp"

namespace skittish {
namespace {

/// The grass under an animal that has strayed from its band's ground is another band's.
void borrow_grass(const Context& context, const Smelling& herd, const Census& census,
                  const Bands& bands, Grass& grass) {
    const Belt own = bands.own_ground();
    std::vector<Vec2> places;
    for (const Cohort& cohort : census.cohorts) {
        if (context.conditions.species[cohort.species].diet != Diet::grass ||
            (own.contains(cohort.bounds.low.y) && own.contains(cohort.bounds.high.y)))
            continue;
        for (Slot slot = cohort.begin; slot < cohort.end; ++slot) {
            if (!own.contains(herd[col::position].y[slot]))
                places.push_back(herd[col::position][slot]);
        }
    }
    grass.borrow(places, bands);
}

}  // namespace

ScentReach::ScentReach(const Conditions& conditions) {
    for (const Species& species : conditions.species) {
        for (const auto& gains : species.nose.gains)
            keenest_ = std::max<double>(keenest_,
                                        std::ranges::max(gains) / species.nose.threshold.least());
    }
}

bool ScentReach::operator()(const Cloud& cloud, float distance_m) const {
    // A nose holds a cloud's peak to 10^25 thresholds, so it counts no cloud that is this deep.
    constexpr float deepest = 70;
    const float depth = cloud.falloff_per_m2 * square(std::max(0.99F * distance_m - 1, 0.0F));
    return depth < deepest &&
           cloud.peak * keenest_ * portable::rough_exp(-depth) > 0.99 * faintest_scent;
}

void smell_the_air(const Context& context, const Smelling& herd, const Census& census,
                   const Neighbours& neighbours, const Bands& bands, const Air& air, Grass& grass,
                   Clouds& clouds) {
    if (!context.sniffing()) return;
    const Conditions& conditions = context.conditions;
    air.clouds(context.time_s(), conditions.diffusion, conditions.weather, context.threads,
               clouds.all);
    if (bands.divided()) {
        const ScentReach is_smelt_at(conditions);
        const auto reaches = [&](const Cloud& cloud, const Belt& belt) {
            const float y = cloud.centre.y;
            return is_smelt_at(cloud, std::max(belt.south_m - y, y - belt.north_m));
        };
        air.share(bands, neighbours.other_bands, reaches, clouds.all);
        borrow_grass(context, herd, census, bands, grass);
    }
    sniff(context, herd, neighbours, clouds.all);
}

void age_air_and_grass(const Context& context, const Bands& bands, Air& air, Grass& grass) {
    air.blow(context.conditions.weather.wind(), 1 / context.tick_rate_hz);
    if (!context.sniffing()) return;
    const Conditions& conditions = context.conditions;
    air.age(context.time_s(), conditions.diffusion, bands);
    const double temperature_c =
        conditions.weather.temperature_at(context.time_s(), context.land.terrain.height_at({}));
    grass.grow(conditions.grass, temperature_c, context.sniff_interval_s());
}

}  // namespace skittish
