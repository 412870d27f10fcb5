#include "body/senses/bearings.hpp"

#include <limits>
#include <tuple>
#include <utility>

#include "common/maths/portable.hpp"

namespace skittish {
namespace {

constexpr auto landmark_names = std::to_array<std::string_view>(
    {"prey", "predator", "carcass", "water", "flock", "charge", "stray"});

/// From 0 up to 360, anticlockwise from east.
float degrees_of(Vec2 direction) {
    const auto degrees =
        static_cast<float>(portable::degrees(portable::atan2(direction.y, direction.x)));
    return degrees >= 0 ? degrees : std::fmod(degrees + 360, 360.0F);
}

/// What one animal can tell of where it is.
class Lookout {
  public:
    Lookout(const Context& context, const Herd& herd, AnimalId id)
        : context_(&context),
          herd_(&herd),
          species_(&context.conditions.species[herd.species[id]]),
          id_(id),
          eye_(herd.bodies.position[id]) {}

    float read(const Reading& reading) {
        const Bodies& bodies = herd_->bodies;
        switch (reading.kind) {
            case Reading::Kind::sense: return herd_->sense(reading.sense)[id_];
            case Reading::Kind::x: return eye_.x;
            case Reading::Kind::y: return eye_.y;
            case Reading::Kind::z: return bodies.z[id_];
            case Reading::Kind::heading: return degrees_of(bodies.heading[id_]);
            case Reading::Kind::speed: return length(bodies.velocity[id_]);
            case Reading::Kind::species: return herd_->species[id_];
            default: break;
        }
        if (std::exchange(sought_, index(reading.landmark)) != index(reading.landmark)) {
            const std::optional<Vec2> place = find(reading.landmark);
            distance_m_ = place ? length(*place - eye_) : std::numeric_limits<float>::infinity();
            bearing_ = degrees_of(unit(place.value_or(eye_) - eye_, bodies.heading[id_]));
        }
        return reading.kind == Reading::Kind::distance ? distance_m_ : bearing_;
    }

  private:
    [[nodiscard]] std::optional<Vec2> find(Landmark landmark) const {
        switch (landmark) {
            case Landmark::prey: return place_of(herd_->around.prey[id_]);
            case Landmark::carcass: return place_of(herd_->around.carcass[id_]);
            case Landmark::predator: return place_of(nearest_predator());
            case Landmark::water: return nearest_shore();
            case Landmark::flock: {
                const auto near = centre_of_flockmates(species_->flocking.radius_m);
                return near ? near : centre_of_flockmates(species_->sight_m);
            }
            default: break;
        }
        const auto herder = herd_->around.charges.find(id_);
        const auto charge = herder == herd_->around.charges.end() ? std::nullopt : herder->second;
        if (!charge) return std::nullopt;
        return landmark == Landmark::charge ? charge->centre : charge->stray;
    }

    [[nodiscard]] std::optional<Vec2> place_of(AnimalId other) const {
        if (other == no_animal) return std::nullopt;
        return herd_->bodies.position[other];
    }

    /// The flight zone says whether one is sensed at all, and this says which.
    [[nodiscard]] AnimalId nearest_predator() const {
        if (herd_->sense(Sense::flight_zone)[id_] <= 0) return no_animal;
        const float blind_cosine =
            portable::direction(portable::radians(species_->flight_zone.blind_spot_degrees / 2)).x;
        const bool glances_back = herd_->sense(Sense::running)[id_] > 0;
        std::tuple nearest(true, std::numeric_limits<float>::infinity(), no_animal);
        for (std::size_t hunter = 0; hunter < herd_->flocks.size(); ++hunter) {
            if (!context_->conditions.species[hunter].hunts(*species_)) continue;
            for (const AnimalId other : herd_->flocks[hunter].members) {
                const Vec2 threat = herd_->bodies.position[other];
                const float distance_m = length(eye_ - threat);
                const bool behind =
                    !glances_back &&
                    dot(eye_ - threat, herd_->bodies.heading[id_]) > blind_cosine * distance_m;
                const std::tuple rank(behind || distance_m >= species_->flight_zone.radius_m,
                                      distance_m, other);
                if (rank < nearest && !context_->land.barriers.hides(eye_, threat)) nearest = rank;
            }
        }
        return std::get<AnimalId>(nearest);
    }

    [[nodiscard]] std::optional<Vec2> nearest_shore() const {
        if (herd_->sense(Sense::water_known)[id_] <= 0 || context_->land.ponds.empty())
            return std::nullopt;
        const Barrier& pond =
            context_->land.ponds.at(static_cast<std::size_t>(herd_->bodies.pond[id_]));
        return pond.a + unit(eye_ - pond.a) * pond.radius_m;
    }

    [[nodiscard]] std::optional<Vec2> centre_of_flockmates(float radius_m) const {
        const Strips& flock = herd_->flocks[herd_->species[id_]].strips;
        const Box in_range = Box::around(eye_).grown(radius_m);
        const Span strips = flock.strips_in(in_range);
        // Whole numbers add up alike in any order.
        constexpr float units_per_m = 0x1p20F;
        std::int64_t east = 0;
        std::int64_t north = 0;
        float count = 0;
        for (std::size_t strip = strips.begin; strip < strips.end; ++strip) {
            const Span near = flock.items_in(strip, in_range);
            for (std::size_t i = near.begin; i < near.end; ++i) {
                const Vec2 offset = flock.position[i] - eye_;
                if (flock.ids[i] == id_ || herd_->bodies.alive[flock.ids[i]] == 0 ||
                    length_squared(offset) >= square(radius_m) ||
                    context_->land.barriers.hides(eye_, flock.position[i]))
                    continue;
                east += static_cast<std::int64_t>(offset.x * units_per_m);
                north += static_cast<std::int64_t>(offset.y * units_per_m);
                ++count;
            }
        }
        if (count == 0) return std::nullopt;
        return eye_ + Vec2{static_cast<float>(east), static_cast<float>(north)} *
                          (1 / (units_per_m * count));
    }

    const Context* context_;
    const Herd* herd_;
    const Species* species_;
    AnimalId id_;
    Vec2 eye_;
    /// A bearing and its distance are mostly asked for together.
    std::size_t sought_ = landmark_names.size();
    float bearing_ = 0;
    float distance_m_ = 0;
};

}  // namespace

std::vector<Reading> all_readings() {
    using enum Reading::Kind;
    std::vector<Reading> readings;
    readings.reserve(sense_names.size());
    for (const std::string_view name : sense_names)
        readings.push_back({std::string(name), sense, static_cast<Sense>(readings.size())});
    readings.insert(readings.end(), {{"x", x},
                                     {"y", y},
                                     {"z", z},
                                     {"heading", heading},
                                     {"speed", speed},
                                     {"species", species}});
    for (std::size_t i = 0; i < landmark_names.size(); ++i) {
        const std::string name(landmark_names.at(i));
        readings.push_back({name + "-bearing", bearing, {}, static_cast<Landmark>(i)});
        readings.push_back({name + "-distance", distance, {}, static_cast<Landmark>(i)});
    }
    return readings;
}

std::vector<float> take_readings(const Context& context, const Herd& herd,
                                 std::span<const Reading> readings, std::span<const AnimalId> ids) {
    std::vector<float> rows(readings.size() * ids.size());
    for (std::size_t i = 0; i < ids.size(); ++i) {
        Lookout lookout(context, herd, ids[i]);
        for (std::size_t row = 0; row < readings.size(); ++row)
            rows[row * ids.size() + i] = lookout.read(readings[row]);
    }
    return rows;
}

}  // namespace skittish
