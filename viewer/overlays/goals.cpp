#include "viewer/overlays/goals.hpp"

#include "viewer/overlays/palette.hpp"
#include "viewer/world_view.hpp"
#include "world/modules/bamuva/bamuva.hpp"
#include "world/modules/herding/herding.hpp"
#include "world/modules/ring/ring.hpp"

namespace skittish::viewer {
namespace {

void draw_landmarks(Sketch& sketch, const Bag& modules) {
    if (const Fold* const fold = modules.find<Fold>()) {
        sketch.sector(fold->centre, fold->radius_m, 0, full_turn, rgb(palette::white, 0.12F));
        sketch.ring(fold->centre, fold->radius_m, 2, rgb(palette::white, 0.7F));
    }
    if (const Ring* const ring = modules.find<Ring>())
        sketch.ring(ring->centre, ring->radius_m, 2, rgb(palette::white, 0.7F));
    for (const Vec2 beacon : beacons_in(modules))
        sketch.ring(beacon, 1, 1.5F, rgb(palette::orange, 0.8F));
}

/// A voice spreads as rings, and food lies where it can be reached.
void draw_deed(Sketch& sketch, Vec2 place, Deed deed, double time_s) {
    constexpr int ripples = 3;
    if (is_food(deed)) {
        const Colour colour =
            rgb(deed == Deed::good_food ? palette::yellow : palette::purple, 0.45F);
        sketch.smudge(place, place, 1.5F, 0.3F, colour);
        return;
    }
    const bool shouts = deed == Deed::shout;
    for (int ripple = 0; ripple < ripples; ++ripple) {
        const auto age = static_cast<float>(
            std::fmod(time_s * (shouts ? 1.5 : 0.5) + 1.0 * ripple / ripples, 1));
        sketch.ring(place, 0.5F + 4 * age, shouts ? 4 : 2,
                    rgb(shouts ? palette::vermilion : palette::sky_blue, 1 - age));
    }
}

void draw_route(Sketch& sketch, const WorldView& world_view, const World& world, AnimalId id) {
    Route route = world.route_of(id);
    for (const Vec2 buoy : route) sketch.ring(buoy, 0.15F, 2, rgb(palette::white));
    route.insert(route.begin(), world_view.place(id));
    if (route.size() > 1) sketch.line(route, 2.5F, rgb(palette::white), rgb(palette::white, 0.6F));
    if (world.at(col::goal_radius_m, id) > 0)
        sketch.ring(world.at(col::goal_place, id), world.at(col::goal_radius_m, id), 2,
                    rgb(palette::white));
    for (const Errand errand : {Errand::goal, Errand::water, Errand::company}) {
        const Journey* const journey = world.state().journeys.find(id, errand);
        if (journey == nullptr) continue;
        for (const Journey::Shunned& shunned : journey->shunned) {
            sketch.sector(shunned.place, world.own(world_view.species_of(id).attention.berth_m, id),
                          0, full_turn, rgb(palette::vermilion, 0.2F));
        }
    }
}

}  // namespace

void draw_goals(Sketch& sketch, const WorldView& world_view, const ViewSettings& view_settings) {
    draw_landmarks(sketch, world_view.scenario.modules);
    if (!world_view.detail) return;
    const World& world = *world_view.detail;
    for (const AnimalId id : world_view.ids()) {
        if (world.at(col::deed, id) != Deed::none)
            draw_deed(sketch, world_view.place(id), world.at(col::deed, id),
                      world_view.moment.time_s);
    }
    const AnimalId chosen = view_settings.animal.value_or(no_animal);
    if (view_settings.inspector && world_view.alive(chosen))
        draw_route(sketch, world_view, *world_view.detail, chosen);
}

}  // namespace skittish::viewer
