#include "lab/measures/glossary.hpp"

#include <fmt/core.h>

#include <stdexcept>

#include "lab/measures/measures.hpp"

namespace skittish::lab {
namespace {

using MeasureDefinitions = std::vector<MeasureDefinition>;

MeasureDefinitions movement_definitions() {
    return {
        {"speed", "The mean speed", units::metres_a_second,
         "Each animal's speed, averaged over the animals and the time."},
        {"polarisation", "Polarisation", units::share,
         "How nearly the moving animals go one way. It is 1 if they all do.",
         "the herd is better aligned", "the herd is less aligned"},
        {"cohesion", "The distance to the herd's centre", units::metres,
         "The mean distance from an animal to the herd's centre. A higher value means a looser "
         "herd.",
         "the herd is looser", "the herd is tighter"},
        {"nearest_neighbour", "The distance to the nearest neighbour", units::metres,
         "The mean distance from an animal to the nearest other of its species."},
        {"elongation", "The herd's elongation", units::ratio,
         "The herd's length along the way that it moves, divided by its width. Above 1 it moves "
         "in file, and below 1 abreast."},
        {"threat_distance", "The distance to the threat", units::metres,
         "The mean distance from the herd's centre to the nearest threat."},
        {"complexity", "Complexity", units::patterns,
         "Delgado-Mata's Ω: the effective number of independent patterns in the herd's positions "
         "and velocities. It is low for a herd that moves as one body, and depends on the origin."},
        {"centred_complexity", "Centred complexity", units::patterns,
         "The effective number of independent patterns in the herd's movement, after each "
         "animal's mean position and velocity are taken away. It does not depend on an origin."},
    };
}

MeasureDefinitions outcome_definitions() {
    return {
        {"duration", "The length of the run", units::seconds,
         "The simulated time at which the run ended, whatever part of it was measured."},
        {"folded", "The share of runs that end in the fold", units::share,
         "It is 1 for a run that ended with the whole flock in the fold, and otherwise 0."},
        {"catches", "The number caught", units::count, "The animals that a predator killed."},
        {"deaths", "The number of deaths", units::count, "The animals that died, of any cause."},
        {"survivors", "The number of survivors", units::count,
         "The animals that were alive at the end of the time measured."},
        {"vigilance", "Vigilance", units::share,
         "The share of the time at graze that an animal spends scanning, with its head up."},
        {"detection_distance", "The distance at which a predator is detected", units::metres,
         "The distance from the first animal that took fright to the nearest predator, at that "
         "moment."},
    };
}

MeasureDefinitions alarm_definitions() {
    return {
        {"alarms", "The number of alarms", units::count,
         "An alarm is a period in which some animal's fear is above 0.4."},
        {"alarm_animals", "The number of animals alarmed", units::count,
         "The animals that took fright in the widest alarm, which is the one that reached the "
         "most."},
        {"alarm_start", "The time at which the alarm begins", units::seconds,
         "When the alarm that reached the most animals began.", "the alarm comes later",
         "the alarm comes sooner"},
        {"alarm_spread", "The time that the alarm takes to spread", units::seconds,
         "The time from the first animal's fright to the last one's, in the alarm that reached "
         "the most."},
        {"alarm_reach", "The alarm's reach", units::metres,
         "The farthest from its start that an animal took fright, in the alarm that reached the "
         "most."},
        {"alarm_speed", "The alarm's speed", units::metres_a_second,
         "How fast fright travelled through the herd, in the alarm that reached the most "
         "animals."},
    };
}

MeasureDefinitions budget_definitions() {
    MeasureDefinitions all;
    for (const std::string_view action : action_names) {
        all.push_back({fmt::format("budget_{}", action),
                       fmt::format("The share of time given to “{}”", action), units::share,
                       fmt::format("The share of its time alive in which an animal's action is "
                                   "“{}”.",
                                   action)});
    }
    return all;
}

MeasureDefinitions grazing_definitions() {
    MeasureDefinitions all{
        {"grazing_share_moving", "The share of time on the move", units::share,
         "The share of the time that an animal goes faster than 0.3 m/s."},
        {"grazing_moving_bout_s", "The length of a bout of moving", units::seconds,
         "The mean time for which an animal stays above 0.3 m/s."},
        {"grazing_still_bout_s", "The length of a bout of keeping still", units::seconds,
         "The mean time for which an animal stays below 0.3 m/s."},
        {"grazing_nearest_neighbour_m", "The mean spacing", units::metres,
         "The mean distance to the nearest neighbour, taken once a second."},
        {"grazing_nearest_neighbour_median_m", "The median spacing", units::metres,
         "The median distance to the nearest neighbour, which a few strays do not sway."},
        {"grazing_polarisation", "Polarisation on the move", units::share,
         "How nearly the animals go one way, in the seconds when at least 75% of them move."},
        {"grazing_variance_ratio", "The synchrony of moving", units::ratio,
         "The variance of the number that move, divided by what it would be if each moved on its "
         "own. It grows with the herd, so compare equal herds."},
        {"grazing_starts_rise", "The pull of others' moving", units::ratio,
         "The rate at which a still animal sets off when 60% or more of the others move, divided "
         "by the rate when under 10% do."},
    };
    for (std::size_t band = 0; band < start_bands.size(); ++band) {
        const double from = 100 * start_bands.at(band);
        const double to = band + 1 < start_bands.size() ? 100 * start_bands.at(band + 1) : 100;
        const std::string when = fmt::format("when {:.0f} to {:.0f}% of the others move", from, to);
        all.push_back({fmt::format("grazing_starts_per_min_{:.0f}", from),
                       "The rate of setting off " + when, units::per_minute,
                       "How often a still animal sets off, " + when + "."});
    }
    return all;
}

MeasureDefinitions escape_definitions() {
    MeasureDefinitions all{
        {"escapes", "The number of escapes", units::count,
         "An escape is a spell in which the herd's median speed is above 3 m/s."},
        {"escape_onsets", "The number that run in an escape", units::count,
         "The animals that pass 3 m/s in an escape, and stay above it for a second."},
        {"escape_onset_spread_s", "The time that the herd takes to set off", units::seconds,
         "The time in an escape from when 10% of the runners have begun to run until 90% have."},
        {"escape_peak_speed_m_per_s", "The peak speed of an escape", units::metres_a_second,
         "The herd's highest median speed in an escape."},
        {"escape_duration_s", "The length of an escape", units::seconds,
         "The time in an escape for which the herd's median speed is above 3 m/s."},
        {"escape_nearest_before_m", "The spacing before an escape", units::metres,
         "The mean distance to the nearest neighbour, just before the herd runs."},
        {"escape_nearest_running_m", "The spacing in an escape", units::metres,
         "The mean distance to the nearest neighbour, while the herd runs."},
        {"escape_polarisation", "Polarisation in an escape", units::share,
         "How nearly the animals go one way, while the herd runs."},
    };
    for (std::size_t band = 0; band + 1 < gap_bands_m.size(); ++band) {
        const std::string pair = fmt::format("two animals {:.0f} to {:.0f} m apart",
                                             gap_bands_m.at(band), gap_bands_m.at(band + 1));
        all.push_back({fmt::format("escape_onset_gap_s_{:.0f}", gap_bands_m.at(band)),
                       "The delay between " + pair, units::seconds,
                       "The median time between the moments when " + pair + " begin to run."});
    }
    return all;
}

}  // namespace

std::string MeasureDefinition::axis_label() const {
    return unit.symbol.empty() ? name : fmt::format("{} ({})", name, unit.symbol);
}

MeasureDefinition definition_of(std::string_view name) {
    for (const auto group : {movement_definitions, outcome_definitions, alarm_definitions,
                             budget_definitions, grazing_definitions, escape_definitions}) {
        for (const MeasureDefinition& definition : group()) {
            if (definition.name == name) return definition;
        }
    }
    throw std::logic_error(fmt::format("the measure {} is not in the glossary", name));
}

}  // namespace skittish::lab
