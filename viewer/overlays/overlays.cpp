#include "viewer/overlays/overlays.hpp"

#include "body/motor/motor.hpp"
#include "viewer/overlays/goals.hpp"
#include "viewer/overlays/palette.hpp"
#include "viewer/overlays/scent.hpp"
#include "viewer/scene/sketch.hpp"
#include "viewer/world_view.hpp"

namespace skittish::viewer {
namespace {

// Only those nearest the middle of the picture are marked: more could not be told apart.
constexpr std::size_t most_zones = 10;
constexpr std::size_t most_arrows = 150;
constexpr std::size_t most_trails = 300;

void draw_zone(Sketch& sketch, const WorldView& world_view, AnimalId id, bool chosen) {
    const auto& zone = world_view.species_of(id).flight_zone;
    const auto sensed = [&](std::string_view sense) {
        return world_view.detail && id < world_view.detail->id_count() &&
               world_view.detail->sense_of(id, sense) > 0;
    };
    // An animal in flight keeps glancing back, so it has no blind spot.
    const float blind =
        sensed("running") ? 0 : osg::DegreesToRadians(world_view.own(zone.blind_spot_degrees, id));
    const float radius_m = world_view.own(zone.radius_m, id);
    const float tail = world_view.herd.heading(id) + osg::PIf;
    const float from = tail + blind / 2;
    const float to = tail - blind / 2 + 2 * osg::PIf;
    const Vec2 place = world_view.place(id);
    const bool breached = sensed("flight-zone");
    const Colour colour = rgb(breached ? palette::breached_zone : palette::quiet_zone);

    if (chosen) sketch.sector(place, radius_m, from, to, faded(colour, 0.2F));
    sketch.arc(place, radius_m, from, to, chosen || breached ? 2.2F : 1.2F,
               faded(colour, chosen || breached ? 0.9F : 0.3F));
    if (blind > 0) {
        sketch.sector(place, radius_m, tail - blind / 2, from,
                      rgb(palette::blind_spot, chosen ? 0.4F : 0.09F));
    }
}

void draw_zones(Sketch& sketch, const WorldView& world_view, Vec2 middle,
                std::optional<AnimalId> chosen) {
    if (chosen && world_view.alive(*chosen) && !world_view.hunts(*chosen)) {
        draw_zone(sketch, world_view, *chosen, true);
        return;
    }
    for (const AnimalId id : world_view.nearest(middle, most_zones)) {
        if (!world_view.hunts(id)) draw_zone(sketch, world_view, id, false);
    }
}

void draw_steering(Sketch& sketch, const WorldView& world_view, const World& world, Vec2 middle) {
    for (const AnimalId id : world_view.nearest(middle, most_arrows)) {
        const Slot slot = world.herd().slot_of(id);
        if (slot == no_slot) continue;
        const Steering terms = steering_of(world.context(), world.herd(), slot);
        for (const auto& [term, colour] : {std::pair(terms.cohesion, palette::cohesion),
                                           {terms.alignment, palette::alignment},
                                           {terms.separation, palette::separation},
                                           {terms.escape, palette::escape}}) {
            // The square root lets a grazer's nudge and a bolt for life show in one picture.
            const float length_m = 1.5F * std::sqrt(length(term));
            if (length_m < 0.3F) continue;
            const Vec2 from = world_view.place(id) + unit(term) * world_view.herd.radius_m(id);
            sketch.arrow(from, from + unit(term) * length_m, 2.5F, rgb(colour, 0.95F));
        }
    }
}

void draw_trails(Sketch& sketch, const WorldView& world_view, const Trails& trails, Vec2 middle) {
    for (const AnimalId id : world_view.nearest(middle, most_trails)) {
        const Colour colour =
            rgb(world_view.hunts(id) ? palette::predator_trail : palette::prey_trail);
        sketch.line(trails.of(world_view, id), world_view.hunts(id) ? 3 : 1.8F, faded(colour, 0.1F),
                    faded(colour, 0.85F));
    }
}

/// A lattice of arrows that the wind carries along, each as long as 1.5 s of its travel.
void draw_wind(Sketch& sketch, const WorldView& world_view, const Shot& shot) {
    constexpr int reach = 6;
    const Vec2 wind = world_view.conditions().weather.wind();
    if (length(wind) < 0.05F) return;
    const float spacing_m = std::exp2(std::round(std::log2(std::max(shot.focus_m / 5, 6.0F))));
    const Vec2 middle = in_plan(shot.subject());
    const auto offset = [&](float speed, float centre) {
        return static_cast<float>(
            std::remainder(speed * world_view.moment.time_s - centre, spacing_m));
    };
    const Vec2 origin = middle + Vec2{offset(wind.x, middle.x), offset(wind.y, middle.y)};
    const float length_m = std::clamp(1.5F * length(wind), 0.2F * spacing_m, 0.8F * spacing_m);
    for (int row = -reach; row <= reach; ++row) {
        for (int column = -reach; column <= reach; ++column) {
            const Vec2 from =
                origin + Vec2{static_cast<float>(column), static_cast<float>(row)} * spacing_m;
            const float alpha = 1 - smoothstep(2, reach - 0.5F, length(from - middle) / spacing_m);
            if (alpha > 0)
                sketch.arrow(from, from + unit(wind) * length_m, 2,
                             rgb(palette::wind, 0.8F * alpha));
        }
    }
}

}  // namespace

void Trails::note(const WorldView& world_view) {
    const double now_s = world_view.moment.time_s;
    stride_ = 1 + static_cast<AnimalId>(
                      std::max<std::size_t>(world_view.scenario.animals, world_view.ids().size()) /
                      20'000);
    while (!past_.empty() && past_.back().time_s > now_s) past_.pop_back();
    while (!past_.empty() && past_.front().time_s < now_s - span_s) past_.pop_front();
    if (!past_.empty() && now_s < past_.back().time_s + 0.99 * step_s) return;
    Footprints& now = past_.emplace_back(Footprints{now_s});
    for (const AnimalId id : world_view.ids()) {
        if (id % stride_ != 0) continue;
        now.ids.push_back(id);
        now.places.push_back(world_view.place(id));
    }
}

std::vector<Vec2> Trails::of(const WorldView& world_view, AnimalId id) const {
    std::vector<Vec2> path;
    if (id % stride_ != 0) return path;
    const auto step_to = [&](Vec2 place) {
        if (path.empty() || length(place - path.back()) > 0.15F) path.push_back(place);
    };
    for (const Footprints& then : past_) {
        if (const auto row = place_among(then.ids, id)) step_to(then.places[*row]);
    }
    step_to(world_view.place(id));
    return path;
}

OverlayMeshes draw_overlays(const WorldView& world_view, const Shot& shot,
                            const ViewSettings& view_settings, const Trails& trails) {
    const Vec2 middle = in_plan(shot.subject());
    Sketch marks(world_view.ground, shot.eye, shot.pixel_radians());
    draw_goals(marks, world_view, view_settings);
    if (view_settings.shows(Overlay::wind)) draw_wind(marks, world_view, shot);
    if (view_settings.shows(Overlay::zones))
        draw_zones(marks, world_view, middle, view_settings.animal);
    if (view_settings.shows(Overlay::trails)) draw_trails(marks, world_view, trails, middle);
    if (view_settings.shows(Overlay::steering) && world_view.detail)
        draw_steering(marks, world_view, *world_view.detail, middle);
    if (const AnimalId id = view_settings.animal.value_or(no_animal);
        view_settings.inspector && view_settings.camera_mode != CameraMode::eyes &&
        world_view.present(id)) {
        marks.ring(world_view.place(id), 1.2F * world_view.herd.height_m(id), 2.5F,
                   rgb(palette::white));
    }

    OverlayMeshes meshes{.marks = marks.mesh()};
    if (view_settings.shows(Overlay::scent) && world_view.detail) {
        const figure::land::Scent scent(*world_view.detail,
                                        world_view.conditions().species[world_view.main_species()]);
        meshes.scent =
            scent_map(scent, world_view.ground, Box::around(middle).grown(60 + 2 * shot.focus_m));
        meshes.mist = scent_mist(scent, world_view.ground, shot);
    }
    return meshes;
}

}  // namespace skittish::viewer
