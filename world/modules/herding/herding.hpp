#pragma once

#include "body/census.hpp"
#include "body/motor/errands.hpp"

/// How a dog works a flock, after Strömbom et al., "Solving the shepherding problem" (2014).
namespace skittish {

/// Where dogs take a flock. It is only a place, with no fence of its own. It is in Model::modules.
struct Fold {
    Vec2 centre;
    float radius_m = 5;

    [[nodiscard]] bool holds(Vec2 place) const { return length(place - centre) < radius_m; }
};

/// How a dog works a flock. `Number` is a Trait for a species, and a float for one dog.
template <class Number>
struct HerdingStyle {
    Number behind_m = 5;
    Number slack_m = 1;  ///< times the root of the flock's size, how far one may stray
    Number lead_s = 1;
    Number eagerness_per_s = 1;
    Number weave_degrees = 0;
    Number weave_s = 6;
    /// The most animals that she moves with no extra effort.
    Number light_flock = static_cast<float>(limits::animals);

    /// From 0 to 1. A large flock packs so tightly that it moves only for a dog that runs hard.
    [[nodiscard]] float effort_for(std::uint32_t flock) const {
        return std::max(1 - light_flock / std::max(static_cast<float>(flock), 1.0F), 0.0F);
    }
};
/// A species' <herding>. Only a dog has one.
using Herding = HerdingStyle<Trait>;
using OwnStyle = HerdingStyle<float>;

/// What a dog sees of the flock that it works.
namespace col {
inline constexpr Of<"charge.count", std::uint32_t> charge_count{"", bounds::up_to(limits::animals),
                                                                tick};
inline constexpr Of<"charge.centre", Vec2> charge_centre{"m", bounds::place, tick};
inline constexpr Of<"charge.velocity", Vec2> charge_velocity{"m/s", bounds::speed, tick};
/// The mean distance from the centre, and the place of the animal that is farthest from it.
inline constexpr Of<"charge.radius", float> charge_radius_m{"m", bounds::positive, tick};
inline constexpr Of<"charge.stray", Vec2> charge_stray{"m", bounds::place, tick};
/// Where she wants the flock to go next, if it goes by a route.
inline constexpr Of<"charge.aim", Vec2> charge_aim{"m", bounds::place, tick};
/// This is 1 if all that it sees are in the fold.
inline constexpr Of<"sense.folded", float> folded{"", bounds::share, lasting};
}  // namespace col

using Charge =
    View<Gait,
         Reads<col::species, col::position, col::charge_count, col::charge_centre,
               col::charge_velocity, col::charge_radius_m, col::charge_stray, col::charge_aim>>;

struct Model;
class RouteGraphs;

/// For an animal whose species has a Herding, as any that sees a flock does.
OwnStyle style_of(const Context& context, const Charge& herd, Slot dog);

/// Gets behind the farthest stray, so that running from the dog takes it back to the others.
Urge collect_strays(const Context& context, const Charge& herd, Slot dog);
/// Keeps the flock between the dog and the fold.
Urge drive_flock(const Context& context, const Charge& herd, const Model& model, Slot dog);

using Planning = View<Reads<col::charge_count, col::charge_centre>, Writes<col::charge_aim>>;
/// Finds the next bend of each flock's route to the fold.
void plan_drive(const Context& context, const Planning& herd, const Census& census,
                const Fold& fold, RouteGraphs& graphs);
using Casting = View<
    Reads<col::action, col::position, col::charge_count, col::charge_centre, col::charge_stray>,
    Writes<col::wanted_velocity, col::range_m>>;
/// A dog that is cut off from her flock takes a route to it.
void run_round_barriers(const Context& context, const Casting& herd, const Census& census,
                        RouteGraphs& graphs);

}  // namespace skittish
