#include "viewer/overlays/goals.hpp"

#include "viewer/overlays/palette.hpp"
#include "viewer/world_view.hpp"

namespace skittish::viewer {
namespace {

void draw_landmarks(Sketch& sketch, const Landscape& land) {
    if (land.fold) {
        sketch.sector(land.fold->centre, land.fold->radius_m, 0, full_turn,
                      rgb(palette::white, 0.12F));
        sketch.ring(land.fold->centre, land.fold->radius_m, 2, rgb(palette::white, 0.7F));
    }
    if (land.ring)
        sketch.ring(land.ring->centre, land.ring->radius_m, 2, rgb(palette::white, 0.7F));
    for (const Vec2 beacon : land.beacons) sketch.ring(beacon, 1, 1.5F, rgb(palette::orange, 0.8F));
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
    const Herd& herd = world.herd();
    Route route = route_of(world.context(), herd, id);
    for (const Vec2 buoy : route) sketch.ring(buoy, 0.15F, 2, rgb(palette::white));
    route.insert(route.begin(), world_view.place(id));
    if (route.size() > 1) sketch.line(route, 2.5F, rgb(palette::white), rgb(palette::white, 0.6F));
    if (herd.goals.radius_m[id] > 0)
        sketch.ring(herd.goals.place[id], herd.goals.radius_m[id], 2, rgb(palette::white));
    for (const Errand errand : {Errand::goal, Errand::water, Errand::company}) {
        const Journey* const journey = herd.journey(id, errand);
        if (journey == nullptr) continue;
        for (const Journey::Shunned& shunned : journey->shunned) {
            sketch.sector(shunned.place, world_view.species_of(id).attention.berth_m, 0, full_turn,
                          rgb(palette::vermilion, 0.2F));
        }
    }
}

}  // namespace

void draw_goals(Sketch& sketch, const WorldView& world_view, const ViewSettings& view_settings) {
    draw_landmarks(sketch, world_view.scenario.land);
    if (!world_view.detail) return;
    const Herd& herd = world_view.detail->herd();
    const auto known =
        static_cast<AnimalId>(std::min<std::size_t>(world_view.count(), herd.size()));
    for (AnimalId id = 0; id < known; ++id) {
        if (herd.bodies.deed[id] != Deed::none && world_view.present(id))
            draw_deed(sketch, world_view.place(id), herd.bodies.deed[id], world_view.moment.time_s);
    }
    const AnimalId chosen = view_settings.animal.value_or(no_animal);
    if (view_settings.inspector && chosen < known && world_view.alive(chosen))
        draw_route(sketch, world_view, *world_view.detail, chosen);
}

}  // namespace skittish::viewer
