#include "lab/study/serve/swarms.hpp"

#include <fmt/core.h>

#include <cmath>

#include "server/snapshot.hpp"
#include "world/inputs/records.hpp"
#include "world/modules/swarms/swarm.hpp"

namespace skittish::study {
namespace {

/// Short enough for a slider to act at once, and long enough to bridge a slow network.
constexpr double flight_s = 0.25;
constexpr double most_frames_per_s = 30;
/// A world remembers every change, so after this many it starts again.
constexpr std::size_t most_changes = 10'000;

std::vector<std::int32_t> fliers_of(const World& world, flight::Vec3 origin) {
    using enum Frame::Column;
    const Frame frame = frame_of(world);
    const auto millimetres = [](float metres) { return static_cast<std::int32_t>(metres * 1000); };
    std::vector<std::int32_t> numbers;
    const flight::Swarm* const swarm = flight::swarm_in(world.state().modules, 0);
    if (!swarm) return numbers;  // its count is 0
    for (std::size_t id = swarm->ids().begin; id < swarm->ids().end; ++id) {
        numbers.insert(numbers.end(),
                       {frame[x][id] - millimetres(origin.x), frame[y][id] - millimetres(origin.y),
                        frame[z][id] - millimetres(origin.z), frame[heading][id] / 100});
    }
    return numbers;
}

}  // namespace

void Swarms::Live::steer(const flight::Preset& wanted) {
    for (std::size_t i = 0; i < wanted.values.size(); ++i) {
        if (sliders && sliders->values.at(i) == wanted.values.at(i)) continue;
        world.apply(record_of(input::Set{fmt::format("swarm.{}", flight::parameter_names.at(i)),
                                         fmt::format("{}", wanted.values.at(i))}));
    }
    sliders = wanted;
}

std::optional<Flight> Swarms::fly(std::uint32_t participant, const Condition& mood,
                                  const flight::Preset& sliders, double now_s) {
    std::erase_if(seats_,
                  [=](const auto& seat) { return now_s - seat.second.asked_s > patience_s; });
    if (seats_.size() >= most_at_once && !seats_.contains(participant)) return std::nullopt;
    Seat& seat = seats_[participant];
    seat.asked_s = now_s;
    if (!seat.simulated_s.take(flight_s, now_s)) return std::nullopt;
    if (!seat.live || seat.live->mood != &mood ||
        seat.live->world.state().history.size() > most_changes)
        seat.live = std::make_unique<Live>(mood);
    seat.live->steer(sliders);

    World& world = seat.live->world;
    const double tick_s = 1 / world.model().tick_rate_hz;
    const auto ticks_a_frame =
        std::lround(std::ceil(world.model().tick_rate_hz / most_frames_per_s));
    const flight::Airspace box =
        flight::orders_in(world.settings()).front().airspace(world.model().land);
    const flight::Vec3 sides = box.at({1, 1, 1}) - box.at({0, 0, 0});
    Flight flight{static_cast<double>(ticks_a_frame) * tick_s, {sides.x, sides.y, sides.z}};
    while (static_cast<double>(flight.frames.size()) * flight.frame_s < flight_s) {
        for (long tick = 0; tick < ticks_a_frame; ++tick) world.step();
        flight.frames.push_back(fliers_of(world, box.at({0.5F, 0.5F, 0})));
    }
    return flight;
}

}  // namespace skittish::study
