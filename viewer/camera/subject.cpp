#include "viewer/camera/subject.hpp"

#include "common/median.hpp"
#include "viewer/world_view.hpp"
#include "world/modules/formations/formation.hpp"
#include "world/modules/swarms/swarm.hpp"

namespace skittish::viewer {
namespace {

Box bounds_without_stragglers(std::span<const Vec2> places) {
    std::vector<float> values(places.size());
    const auto quantile = [&](float Vec2::* axis, float share) {
        std::ranges::transform(places, values.begin(), axis);
        return nth_smallest(
            values, static_cast<std::size_t>(share * static_cast<float>(values.size() - 1)));
    };
    return Box::around({quantile(&Vec2::x, 0.06F), quantile(&Vec2::y, 0.06F)},
                       {quantile(&Vec2::x, 0.97F), quantile(&Vec2::y, 0.97F)});
}

/// The middle of a herd that has split is empty grass. So while the middle is empty, and the parts
/// are far apart, this keeps only the side that has more animals.
Box bounds_of_largest_part(std::span<Vec2> places) {
    constexpr float far_apart_m = 45;
    while (true) {
        const Box box = bounds_without_stragglers(places);
        const Vec2 middle = mixed(box.low, box.high, 0.5F);
        const float across_m = length(box.size());
        const auto central = std::ranges::count_if(
            places, [&](Vec2 place) { return length(place - middle) < across_m / 5; });
        if (across_m < far_apart_m || 20 * central >= std::ssize(places)) return box;
        const auto axis = box.size().x > box.size().y ? &Vec2::x : &Vec2::y;
        const std::span<Vec2> beyond =
            std::ranges::partition(places, [&](Vec2 place) { return place.*axis < middle.*axis; });
        places = 2 * beyond.size() > places.size() ? beyond
                                                   : places.first(places.size() - beyond.size());
    }
}

/// The bounds of the most numerous species, and of any predator that is closing on it.
std::optional<Box> scene_of_action(const WorldView& world_view) {
    const std::uint8_t main = world_view.main_species();
    std::vector<Vec2> members;
    std::vector<Vec2> predators;
    for (const AnimalId id : world_view.ids()) {
        if (!world_view.alive(id)) continue;
        if (world_view.herd.species(id) == main)
            members.push_back(world_view.place(id));
        else if (world_view.hunts(id))
            predators.push_back(world_view.place(id));
    }
    if (members.empty()) return std::nullopt;
    const Box herd = bounds_of_largest_part(members);
    Box all = herd;
    for (const Vec2 predator : predators) {
        const Vec2 edge = herd.nearest(predator);
        const float interest = 1 - smoothstep(20, 34, length(predator - edge));
        all = all.joined(Box::around(mixed(edge, predator, interest)));
    }
    return all;
}

}  // namespace

std::optional<Subject> subject_of(const WorldView& world_view) {
    const std::uint8_t main = world_view.main_species();
    const bool walks = std::ranges::any_of(world_view.scenario.groups, [main](const Group& group) {
        return group.species == main && !group.flying;
    });
    std::optional<Subject> stage;
    if (const auto herd = walks ? scene_of_action(world_view) : std::nullopt) stage = {*herd};
    // A mood shows in how a swarm moves, so the picture holds still on its whole box.
    for (const flight::Orders& swarm : flight::orders_in(world_view.settings)) {
        const flight::Airspace box = swarm.airspace(world_view.scenario.land);
        const float top_m = box.ceiling_m - world_view.ground.height_at(box.centre().plan());
        stage = stage ? Subject{stage->plan.joined(box.plan), std::max(stage->top_m, top_m),
                                stage->aloft}
                      : Subject{box.plan, top_m, true};
    }
    if (!stage) return stage;
    for (const std::vector<Formation>& formations : formations_in(world_view.scenario.modules)) {
        for (const Formation& formation : formations) {
            for (const flight::Vec3 place : formation.places)
                stage->plan = stage->plan.joined(Box::around(place.plan()));
            stage->whole = true;
        }
    }
    return stage;
}

}  // namespace skittish::viewer
