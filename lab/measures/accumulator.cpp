#include "lab/measures/accumulator.hpp"

#include <algorithm>
#include <utility>

#include "common/text.hpp"
#include "lab/measures/neighbours.hpp"

namespace skittish::lab {
namespace {

/// A distance or a speed below this is only rounding error.
constexpr double negligible = 1e-9;
/// For the rounding of times.
constexpr double slack = 1e-6;

bool is_predator(const Tracks::Animal& animal) {
    return animal.predator || is_predator_name(animal.kind);
}

double magnitude(Fix vector) { return distance({0, 0}, vector); }

Fix centroid_of(std::span<const Fix> places) {
    Fix sum{0, 0};
    for (const Fix& place : places) sum = {sum.x + place.x, sum.y + place.y};
    const auto count = static_cast<double>(places.size());
    return {sum.x / count, sum.y / count};
}

double polarisation_of(std::span<const Motion> motions) {
    Fix sum{0, 0};
    double moving = 0;
    for (const Motion& motion : motions) {
        const double speed = magnitude(motion.velocity);
        if (speed <= negligible) continue;
        sum = {sum.x + motion.velocity.x / speed, sum.y + motion.velocity.y / speed};
        ++moving;
    }
    return moving >= 2 ? magnitude(sum) / moving : undefined;
}

double cohesion_of(std::span<const Fix> places, Fix centroid) {
    double sum = 0;
    for (const Fix& place : places) sum += distance(place, centroid);
    return sum / static_cast<double>(places.size());
}

/// The centroid's velocity is the mean of the animals', so one that comes or goes does not jolt it.
double elongation_of(std::span<const Fix> places, Fix centroid, std::span<const Motion> motions) {
    Fix way{0, 0};
    for (const Motion& motion : motions)
        way = {way.x + motion.velocity.x, way.y + motion.velocity.y};
    const double length = magnitude(way);
    if (length <= negligible) return undefined;
    const auto extent = [&](double x, double y) {
        double low = 0;
        double high = 0;
        for (const Fix& place : places) {
            const double offset = (place.x - centroid.x) * x + (place.y - centroid.y) * y;
            low = std::min(low, offset);
            high = std::max(high, offset);
        }
        return (high - low) / length;
    };
    const double across = extent(-way.y, way.x);
    return across > negligible ? extent(way.x, way.y) / across : undefined;
}

double distance_to_nearest(Fix place, std::span<const Fix> others) {
    double least = undefined;
    for (const Fix& other : others) least = std::fmin(least, distance(place, other));
    return least;
}

}  // namespace

MeasureAccumulator::MeasureAccumulator(std::span<const Tracks::Animal> animals,
                                       MeasureOptions options, bool has_behaviour)
    : options_(std::move(options)),
      grazing_sampler_(Grazing::rate_hz, Grazing::longest_gap_s,
                       [this](const MotionFrame& frame) {
                           if (covers(frame.time_s)) grazing_log_.add(frame);
                       }),
      escape_sampler_(Escape::rate_hz, Escape::longest_gap_s, [this](MotionFrame frame) {
          if (covers(frame.time_s)) escape_log_.add(std::move(frame));
      }) {
    measures_.kind = options_.kind.empty() ? commonest_kind(animals) : options_.kind;
    is_hunted_ = std::ranges::none_of(animals, [this](const Tracks::Animal& animal) {
        return is_member(animal) && is_predator(animal);
    });
    if (has_behaviour) log_.emplace();
    for (const Tracks::Animal& animal : animals) add_animal(animal);
}

bool MeasureAccumulator::is_member(const Tracks::Animal& animal) const {
    return lower_case(animal.kind) == lower_case(measures_.kind);
}

void MeasureAccumulator::add_animal(const Tracks::Animal& animal) {
    const bool member = is_member(animal);
    const bool threat = options_.threat.empty()
                            ? is_hunted_ && is_predator(animal)
                            : lower_case(animal.kind) == lower_case(options_.threat);
    parts_.push_back({member, !member && threat});
    if (member) ++measures_.animals;
    if (animal.was_caught)
        foretell_death(static_cast<AnimalId>(parts_.size() - 1), *animal.was_caught);
}

void MeasureAccumulator::foretell_death(AnimalId animal, bool is_caught) {
    if (log_ && parts_[animal].member) log_->foretell_death(animal, is_caught);
}

bool MeasureAccumulator::covers(double time_s, double margin_s) const {
    return time_s >= options_.from_s - margin_s - slack &&
           time_s <= options_.until_s + margin_s + slack;
}

/// These have rates of their own, and their velocities reach a little beyond the range of time.
void MeasureAccumulator::sample_bouts(double time_s, std::span<const Sighting> sightings) {
    constexpr double margin_s = 5;
    if (!options_.bouts || !covers(time_s, margin_s)) return;
    std::vector<MotionFrame::Placed> places;
    places.reserve(sightings.size());
    for (const Sighting& sighting : sightings) {
        if (parts_[sighting.animal].member && sighting.fix.present())
            places.push_back({sighting.animal, sighting.fix});
    }
    grazing_sampler_.add(time_s, places);
    escape_sampler_.add(time_s, std::move(places));
}

/// With a step, the first sample at or after each multiple of it, as a run is recorded.
bool MeasureAccumulator::takes(double time_s) {
    if (!covers(time_s)) return false;
    if (!options_.step_s) return true;
    const double step = std::floor(time_s / *options_.step_s + slack);
    return step > std::exchange(last_step_, step);
}

void MeasureAccumulator::add(double time_s, std::span<const Sighting> sightings) {
    sample_bouts(time_s, sightings);
    paused_ = paused_ || sightings.empty();
    if (sightings.empty() || !takes(time_s)) return;
    // A pause between two samples that are a step apart does not matter.
    if (std::exchange(paused_, false) &&
        time_s - last_time_s_ > 1.5 * options_.step_s.value_or(0)) {
        ++sample_;
        unbroken_ = false;
    }
    ++sample_;
    sort_out(time_s, sightings);
    if (log_) log_->add(time_s, herd_, threats_);
    if (!places_.empty()) {
        if (measures_.samples++ == 0) {
            first_time_s_ = time_s;
        } else {
            read(time_s);
        }
        measures_.duration_s = time_s - first_time_s_;
    }
    if (options_.complexity && unbroken_) matrix_.add_row(motions_);
    unbroken_ = !places_.empty();
    last_time_s_ = time_s;
}

void MeasureAccumulator::sort_out(double time_s, std::span<const Sighting> sightings) {
    herd_.clear();
    places_.clear();
    motions_.clear();
    threats_.clear();
    const double step_s = time_s - last_time_s_;
    for (const Sighting& sighting : sightings) {
        Part& part = parts_[sighting.animal];
        if (part.member && log_) herd_.push_back(sighting);
        const Fix place = sighting.fix;
        if (part.threat && place.present()) threats_.push_back(place);
        if (!part.member || !place.present()) continue;
        places_.push_back(place);
        if (part.last_sample + 1 == sample_ && step_s > 0) {
            const Fix velocity{(place.x - part.last_place.x) / step_s,
                               (place.y - part.last_place.y) / step_s};
            motions_.push_back({sighting.animal, place, velocity});
        }
        part.last_sample = sample_;
        part.last_place = place;
    }
}

void MeasureAccumulator::read(double time_s) {
    Moments speeds;
    for (const Motion& motion : motions_) speeds.add(magnitude(motion.velocity));
    const Fix centroid = centroid_of(places_);
    // An animal that is seen alone says nothing about how close the herd keeps.
    const bool straggler = places_.size() == 1 && measures_.animals > 1;
    const Reading reading{
        time_s,
        places_.size(),
        {speeds.spread().mean, polarisation_of(motions_),
         straggler ? undefined : cohesion_of(places_, centroid), mean_nearest_distance(places_),
         elongation_of(places_, centroid, motions_), distance_to_nearest(centroid, threats_)}};
    for (std::size_t i = 0; i < moments_.size(); ++i) {
        if (i == index(Measure::speed)) {
            moments_.at(i).add(speeds.spread());
        } else {
            moments_.at(i).add(reading.values.at(i));
        }
    }
    if (options_.series) measures_.series.push_back(reading);
}

Measures MeasureAccumulator::finish() {
    std::ranges::transform(moments_, measures_.spreads.begin(), &Moments::spread);
    matrix_.finish(options_.origin, measures_);
    grazing_sampler_.finish();
    escape_sampler_.finish();
    measures_.grazing = grazing_log_.grazing();
    measures_.escapes = escape_log_.finish();
    if (log_) measures_.behaviour = log_->behaviour();
    return std::move(measures_);
}

}  // namespace skittish::lab
