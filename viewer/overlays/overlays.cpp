#include "viewer/overlays/overlays.hpp"

#include "body/motor/motor.hpp"
#include "viewer/overlays/errands.hpp"
#include "viewer/overlays/palette.hpp"
#include "viewer/overlays/scent.hpp"
#include "viewer/scene/sketch.hpp"
#include "viewer/sight.hpp"

namespace skittish::viewer {
namespace {

// Only those nearest the middle of the picture are marked: more could not be told apart.
constexpr std::size_t most_zones = 10;
constexpr std::size_t most_arrows = 150;
constexpr std::size_t most_trails = 300;

void draw_zone(Sketch& sketch, const Sight& sight, AnimalId id, bool chosen) {
    const auto& zone = sight.species_of(id).flight_zone;
    const auto sensed = [&](Sense sense) {
        return sight.detail && id < sight.detail->herd().size() &&
               sight.detail->herd().sense(sense)[id] > 0;
    };
    // An animal in flight keeps glancing back, so it has no blind spot.
    const float blind = sensed(Sense::running) ? 0 : osg::DegreesToRadians(zone.blind_spot_degrees);
    const float tail = sight.herd.heading(id) + osg::PIf;
    const float from = tail + blind / 2;
    const float to = tail - blind / 2 + 2 * osg::PIf;
    const Vec2 place = sight.place(id);
    const bool breached = sensed(Sense::flight_zone);
    const Colour colour = rgb(breached ? palette::breached_zone : palette::quiet_zone);

    if (chosen) sketch.sector(place, zone.radius_m, from, to, faded(colour, 0.2F));
    sketch.arc(place, zone.radius_m, from, to, chosen || breached ? 2.2F : 1.2F,
               faded(colour, chosen || breached ? 0.9F : 0.3F));
    if (blind > 0) {
        sketch.sector(place, zone.radius_m, tail - blind / 2, from,
                      rgb(palette::blind_spot, chosen ? 0.4F : 0.09F));
    }
}

void draw_zones(Sketch& sketch, const Sight& sight, Vec2 middle, std::optional<AnimalId> chosen) {
    if (chosen && sight.alive(*chosen) && !sight.hunts(*chosen)) {
        draw_zone(sketch, sight, *chosen, true);
        return;
    }
    for (const AnimalId id : sight.nearest(middle, most_zones)) {
        if (!sight.hunts(id)) draw_zone(sketch, sight, id, false);
    }
}

void draw_steering(Sketch& sketch, const Sight& sight, const World& world, Vec2 middle) {
    for (const AnimalId id : sight.nearest(middle, most_arrows)) {
        if (id >= world.herd().size()) continue;
        const Steering terms = steering_of(world.context(), world.herd(), id);
        for (const auto& [term, colour] : {std::pair(terms.cohesion, palette::cohesion),
                                           {terms.alignment, palette::alignment},
                                           {terms.separation, palette::separation},
                                           {terms.escape, palette::escape}}) {
            // The square root lets a grazer's nudge and a bolt for life show in one picture.
            const float length_m = 1.5F * std::sqrt(length(term));
            if (length_m < 0.3F) continue;
            const Vec2 from = sight.place(id) + unit(term) * sight.herd.radius_m(id);
            sketch.arrow(from, from + unit(term) * length_m, 2.5F, rgb(colour, 0.95F));
        }
    }
}

void draw_trails(Sketch& sketch, const Sight& sight, const Trails& trails, Vec2 middle) {
    for (const AnimalId id : sight.nearest(middle, most_trails)) {
        const Colour colour = rgb(sight.hunts(id) ? palette::predator_trail : palette::prey_trail);
        sketch.line(trails.of(sight, id), sight.hunts(id) ? 3 : 1.8F, faded(colour, 0.1F),
                    faded(colour, 0.85F));
    }
}

/// A lattice of arrows that the wind carries along, each as long as 1.5 s of its travel.
void draw_wind(Sketch& sketch, const Sight& sight, const Shot& shot) {
    constexpr int reach = 6;
    const Vec2 wind = sight.conditions().weather.wind();
    if (length(wind) < 0.05F) return;
    const float spacing_m = std::exp2(std::round(std::log2(std::max(shot.focus_m / 5, 6.0F))));
    const Vec2 middle = in_plan(shot.subject());
    const auto offset = [&](float speed, float centre) {
        return static_cast<float>(std::remainder(speed * sight.moment.time_s - centre, spacing_m));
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

void Trails::note(const Sight& sight) {
    const double now_s = sight.moment.time_s;
    stride_ = 1 + sight.scenario.animals / 20'000;
    while (!past_.empty() && past_.back().time_s > now_s) past_.pop_back();
    while (!past_.empty() && past_.front().time_s < now_s - span_s) past_.pop_front();
    if (!past_.empty() && now_s < past_.back().time_s + 0.99 * step_s) return;
    past_.push_back({now_s, {}});
    for (AnimalId id = 0; id < sight.count(); id += stride_)
        past_.back().places.push_back(sight.place(id));
}

std::vector<Vec2> Trails::of(const Sight& sight, AnimalId id) const {
    std::vector<Vec2> path;
    if (id % stride_ != 0) return path;
    const auto step_to = [&](Vec2 place) {
        if (path.empty() || length(place - path.back()) > 0.15F) path.push_back(place);
    };
    for (const Footprints& then : past_) {
        if (id / stride_ < then.places.size()) step_to(then.places[id / stride_]);
    }
    step_to(sight.place(id));
    return path;
}

OverlayMeshes draw_overlays(const Sight& sight, const Shot& shot, const Choices& choices,
                            const Trails& trails) {
    const Vec2 middle = in_plan(shot.subject());
    Sketch marks(sight.ground, shot.eye, shot.pixel_radians());
    draw_errands(marks, sight, choices);
    if (choices.shows(Overlay::wind)) draw_wind(marks, sight, shot);
    if (choices.shows(Overlay::zones)) draw_zones(marks, sight, middle, choices.animal);
    if (choices.shows(Overlay::trails)) draw_trails(marks, sight, trails, middle);
    if (choices.shows(Overlay::steering) && sight.detail)
        draw_steering(marks, sight, *sight.detail, middle);
    if (const AnimalId id = choices.animal.value_or(no_animal);
        choices.inspector && choices.mount != Mount::eyes && sight.present(id)) {
        marks.ring(sight.place(id), 1.2F * sight.herd.height_m(id), 2.5F, rgb(palette::white));
    }

    OverlayMeshes meshes{.marks = marks.mesh()};
    if (choices.shows(Overlay::scent) && sight.detail) {
        const Scent scent(*sight.detail, sight.conditions().species[sight.main_species()]);
        meshes.scent = scent.map(sight.ground, Box::around(middle).grown(60 + 2 * shot.focus_m));
        meshes.mist = scent.mist(sight.ground, shot);
    }
    return meshes;
}

}  // namespace skittish::viewer
