#include "world/soundness.hpp"

#include <fmt/core.h>

#include "common/limits.hpp"
#include "common/text.hpp"

namespace skittish {
namespace {

/// For the arrays whose names start so. The first that fits counts.
struct Bound {
    std::string_view prefix;
    double low;
    double high;
};

constexpr double farthest_m = 2 * limits::field_side_m;
/// A scripted animal can jump across the world in a tick.
constexpr double swiftest_m_per_s = 2 * farthest_m * limits::tick_rate_hz;
/// Leaves a float room to be squared.
constexpr double vast = 1e15;

double last_of(std::size_t count) {
    return static_cast<double>(std::max<std::size_t>(count, 1) - 1);
}

std::vector<Bound> bounds_in(const World& world) {
    return {{"action", 0, last_of(action_names.size())},
            {"air.born", 0, limits::duration_s},
            {"air.molecules", 0, 1e60},
            {"air.odour", 0, last_of(pheromone_count)},
            {"air.scatter", 0, vast},
            {"air.species", 0, last_of(world.herd().flocks.size())},
            {"body.alive", 0, 1},
            {"body.chewed", 0, vast},
            {"body.deed_left", 0, vast},
            {"body.deed", 0, last_of(deed_names.size())},
            {"body.detour_left", -vast, vast},
            {"body.detour", -1e3, 1e3},
            {"body.escape", -1e7, 1e7},
            {"body.falling", 0, 1},
            {"body.heading", -1.01, 1.01},
            {"body.lure", -1.01, 1.01},
            {"body.pace", 0, 20},
            {"body.pond", 0, last_of(world.scenario().land.ponds.size())},
            {"body.position", -farthest_m, farthest_m},
            {"body.posture_left", -vast, vast},
            {"body.posture", 0, last_of(posture_names.size())},
            {"body.radius", 0, 100},
            {"body.turn", -1e3, 1e3},
            {"body.v", -swiftest_m_per_s, swiftest_m_per_s},
            {"body.z", -farthest_m, farthest_m},
            {"course", -1e4, 1e4},
            {"emotion.", 0, 1},
            {"glance.alignment", -swiftest_m_per_s, swiftest_m_per_s},
            {"glance.flockmates", 0, limits::animals},
            {"glance.", -1.01, 1.01},
            {"sense.seen", 0, largest_whole_float},
            {"sense.strength", 0, 1},
            {"sense.", -1, 1},
            {"wish.0", 0, largest_whole_float},
            {"wish.1", 0, largest_whole_float},
            {"wish.", -1, 1},
            {"", -vast, vast}};
}

template <Scalar T>
void check_array(Tick tick, const Chunk& checkpoint, const std::string& name, const Bound& bound) {
    for (const T value : checkpoint.get<T>(name)) {
        const auto number = static_cast<double>(value);
        if (number >= bound.low && number <= bound.high) continue;
        throw Malformed(fmt::format("the checkpoint of tick {} has {} in {}; expected {} to {}",
                                    tick, number, excerpt(name), bound.low, bound.high));
    }
}

/// What takes more than one array to see.
bool is_sound(const World& world, AnimalId id) {
    const Minds& minds = world.minds();
    const Bodies& bodies = world.herd().bodies;
    if (minds.born_with(id) == Minds::no_brain) return true;
    if (length(bodies.velocity[id]) > 1e4F || bodies.radius_m[id] == 0) return false;
    if (!minds.has_program(id)) return true;
    const brain::Program& program = minds.program(minds.program_of(id));
    for (std::size_t row = 0; row < program.state_rows; ++row) {
        if (!program.is_possible(row, minds.state[row][id])) return false;
    }
    return true;
}

}  // namespace

void check_arrays(const World& world, Tick tick, const Chunk& checkpoint) {
    const std::vector<Bound> bounds = bounds_in(world);
    constexpr Bound relays{"", 0, 255};
    for (const auto& [name, array] : checkpoint.arrays) {
        const auto fits = [&key = name](const Bound& bound) {
            return key.starts_with(bound.prefix);
        };
        const Bound& bound =
            name.ends_with(".relays") ? relays : *std::ranges::find_if(bounds, fits);
        if (array.type == "f4") check_array<float>(tick, checkpoint, name, bound);
        if (array.type == "f8") check_array<double>(tick, checkpoint, name, bound);
        if (array.type == "u1") check_array<std::uint8_t>(tick, checkpoint, name, bound);
    }
}

void check_restored(const World& world) {
    // The strongest wind carries a puff less far than this before it has faded.
    constexpr Box sky = Box{}.grown(1e7F);
    for (const Cloud& cloud : world.clouds()) {
        if (!sky.contains(cloud.centre) || !std::isfinite(cloud.peak * cloud.falloff_per_m2))
            throw Malformed("a checkpoint has an impossible puff of scent");
    }
    for (AnimalId id = 0; id < world.herd().size(); ++id) {
        if (is_sound(world, id)) continue;
        throw Malformed(fmt::format(
            "in the checkpoint of tick {}, animal {} is in an impossible state", world.tick(), id));
    }
}

}  // namespace skittish
