#include "body/flight/swarm.hpp"

#include "body/flight/pilot.hpp"
#include "common/limits.hpp"
#include "common/maths/portable.hpp"
#include "common/maths/random.hpp"
#include "common/os/parallel.hpp"

namespace skittish::flight {
namespace {

/// What the flier's action asks for, within its top speed.
Vec3 wanted_velocity(const Pilot& pilot, AnimalId id, Flier& flier, const Vec3* place) {
    const Herd& herd = pilot.herd;
    Vec3 velocity;
    if (herd.action[id] == Action::travel && place != nullptr) {
        velocity = pilot.make_for(id, *place);
        flier.course = unit(velocity, flier.course);
    } else if (herd.action[id] == Action::move) {
        velocity = raised(herd.course[id], 0);
    } else {
        velocity = pilot.swarm(id, flier);
    }
    if (herd.action[id] == Action::flee) {
        const Vec2 away =
            herd.bodies.escape[id] * (1 / std::max(length(herd.bodies.escape[id]), 1.0F));
        velocity += raised(away, length(away) / 2) * herd.scaled(pilot.species.flocking.escape, id);
    }
    const float top_m_per_s =
        herd.scaled(pilot.species.motion.top_m_per_s, id) * herd.bodies.pace[id];
    return unit(velocity) * std::min(length(velocity), top_m_per_s);
}

/// Turns back at a side of the box. One that is outside, as after a formation, only heads inward.
void keep_between(float low, float high, float place, float dt_s, float& velocity, float& course) {
    const float next = place + velocity * dt_s;
    if (next >= low && next <= high) return;
    const float inward = next < low ? 1 : -1;
    course = inward * std::abs(course);
    velocity = place < low || place > high ? inward * std::abs(velocity) : 0;
}

Vec3 next_velocity(const Pilot& pilot, AnimalId id, Flier& flier, const Vec3* place, float kept) {
    const Vec3 wanted = wanted_velocity(pilot, id, flier, place);
    Vec3 velocity = mixed(wanted, velocity_of(pilot.herd.bodies, id), kept);
    if (dot(velocity, velocity) < 1e-12F) return {};
    if (pilot.herd.action[id] == Action::travel) return velocity;
    const Vec3 at = place_of(pilot.herd.bodies, id);
    const Airspace& box = pilot.box;
    const float dt_s = pilot.context.dt_s();
    keep_between(box.plan.low.x, box.plan.high.x, at.x, dt_s, velocity.x, flier.course.x);
    keep_between(box.plan.low.y, box.plan.high.y, at.y, dt_s, velocity.y, flier.course.y);
    keep_between(std::max(box.floor_m, pilot.ground_m(at.plan())), box.ceiling_m, at.z, dt_s,
                 velocity.z, flier.course.z);
    return velocity;
}

/// A flier clears every barrier. One that has died drops.
void carry_flier(const Context& context, const Species& species, Bodies& bodies, AnimalId id,
                 Vec3 velocity) {
    constexpr float drop_m_per_s = 4;
    const float dt_s = context.dt_s();
    if (bodies.alive[id] == 0) velocity = {0, 0, -drop_m_per_s};
    const Vec3 next = place_of(bodies, id) + velocity * dt_s;
    const Vec2 place = context.land.barriers.bounds().nearest(next.plan());
    const float ground_m = context.land.terrain.height_at(place);
    bodies.position.set(id, place);
    bodies.z[id] = std::max(next.z, ground_m);
    bodies.velocity.set(id, velocity.plan());
    bodies.vz[id] = next.z < ground_m ? 0 : velocity.z;
    if (bodies.alive[id] == 0) return;

    // It faces its way no faster than it can turn, and keeps its heading as it hovers.
    const Vec2 heading = bodies.heading[id];
    const double most =
        portable::radians(species.motion.turn_degrees_per_s) * dt_s *
        std::min(length(velocity.plan()) / (species.motion.walk_m_per_s + 1e-3F), 1.0F);
    const double turn =
        portable::atan2(cross(heading, velocity.plan()), dot(heading, velocity.plan()));
    bodies.heading.set(id,
                       unit(rotated(heading, portable::direction(std::clamp(turn, -most, most)))));
    bodies.posture[id] = Posture::flying;
}

}  // namespace

Swarm::Swarm(const Context& context, const Orders& orders, Herd& herd, Span ids)
    : ids_(ids), fliers_(ids.size()), velocities_(ids.size()) {
    const Airspace box = orders.airspace(context.land);
    temper_.choose(orders, herd, {});
    temper_.blend(orders, 0);
    leader_.place = box.centre();

    // A cube with about 25 of Law's units between neighbours.
    const double across = 25 * portable::exp(portable::log(std::max(ids.size(), 1U)) / 3);
    const Vec3 half = Vec3{1, 1, 1} * (static_cast<float>(across) * orders.unit_m / 2);
    const Vec3 low = box.nearest(leader_.place - half);
    const Vec3 high = box.nearest(leader_.place + half);
    const Airspace start{{low.plan(), high.plan()}, low.z, high.z};
    Bodies& bodies = herd.bodies;
    for (AnimalId id = ids.begin; id < ids.end; ++id) {
        const std::array<float, 4> chance = draw(context.seed, Purpose::placement, id, 1);
        const Vec3 place = start.at({chance[0], chance[1], chance[2]});
        bodies.position.set(id, place.plan());
        bodies.z[id] = std::max(place.z, context.land.terrain.height_at(place.plan()));
        bodies.falling[id] = 0;
        bodies.posture[id] = Posture::flying;
        fliers_[id - ids.begin].course = raised(bodies.heading[id], 0);
    }
}

void Swarm::fly(const Context& context, const Orders& orders, std::span<const Vec3> places,
                Herd& herd) {
    const Species& species = context.conditions.species[herd.species[ids_.begin]];
    living_.clear();
    for (AnimalId id = ids_.begin; id < ids_.end; ++id) {
        if (herd.bodies.alive[id] != 0) living_.push_back(id);
    }
    temper_.choose(orders, herd, living_);
    // A blend is 95% done in its time.
    temper_.blend(orders, portable::decay(context.dt_s(), orders.blend_s / 3));
    leader_.advance(context, orders, ids_.begin);
    watch_leader(orders, herd.bodies);

    strips_.sort(living_, herd.bodies.position,
                 std::max(temper_[Parameter::range] * orders.unit_m, 0.25F));
    const Pilot pilot{context,       herd,          species,
                      temper_,       strips_,       orders.airspace(context.land),
                      orders.unit_m, leader_.place, dashing_ != 0};
    const float kept = portable::decay(context.dt_s(), species.motion.lag_s);
    parallel_ranges(living_.size(), living_.size(), [&](std::size_t begin, std::size_t end) {
        for (const AnimalId id : std::span(living_).subspan(begin, end - begin)) {
            const std::size_t i = id - ids_.begin;
            velocities_[i] =
                next_velocity(pilot, id, fliers_[i], places.empty() ? nullptr : &places[i], kept);
        }
    });
    for (AnimalId id = ids_.begin; id < ids_.end; ++id)
        carry_flier(context, species, herd.bodies, id, velocities_[id - ids_.begin]);
}

void Swarm::watch_leader(const Orders& orders, const Bodies& bodies) {
    Vec3 offsets;
    for (const AnimalId id : living_) offsets += place_of(bodies, id) - leader_.place;
    const float leash_m = frightened_leash * orders.unit_m / (dashing_ != 0 ? 3.0F : 1.0F);
    dashing_ = length(offsets) > leash_m * static_cast<float>(living_.size()) ? 1 : 0;
}

void Swarm::lasting_state(auto& swarm, const auto& visit) {
    visit("mood", swarm.temper_.mood, swarm.dashing_);
    for (auto& share : swarm.temper_.shares) visit("shares", share);
    for (auto& value : swarm.temper_.values.values) visit("values", value);
    auto& [place, travelled_s] = swarm.leader_;
    visit("leader", place.x, place.y, place.z, travelled_s);
    for (auto& [course, hop_m_per_s, stamina_m] : swarm.fliers_)
        visit("fliers", course.x, course.y, course.z, hop_m_per_s, stamina_m);
}

Swarm::Arrays Swarm::arrays() const {
    Arrays arrays;
    lasting_state(*this, [&](std::string_view part, auto... numbers) {
        (arrays[part].push_back(static_cast<double>(numbers)), ...);
    });
    return arrays;
}

std::string Swarm::array_name(std::string_view part) const {
    return "swarm." + std::to_string(ids_.begin) + '.' + std::string(part);
}

void Swarm::save(Checkpoint& checkpoint) const {
    for (const auto& [part, numbers] : arrays()) checkpoint.put(array_name(part), numbers);
}

void Swarm::restore(const Checkpoint& checkpoint) {
    Arrays stored = arrays();
    const std::map<std::string_view, xml::Range> possible{{"mood", {0, mood_names.size() - 1}},
                                                          {"shares", {0, 1}},
                                                          {"values", {0, 201}},
                                                          {"leader", {-1e5, limits::duration_s}},
                                                          {"fliers", {-1e4, 1e4}}};
    for (auto& [part, numbers] : stored) {
        checkpoint.fill(array_name(part), numbers);
        const xml::Range& range = possible.at(part);
        if (!std::ranges::all_of(numbers,
                                 [&](double x) { return x >= range.low && x <= range.high; }))
            throw Malformed(array_name(part) + " has an impossible value");
    }
    std::map<std::string_view, std::size_t> taken;
    lasting_state(*this, [&]<class... Number>(std::string_view part, Number&... numbers) {
        ((numbers = static_cast<Number>(stored[part][taken[part]++])), ...);
    });
}

}  // namespace skittish::flight
