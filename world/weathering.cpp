#include "world/weathering.hpp"

namespace skittish {

void smell_the_air(const Context& context, const Sniffing& herd, const Neighbours& neighbours,
                   const Air& air, const Bands& /*bands*/, Clouds& clouds) {
    if (!context.sniffing()) return;
    const Conditions& conditions = context.conditions;
    air.clouds(context.time_s(), conditions.diffusion, conditions.weather, context.threads, clouds.all);
    sniff(context, herd, neighbours, clouds.all);
}

void blow_wind(const Context& context, Air& air) {
    air.blow(context.conditions.weather.wind(), 1 / context.tick_rate_hz);
}

void age_air_and_grass(const Context& context, const Bands& /*bands*/, Air& air, Grass& grass) {
    if (!context.sniffing()) return;
    const Conditions& conditions = context.conditions;
    air.age(context.time_s(), conditions.diffusion);
    const double temperature_c =
        conditions.weather.temperature_at(context.time_s(), context.land.terrain.height_at({}));
    grass.grow(conditions.grass, temperature_c, context.sniff_interval_s());
}

}  // namespace skittish
