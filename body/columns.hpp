#pragma once

#include "common/columns/view.hpp"
#include "common/limits.hpp"
#include "common/stimuli.hpp"

/// The columns of a body. Modules declare their own in the same way. A column takes memory only in
/// a scenario that has a phase to write it.
namespace skittish {

/// What moves an animal.
enum class Mover : std::uint8_t {
    legs,    ///< its own motor control
    script,  ///< waypoints or a watcher; it has no brain, and is harmless
    wings,   ///< a module, through the air, where it touches no other body
};

namespace bounds {

constexpr Bounds within(double size) { return {-size, size}; }
constexpr Bounds up_to(double most) { return {0, most}; }
constexpr Bounds one_of(const auto& names) { return {0, static_cast<double>(names.size() - 1)}; }

inline constexpr Bounds share = up_to(1);
inline constexpr Bounds direction = within(1.01);
inline constexpr Bounds place = within(2 * limits::field_side_m);
/// A scripted animal can jump across the world in a tick.
inline constexpr Bounds speed = within(2 * place.high * limits::tick_rate_hz);
/// This leaves a float room to be squared.
inline constexpr Bounds any = within(1e15);
inline constexpr Bounds positive = up_to(any.high);
inline constexpr Bounds animal = up_to(no_animal);

}  // namespace bounds

namespace col {

using enum Keep;
template <ColumnName name, class T>
using Of = AnimalColumn<name, T>;

// clang-format off
// What an animal is.
inline constexpr Of<"species", std::uint8_t> species{"", bounds::up_to(limits::species + 1), seen};
inline constexpr Of<"mover", Mover> mover{"", bounds::up_to(index(Mover::wings)), seen};
inline constexpr Of<"body.radius", float> radius_m{"m", {1e-4, 100}, seen};
/// This multiplies the species' speeds.
inline constexpr Of<"body.pace", float> pace{"", bounds::up_to(20), lasting};
/// The share of its adult length that a young animal has yet to grow.
inline constexpr Of<"body.growth_left", float> growth_left{"", bounds::share, lasting};
inline constexpr Of<"body.boldness", float> boldness{"", bounds::within(1), lasting};

// Where it is, and how it stands.
inline constexpr Of<"body.position", Vec2> position{"m", bounds::place, seen};
inline constexpr Of<"body.z", float> z{"m", bounds::place, seen};
inline constexpr Of<"body.velocity", Vec2> velocity{"m/s", bounds::speed, seen};
inline constexpr Of<"body.vz", float> vz{"m/s", bounds::speed, seen};
inline constexpr Of<"body.heading", Vec2> heading{"", bounds::direction, seen};
inline constexpr Of<"body.falling", std::uint8_t> falling{"", bounds::share, lasting};
inline constexpr Of<"body.posture", Posture> posture{"", bounds::one_of(posture_names), seen};
inline constexpr Of<"body.posture_left", float> posture_left_s{"s", bounds::any, lasting};
/// Anticlockwise, of the animal's own accord.
inline constexpr Of<"body.turn", float> turn_per_s{"rad/s", bounds::within(1e3), lasting};
/// This is 0 up to twice a walk, and 1 at the top speed of a calm animal.
inline constexpr Of<"body.running", float> running{"", bounds::share, lasting};

// Its physiology.
inline constexpr Of<"body.alive", std::uint8_t> alive{"", bounds::share, seen};
inline constexpr Of<"body.fullness", float> fullness{"", bounds::share, lasting};
inline constexpr Of<"body.strength", float> strength{"", bounds::share, lasting};
inline constexpr Of<"body.illness", float> illness{"", bounds::share, lasting};
inline constexpr Of<"body.chewing", float> chewing{"", bounds::share, lasting};
/// Chewing that has not yet been taken from the grass or the carcass.
inline constexpr Of<"body.chewed", float> chewed_s{"s", bounds::positive, lasting};
/// The feeding that is left on a carcass.
inline constexpr Of<"body.meat", float> meat_s{"s", bounds::positive, seen};
/// The time to make up for by eating, and by drinking.
inline constexpr Of<"body.fasted", double> fasted_s{"s", bounds::positive, lasting};
inline constexpr Of<"body.parched", double> parched_s{"s", bounds::positive, lasting};

// Its glands and nose. Each has a row for every pheromone that some species gives off.
inline constexpr Of<"gland.quiet", Rows<float>> gland_quiet_s{"s", bounds::positive, lasting};
inline constexpr Of<"gland.wait", Rows<float>> gland_wait_s{"s", bounds::positive, lasting};
inline constexpr Of<"nose.level", Rows<float>> scents{"", bounds::share, lasting};
/// How many animals the strongest scent has passed through.
inline constexpr Of<"nose.relays", Rows<float>> relays_smelt{"", bounds::up_to(255), lasting};

// What its brain asks for.
inline constexpr Of<"action", Action> action{"", bounds::one_of(action_names), seen};
/// The velocity of Action::move.
inline constexpr Of<"course", Vec2> course{"m/s", bounds::within(1e4), lasting};
inline constexpr Of<"wish", Rows<float>> wishes{"", {-1, largest_label}, lasting};
inline constexpr Of<"emotion", Rows<float>> emotions{"", bounds::share, seen};

// What it knows of its flockmates, from one glance to the next.
inline constexpr Of<"glance.flockmates", float> flockmates{"", bounds::up_to(limits::animals), lasting};
inline constexpr Of<"glance.cohesion", Vec2> cohesion{"", bounds::direction, lasting};
inline constexpr Of<"glance.spacing", Vec2> spacing{"", bounds::direction, lasting};
inline constexpr Of<"glance.alignment", Vec2> alignment{"m/s", bounds::speed, lasting};
/// Toward flockmates that are beyond the flocking radius.
inline constexpr Of<"body.lure", Vec2> lure{"", bounds::direction, lasting};

// What it knows of the bodies round it.
inline constexpr Of<"crowd.crowding", float> crowding{"", bounds::share, tick};
inline constexpr Of<"crowd.separation", Vec2> separation{"", bounds::any, tick};
/// At most the gap to the nearest body.
inline constexpr Of<"crowd.clearance", float> clearance_m{"m", bounds::any, tick};
/// Where it is in its part of the Crowd.
inline constexpr Of<"crowd.item", std::uint32_t> crowd_item{"", bounds::animal, tick};
inline constexpr Of<"flight_zone", float> flight_zone{"", bounds::share, tick};
/// The share of its sight that it has lost by lowering its head.
inline constexpr Of<"sight.head_down_loss", float> head_down_loss{"", bounds::share, tick};
/// Away from predators. It fades once they are out of sight.
inline constexpr Of<"body.escape", Vec2> escape{"", bounds::within(1e7), lasting};
/// The nearest of each that a hunter sees.
inline constexpr Of<"hunt.prey", AnimalId> prey{"", bounds::animal, seen, no_animal};
inline constexpr Of<"hunt.carcass", AnimalId> carcass{"", bounds::animal, lasting, no_animal};

// The individuals that it notices, with a row for each stimulus of common/stimuli.hpp.
inline constexpr Of<"noticed.who", Rows<AnimalId>> noticed{"", bounds::animal, lasting, no_animal};
inline constexpr Of<"noticed.look", Rows<float>> noticed_look{"", bounds::positive, lasting};
inline constexpr Of<"noticed.deed", Rows<float>> noticed_deed{"", bounds::one_of(deed_names), lasting};
inline constexpr Of<"noticed.near", Rows<float>> noticed_near{"", bounds::share, lasting};
inline constexpr Of<"noticed.on_route", Rows<float>> on_route{"", bounds::share, lasting};
/// What the animal is doing to those who notice it.
inline constexpr Of<"body.deed", Deed> deed{"", bounds::one_of(deed_names), seen};

// What it knows of the ground, from one sniff to the next.
inline constexpr Of<"ground.food_at_mouth", float> food_at_mouth{"", bounds::share, lasting};
inline constexpr Of<"ground.water_at_mouth", float> water_at_mouth{"", bounds::share, lasting};
inline constexpr Of<"ground.water_known", float> water_known{"", bounds::share, lasting};
/// The number of the nearest water, for Landscape::water.
inline constexpr Of<"body.pond", float> pond{"", bounds::up_to(largest_label), lasting};
inline constexpr Of<"ground.water_scent", float> water_scent{"", bounds::share, percept};
inline constexpr Of<"ground.food_scent", float> food_scent{"", bounds::share, percept};

// Where the scenario wants it.
inline constexpr Of<"goal.place", Vec2> goal_place{"m", bounds::place, tick};
/// This is only for an animal in the air.
inline constexpr Of<"goal.z", float> goal_z{"m", bounds::place, tick};
/// This is 0 for no goal.
inline constexpr Of<"goal.radius", float> goal_radius_m{"m", bounds::positive, tick};
/// This is 0 for a brisk walk.
inline constexpr Of<"goal.speed", float> goal_m_per_s{"m/s", bounds::positive, tick};
inline constexpr Of<"goal.due", float> goal_due{"", bounds::share, tick};
inline constexpr Of<"goal.no_route", float> no_route{"", bounds::share, lasting};
inline constexpr Of<"body.goals_done", float> goals_done{"", bounds::positive, lasting};
inline constexpr Of<"body.stayed", float> stayed_s{"s", bounds::positive, lasting};

// How it means to move.
inline constexpr Of<"motor.velocity", Vec2> wanted_velocity{"m/s", bounds::any, tick};
/// Whether flockmates steer it.
inline constexpr Of<"motor.sociable", std::uint8_t> sociable{"", bounds::share, tick};
/// How far it means to go.
inline constexpr Of<"motor.range", float> range_m{"m", bounds::any, tick};
inline constexpr Of<"motor.step", Vec2> step{"m", bounds::any, tick};
/// A way out of a corner, which it holds for a while.
inline constexpr Of<"body.detour", Vec2> detour{"", bounds::within(1e3), lasting};
inline constexpr Of<"body.detour_left", float> detour_left_s{"s", bounds::any, lasting};
// clang-format on

}  // namespace col
}  // namespace skittish
