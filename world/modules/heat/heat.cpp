// How hot an animal finds the air.
#include "world/module.hpp"
#include "world/schedule.hpp"
#include "world/senses.hpp"

namespace skittish {
namespace {

/// A species' <warmth>. The sense is 0 up to `from_c`, and 1 once it is `span_c` hotter.
struct HeatRange {
    Trait from_c = 20;
    Trait span_c = 15;
};

constexpr col::Of<"sense.heat", float> heat_felt{"", bounds::share, Keep::percept};

void read_heat_range(const xml::Element& root, Species& species) {
    auto& range = species.modules.edit<HeatRange>();
    const xml::Element element = root.child("warmth");
    element.read("from", range.from_c, {-90, 90, "°C"});
    element.read("span", range.span_c, {0.1, 180, "°C"});
}

void feel_heat(const Context& context, const View<Reads<col::z>, Writes<heat_felt>>& herd,
               const Cohort& cohort) {
    if (!context.sniffing()) return;
    const HeatRange range = context.conditions.species[cohort.species].modules.get<HeatRange>();
    const Weather& weather = context.conditions.weather;
    const auto ground_c = static_cast<float>(weather.temperature_at(context.time_s()));
    const auto lapse_c_per_m = static_cast<float>(weather.lapse_c_per_m);
    for (Slot slot = cohort.begin; slot < cohort.end; ++slot) {
        const float here_c = ground_c - lapse_c_per_m * herd[col::z][slot];
        herd[heat_felt][slot] = std::min(
            std::max(0.0F, (here_c - herd.own(range.from_c, slot)) / herd.own(range.span_c, slot)),
            1.0F);
    }
}

}  // namespace

extern const Module heat_module{
    .species_element = "warmth",
    .read_species = read_heat_range,
    .add_senses = [](Senses& senses) { senses.report<heat_felt>("heat"); },
    .add_phases =
        [](Schedule& schedule) {
            if (schedule.reads("heat")) schedule.at(Hook::sense).for_cohorts("nose", feel_heat);
        }};

}  // namespace skittish
