// How a dog takes a flock round what is in its way, where the rule `routes` is on.
#include "body/ways/wayfinder.hpp"
#include "world/modules/herding/herding.hpp"

namespace skittish {
namespace {

void for_each_working_dog(const Census& census, const auto& herd, const auto& visit) {
    for (const Cohort& cohort : census.cohorts) {
        for (Slot dog = cohort.begin; dog < cohort.end; ++dog) {
            if (herd[col::charge_count][dog] > 0) visit(dog, cohort.species);
        }
    }
}

/// The next place to make for on the way from `from` to `to`, if there is a way.
std::optional<Vec2> next_bend(Routes& routes, Vec2 from, Vec2 to) {
    from = routes.standing_room(from);
    to = routes.standing_room(to);
    if (routes.in_reach(from, to)) return to;
    const std::optional<Route> route = routes.find(from, std::array{Disc{to}}, {});
    if (!route) return std::nullopt;
    // The buoys round a corner are close together, and a flock needs something to aim at.
    constexpr float nearest_m = 1;
    const auto far =
        std::ranges::find_if(*route, [from](Vec2 bend) { return length(bend - from) > nearest_m; });
    return far != route->end() ? *far : to;
}

}  // namespace

// A flock is wider than a sheep, so its route keeps off corners where there is room to.
void plan_drive(const Context& context, const Planning& herd, const Census& census,
                const Fold& fold, RouteGraphs& graphs) {
    constexpr float flock_radius_m = 1;
    for_each_working_dog(census, herd, [&](Slot dog, std::uint8_t species) {
        const Vec2 centre = herd[col::charge_centre][dog];
        auto aim = next_bend(graphs.for_radius(context, flock_radius_m), centre, fold.centre);
        if (!aim) aim = next_bend(graphs.of(context, species), centre, fold.centre);
        herd[col::charge_aim].set(dog, aim.value_or(fold.centre));
    });
}

void run_round_barriers(const Context& context, const Casting& herd, const Census& census,
                        RouteGraphs& graphs) {
    for_each_working_dog(census, herd, [&](Slot dog, std::uint8_t species) {
        if (herd[col::action][dog] != Action::drive && herd[col::action][dog] != Action::collect)
            return;
        Routes& routes = graphs.of(context, species);
        const Vec2 here = herd[col::position][dog];
        // She may circle her flock as she likes, so long as nothing stands between them.
        const Vec2 flock = herd[col::action][dog] == Action::drive ? herd[col::charge_centre][dog]
                                                                   : herd[col::charge_stray][dog];
        if (routes.in_reach(here, routes.standing_room(flock))) return;
        const std::optional<Route> route =
            routes.find(here, std::array{Disc{routes.standing_room(flock)}}, {});
        if (!route) return;
        const Vec2 leg = route->front() - here;
        const float top_m_per_s =
            herd.own(context.conditions.species[species].motion.top_m_per_s.weight, dog);
        herd[col::wanted_velocity].set(dog, unit(leg) * std::min(top_m_per_s, 1 + 2 * length(leg)));
        herd[col::range_m][dog] = length(leg);
    });
}

}  // namespace skittish
