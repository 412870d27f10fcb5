#include "api/learning/observer.hpp"

#include <fmt/core.h>

#include "api/readings.hpp"
#include "body/senses/nearest.hpp"
#include "common/text.hpp"
#include "world/senses.hpp"

namespace skittish::learning {
namespace {

/// A quantity q is observed as q / (|q| + half), which is a half at `half` and never reaches 1.
constexpr float half_distance_m = 10;
constexpr float half_speed_m_per_s = 3;

constexpr auto neighbour_fields = std::to_array<std::string_view>(
    {"seen", "relation", "forward", "left", "speed-forward", "speed-left"});

/// Writes one number after another.
class ObservationWriter {
  public:
    ObservationWriter(std::span<float> out, Vec2 heading) : next_(out.begin()), heading_(heading) {}

    void put(float value) { *next_++ = std::clamp(value, -1.0F, 1.0F); }
    void put_in_own_frame(Vec2 vector) {
        put(dot(heading_, vector));
        put(cross(heading_, vector));
    }
    void put_squashed(Vec2 vector, float half) {
        put_in_own_frame(vector * (1 / (length(vector) + half)));
    }

  private:
    std::span<float>::iterator next_;
    Vec2 heading_;
};

float relation_of(const Species& own, const Species& other) {
    if (own.hunts(other)) return 1;
    return other.hunts(own) ? -1 : 0;
}

/// A predator in its blind spot is not seen, unless it is running.
std::vector<Nearby> nearest_in_sight(const World& world, Slot slot, std::size_t count) {
    const View<Reads<col::species, col::position, col::heading, col::running, col::head_down_loss>>
        herd(world.herd());
    const Context context = world.context();
    const Species& own = context.conditions.species[herd[col::species][slot]];
    const float blind_degrees = herd.own(own.flight_zone.blind_spot_degrees, slot);
    const float blind_cosine = blind_cosine_of(blind_degrees);
    const bool has_blind_spot = blind_degrees > 0 && herd[col::running][slot] <= 0;
    const auto is_noticed = [&](const Nearby& other) {
        return !has_blind_spot ||
               !context.conditions.species[herd[col::species][other.slot]].hunts(own) ||
               -dot(other.offset, herd[col::heading][slot]) <= blind_cosine * other.distance_m;
    };
    const float sight_m =
        Light(context, own).dims(own.sight_m, herd, slot) * (1 - herd[col::head_down_loss][slot]);
    std::vector<Nearby> found;
    find_nearest_in_sight(context, world.neighbours().crowd, herd, slot, sight_m, count, is_noticed,
                          found);
    return found;
}

}  // namespace

Observer::Observer(std::span<const std::string> senses, std::size_t neighbours)
    : neighbours_(neighbours), names_{"speed-forward", "speed-left"} {
    if (neighbours > limits::watched) {
        throw InputError(
            fmt::format("neighbours is {}; expected 0 to {}", neighbours, limits::watched));
    }
    for (const std::string& name : senses) add_sense(name);
    for (std::size_t rank = 1; rank <= neighbours; ++rank) {
        for (const std::string_view field : neighbour_fields)
            names_.push_back(fmt::format("neighbour{}-{}", rank, field));
    }
}

void Observer::add_sense(const std::string& given) {
    const auto sense = sense_called(given);
    if (!sense) {
        throw InputError(fmt::format("there is no sense {}: {}", excerpt(given),
                                     expected_one_of(given, sense_names())));
    }
    const std::string name(sense_names()[*sense]);
    const std::string landmark = name.substr(0, name.rfind('-'));
    if (all_senses()[*sense].is_level || name.ends_with("-distance")) {
        channels_.push_back(
            {all_senses()[*sense].is_level ? Channel::Kind::level : Channel::Kind::distance,
             *sense});
        names_.push_back(name);
    } else if (name.ends_with("-bearing")) {
        channels_.push_back(
            {Channel::Kind::bearing, *sense, all_senses().number_of(landmark + "-distance")});
        names_.insert(names_.end(), {landmark + "-forward", landmark + "-left"});
    } else {
        throw InputError(fmt::format(
            "the sense {} cannot be observed: expected a bearing, a distance, or a sense that is "
            "from -1 to 1",
            name));
    }
}

void Observer::observe(const World& world, Slot slot, std::span<float> out) const {
    const View<Reads<col::alive, col::species, col::velocity, col::heading>> herd(world.herd());
    std::ranges::fill(out, 0.0F);
    if (herd[col::alive][slot] == 0) return;
    const auto read = [&](std::size_t sense) {
        float value = 0;
        world.read_sense(sense, {slot, slot + 1}, World::Reader::any, &value);
        return value;
    };

    ObservationWriter writer(out, herd[col::heading][slot]);
    writer.put_squashed(herd[col::velocity][slot], half_speed_m_per_s);
    for (const auto& [kind, sense, distance] : channels_) {
        switch (kind) {
            case Channel::Kind::level: writer.put(read(sense)); break;
            case Channel::Kind::distance:
                writer.put(1 - half_distance_m / (read(sense) + half_distance_m));
                break;
            case Channel::Kind::bearing:
                writer.put_in_own_frame(std::isinf(read(distance))
                                            ? Vec2{}
                                            : portable::direction(portable::radians(read(sense))));
        }
    }
    const std::vector<Species>& species = world.settings().conditions().species;
    for (const Nearby& other : nearest_in_sight(world, slot, neighbours_)) {
        writer.put(1);
        writer.put(relation_of(species[herd[col::species][slot]],
                               species[herd[col::species][other.slot]]));
        writer.put_squashed(other.offset, half_distance_m);
        writer.put_squashed(herd[col::velocity][other.slot], half_speed_m_per_s);
    }
}

}  // namespace skittish::learning
