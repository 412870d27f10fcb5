#include "lab/measures/measures.hpp"

#include <algorithm>
#include <map>

#include "lab/measures/accumulator.hpp"

namespace skittish::lab {
namespace {

void add_behaviour(const Behaviour& part, Behaviour& whole) {
    std::ranges::transform(whole.actions, part.actions, whole.actions.begin(), std::plus{});
    whole.scans += part.scans;
    whole.alarms += part.alarms;
    if (part.widest_alarm.animals > whole.widest_alarm.animals)
        whole.widest_alarm = part.widest_alarm;
    whole.catches += part.catches;
    whole.deaths += part.deaths;
    whole.survivors += part.survivors;
}

}  // namespace

std::string commonest_kind(std::span<const Headcount> groups) {
    if (groups.empty()) return "";
    std::map<std::string_view, std::size_t> counts;
    for (const Headcount& group : groups) counts[group.kind] += group.animals;
    const auto rank = [&](const Headcount& group) {
        return std::pair(counts[group.kind], !group.predator && !is_predator_name(group.kind));
    };
    return std::string(std::ranges::max_element(groups, {}, rank)->kind);
}

std::string commonest_kind(std::span<const Tracks::Animal> animals) {
    std::vector<Headcount> each;
    each.reserve(animals.size());
    for (const Tracks::Animal& animal : animals) each.push_back({animal.kind, animal.predator});
    return commonest_kind(each);
}

Measures measure(const TrackStream& stream, const MeasureOptions& options) {
    MeasureOptions possible = options;
    possible.bouts = options.bouts && stream.length_unit == "m" && stream.time_unit == "s";
    MeasureAccumulator accumulator(stream.animals, possible, stream.has_behaviour);
    stream.replay(std::bind_front(&MeasureAccumulator::add, &accumulator));
    return accumulator.finish();
}

Measures measure(const Tracks& tracks, const MeasureOptions& options) {
    return measure(stream_of(tracks), options);
}

Measures pooled(std::span<const Measures> parts) {
    if (parts.size() == 1) return parts.front();
    Measures whole;
    std::array<Moments, measure_names.size()> moments;
    Moments complexity;
    Moments centred_complexity;
    for (const Measures& part : parts) {
        if (whole.kind.empty()) whole.kind = part.kind;
        for (std::size_t i = 0; i < moments.size(); ++i) moments.at(i).add(part.spreads.at(i));
        complexity.add(part.complexity);
        centred_complexity.add(part.centred_complexity);
        whole.animals += part.animals;
        whole.samples += part.samples;
        whole.duration_s += part.duration_s;
        whole.present_throughout += part.present_throughout;
        whole.complexity_stride = std::max(whole.complexity_stride, part.complexity_stride);
        whole.grazing += part.grazing;
        whole.escapes.insert(whole.escapes.end(), part.escapes.begin(), part.escapes.end());
        if (part.behaviour)
            add_behaviour(*part.behaviour,
                          whole.behaviour ? *whole.behaviour : whole.behaviour.emplace());
    }
    std::ranges::transform(moments, whole.spreads.begin(), &Moments::spread);
    whole.complexity = complexity.spread().mean;
    whole.centred_complexity = centred_complexity.spread().mean;
    return whole;
}

}  // namespace skittish::lab
