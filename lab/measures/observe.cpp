#include "lab/measures/observe.hpp"

#include <utility>

#include "lab/measures/accumulator.hpp"
#include "lab/measures/figures.hpp"
#include "lab/measures/populations.hpp"
#include "lab/tracks/frames.hpp"
#include "server/snapshot.hpp"

namespace skittish::lab {
namespace {

std::vector<std::pair<std::string, double>> findings_of(const Measures& measures,
                                                        const World& world) {
    std::vector<std::pair<std::string, double>> row;
    const auto add = [&row](std::string_view name, auto value) {
        row.emplace_back(name, static_cast<double>(value));
    };
    for (std::size_t i = 0; i < measure_names.size(); ++i)
        add(measure_names.at(i), measures.spreads.at(i).mean);
    add("complexity", measures.complexity);
    add("centred_complexity", measures.centred_complexity);
    add("duration", world.time_s());
    add("folded", world.done());

    const Behaviour behaviour = measures.behaviour.value_or(Behaviour{});
    add("catches", behaviour.catches);
    add("deaths", behaviour.deaths);
    add("survivors", behaviour.survivors);
    add("alarms", behaviour.alarms);
    add("alarm_animals", behaviour.widest_alarm.animals);
    add("alarm_start", behaviour.widest_alarm.start_s);
    add("alarm_spread", behaviour.widest_alarm.spread_s);
    add("alarm_reach", behaviour.widest_alarm.reach_m);
    add("alarm_speed", behaviour.widest_alarm.speed_m_per_s);
    for (std::size_t i = index(Action::dead) + 1; i < action_names.size(); ++i)
        add("budget_" + std::string(action_names.at(i)), behaviour.share(static_cast<Action>(i)));
    add("vigilance", behaviour.vigilance());
    add("detection_distance", behaviour.detection_m);
    for (const NamedFigure& figure : figures_of(measures.grazing))
        add("grazing_" + figure.name, figure.value);
    add("escapes", measures.escapes.size());
    for (const NamedFigure& figure : figures_of(measures.escapes))
        add("escape_" + figure.name, figure.value);
    return row;
}

}  // namespace

Observation observe_run(World& world, const MeasureOptions& options, bool keep_tracks,
                        const std::function<bool()>& stop) {
    const Model& scenario = world.model();
    const double rate_hz = options.step_s ? 1 / *options.step_s : usual_rate_hz;
    const std::vector<Tracks::Animal> animals =
        animals_of(recording_head(world, rate_hz), scenario);
    MeasureOptions stepped = options;
    stepped.step_s = 1 / rate_hz;
    MeasureAccumulator accumulator(animals, stepped, true);
    PopulationLog populations(world, options);
    Observation observation;
    if (keep_tracks) observation.tracks = {scenario.name, animals, {}};

    const auto is_due = [&](double hz) {
        return world.tick() == 0 || times_due(world.tick(), hz, scenario.tick_rate_hz) >
                                        times_due(world.tick() - 1, hz, scenario.tick_rate_hz);
    };
    // Escapes are measured at their own rate, however long the step.
    const bool is_coarse = options.bouts && rate_hz < Escape::rate_hz;
    const auto sample_if_due = [&] {
        if (!is_due(rate_hz) && !(is_coarse && is_due(Escape::rate_hz))) return;
        const std::vector<Sighting> sightings = sightings_of(frame_of(world), world.id_count());
        accumulator.add(world.time_s(), sightings);
        if (keep_tracks && is_due(rate_hz)) append(observation.tracks, world.time_s(), sightings);
    };
    for (sample_if_due(); !world.over(); sample_if_due()) {
        if (stop && stop()) throw std::runtime_error("interrupted");
        world.step();
        populations.follow();
        for (const auto& birth : world.births()) {
            const Species& species = scenario.settings.conditions().species[birth.species];
            accumulator.add_animal(
                {std::to_string(birth.id), species.name, species.diet == Diet::meat});
        }
        for (const Death& death : world.deaths())
            accumulator.foretell_death(death.id, death.cause == Death::Cause::caught);
    }
    observation.measures = accumulator.finish();
    observation.row = findings_of(observation.measures, world);
    for (const auto& [definition, value] : populations.findings())
        observation.populations.emplace_back(definition.name, value);
    return observation;
}

}  // namespace skittish::lab
