#include "world/modules/swarms/leader.hpp"

#include "common/maths/portable.hpp"
#include "common/maths/random.hpp"

namespace skittish::flight {
namespace {

struct Knot {
    double time_s;
    Vec3 place;
};

/// Hermite's cubic from `b` to `c`. Each tangent is the mean velocity from the knot before to the
/// knot after, so the velocity has no jumps though the legs take different times.
Vec3 cubic_between(const Knot& a, const Knot& b, const Knot& c, const Knot& d, double time_s) {
    const double leg_s = c.time_s - b.time_s;
    const auto tangent = [leg_s](const Knot& before, const Knot& after) {
        return (after.place - before.place) *
               static_cast<float>(leg_s / (after.time_s - before.time_s));
    };
    const auto u = static_cast<float>((time_s - b.time_s) / leg_s);
    return mixed(b.place, c.place, u * u * (3 - 2 * u)) + tangent(a, c) * (u * square(1 - u)) -
           tangent(b, d) * (u * u * (1 - u));
}

Vec3 on_script(const std::vector<Orders::Waypoint>& script, const Airspace& box, double time_s) {
    const std::ptrdiff_t next =
        std::ranges::upper_bound(script, time_s, {}, &Orders::Waypoint::time_s) - script.begin();
    const auto knot = [&](std::ptrdiff_t i) {
        const Orders::Waypoint& point =
            script[static_cast<std::size_t>(std::clamp(i, {}, std::ssize(script) - 1))];
        return Knot{point.time_s, raised(point.place, point.z.value_or(box.centre().z))};
    };
    if (next == 0 || next == std::ssize(script)) return knot(next).place;
    return cubic_between(knot(next - 2), knot(next - 1), knot(next), knot(next + 1), time_s);
}

Vec3 on_loop(const Airspace& box, std::uint64_t seed, std::uint32_t swarm, double time_s) {
    constexpr std::uint32_t points = 20;
    constexpr double mean_leg_s = 5;
    const auto leg = static_cast<std::uint32_t>(std::fmod(time_s / mean_leg_s, points));
    // Each point is due a little early or late, and keeps clear of the sides.
    const auto knot = [&](std::uint32_t i) {
        const std::array<float, 4> chance = draw(seed, Purpose::leader, swarm, i % points);
        return Knot{(i + 0.3 * either_way(chance[3])) * mean_leg_s,
                    box.at({mixed(0.2F, 0.8F, chance[0]), mixed(0.2F, 0.8F, chance[1]),
                            mixed(0.25F, 0.6F, chance[2])})};
    };
    // The second lap, so that there are knots before the first.
    const double lap_s = points * mean_leg_s;
    const double now_s = lap_s + std::fmod(time_s, lap_s);
    std::uint32_t last = points + leg + 1;
    while (knot(last).time_s > now_s) --last;
    return cubic_between(knot(last - 1), knot(last), knot(last + 1), knot(last + 2), now_s);
}

}  // namespace

Vec3 leaders_path(const Orders& orders, const Airspace& box, std::uint64_t seed,
                  std::uint32_t swarm, double time_s) {
    return orders.script.empty() ? on_loop(box, seed, swarm, time_s)
                                 : on_script(orders.script, box, time_s);
}

void Leader::advance(const Context& context, const Orders& orders, std::uint32_t swarm) {
    /// It glides to the centre, to a hand and back to its path.
    constexpr double glide_s = 0.2;
    const Airspace box = orders.airspace(context.land);
    Vec3 due = orders.held_at.value_or(box.centre());
    if (!orders.stopped && !orders.held_at) {
        travelled_s += 1 / context.tick_rate_hz;
        due = leaders_path(orders, box, context.seed, swarm, travelled_s);
    }
    place = mixed(box.nearest(due), place, portable::decay(context.dt_s(), glide_s));
}

}  // namespace skittish::flight
