#include "world/weathering.hpp"

#include "common/maths/portable.hpp"

namespace skittish {
namespace {

/// No nose counts the cloud from farther off than this.
float farthest_smelt_m(const Conditions& conditions, const Cloud& cloud) {
    double keenest = 0;
    for (const Species& species : conditions.species) {
        for (const auto& gains : species.nose.gains)
            keenest =
                std::max<double>(keenest, gains.at(index(cloud.odour)) / species.nose.threshold);
    }
    const double depth = portable::log(std::max(cloud.peak * keenest / faintest_scent, 1.0));
    return 1 + 1.01F * static_cast<float>(std::sqrt(depth / cloud.falloff_per_m2));
}

}  // namespace

void smell_the_air(const Context& context, const Sniffing& herd, const Neighbours& neighbours,
                   const Air& air, const Bands& bands, Clouds& clouds) {
    if (!context.sniffing()) return;
    const Conditions& conditions = context.conditions;
    air.clouds(context.time_s(), conditions.diffusion, conditions.weather, context.threads,
               clouds.all);
    air.share(
        bands, [&](const Cloud& cloud) { return farthest_smelt_m(conditions, cloud); }, clouds.all);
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
