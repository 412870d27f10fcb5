#include "world/modules/swarms/swarm.hpp"

#include "common/limits.hpp"
#include "common/maths/portable.hpp"
#include "common/maths/random.hpp"
#include "world/modules/swarms/pilot.hpp"

namespace skittish::flight {
namespace {

/// What the flier's action asks for, within its top speed.
Vec3 wanted_velocity(const Pilot& pilot, Slot slot, Flier& flier, std::optional<Vec3> place) {
    const Flying& herd = pilot.herd;
    Vec3 velocity;
    if (herd[col::action][slot] == Action::travel && place) {
        velocity = pilot.make_for(slot, *place);
        flier.course = unit(velocity, flier.course);
    } else if (herd[col::action][slot] == Action::move) {
        velocity = raised(herd[col::course][slot], 0);
    } else {
        velocity = pilot.swarm(slot, flier);
    }
    if (herd[col::action][slot] == Action::flee) {
        const Vec2 away =
            herd[col::escape][slot] * (1 / std::max(length(herd[col::escape][slot]), 1.0F));
        velocity +=
            raised(away, length(away) / 2) * pilot.species.flocking.escape.scaled(herd, slot);
    }
    const float top_m_per_s =
        pilot.species.motion.top_m_per_s.scaled(herd, slot) * herd[col::pace][slot];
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

Vec3 next_velocity(const Pilot& pilot, Slot slot, Flier& flier, std::optional<Vec3> place,
                   float kept) {
    const Vec3 wanted = wanted_velocity(pilot, slot, flier, place);
    Vec3 velocity = mixed(wanted, velocity_of(pilot.herd, slot), kept);
    if (dot(velocity, velocity) < 1e-12F) return {};
    if (pilot.herd[col::action][slot] == Action::travel) return velocity;
    const Vec3 at = place_of(pilot.herd, slot);
    const Airspace& box = pilot.box;
    const float dt_s = pilot.context.dt_s();
    keep_between(box.plan.low.x, box.plan.high.x, at.x, dt_s, velocity.x, flier.course.x);
    keep_between(box.plan.low.y, box.plan.high.y, at.y, dt_s, velocity.y, flier.course.y);
    keep_between(std::max(box.floor_m, pilot.ground_m(at.plan())), box.ceiling_m, at.z, dt_s,
                 velocity.z, flier.course.z);
    return velocity;
}

/// A flier clears every barrier. One that has died drops.
void carry_flier(const Context& context, const Species& species, const Swarming& herd, Slot slot,
                 Vec3 velocity) {
    constexpr float drop_m_per_s = 4;
    const float dt_s = context.dt_s();
    if (herd[col::alive][slot] == 0) velocity = {0, 0, -drop_m_per_s};
    const Vec3 next = place_of(herd, slot) + velocity * dt_s;
    const Vec2 place = context.land.barriers.bounds().nearest(next.plan());
    const float ground_m = context.land.terrain.height_at(place);
    herd[col::position].set(slot, place);
    herd[col::z][slot] = std::max(next.z, ground_m);
    herd[col::velocity].set(slot, velocity.plan());
    herd[col::vz][slot] = next.z < ground_m ? 0 : velocity.z;
    if (herd[col::alive][slot] == 0) return;

    // It faces its way no faster than it can turn, and keeps its heading as it hovers.
    const Vec2 heading = herd[col::heading][slot];
    const double most =
        portable::radians(species.motion.turn_degrees_per_s.usual) * dt_s *
        std::min(length(velocity.plan()) / (species.motion.walk_m_per_s.usual + 1e-3F), 1.0F);
    const double turn =
        portable::atan2(cross(heading, velocity.plan()), dot(heading, velocity.plan()));
    herd[col::heading].set(
        slot, unit(rotated(heading, portable::direction(std::clamp(turn, -most, most)))));
    herd[col::posture][slot] = Posture::flying;
}

Flier flier_in(const Swarming& herd, Slot slot) {
    return {raised(herd[col::flier_course][slot], herd[col::flier_climb][slot]),
            herd[col::flier_hop_m_per_s][slot], herd[col::flier_stamina_m][slot]};
}

void keep_flier(const Swarming& herd, Slot slot, const Flier& flier) {
    herd[col::flier_course].set(slot, flier.course.plan());
    herd[col::flier_climb][slot] = flier.course.z;
    herd[col::flier_hop_m_per_s][slot] = flier.hop_m_per_s;
    herd[col::flier_stamina_m][slot] = flier.stamina_m;
}

/// Its place in a formation, if it has one.
std::optional<Vec3> goal_of(const Swarming& herd, Slot slot) {
    if (herd[col::goal_radius_m][slot] == 0) return std::nullopt;
    return raised(herd[col::goal_place][slot], herd[col::goal_z][slot]);
}

}  // namespace

Swarm::Swarm(const Context& context, const Orders& orders, const Swarming& herd, Span ids)
    : ids_(ids) {
    const Airspace box = orders.airspace(context.land);
    blend_.choose(orders, herd, {});
    blend_.advance(orders, 0);
    leader_.place = box.centre();

    // A cube with about 25 of Law's units between neighbours.
    const double across = 25 * portable::exp(portable::log(std::max(ids.size(), 1U)) / 3);
    const Vec3 half = Vec3{1, 1, 1} * (static_cast<float>(across) * orders.unit_m / 2);
    const Vec3 low = box.nearest(leader_.place - half);
    const Vec3 high = box.nearest(leader_.place + half);
    const Airspace start{{low.plan(), high.plan()}, low.z, high.z};
    for (AnimalId id = ids.begin; id < ids.end; ++id) {
        const Slot slot = herd.slot_of(id);
        const std::array<float, 4> chance = draw(context.seed, Purpose::placement, id, 1);
        const Vec3 place = start.at({chance[0], chance[1], chance[2]});
        herd[col::position].set(slot, place.plan());
        herd[col::z][slot] = std::max(place.z, context.land.terrain.height_at(place.plan()));
        herd[col::falling][slot] = 0;
        herd[col::posture][slot] = Posture::flying;
        herd[col::flier_course].set(slot, herd[col::heading][slot]);
    }
}

std::vector<Slot> Swarm::living_in(const Feeling& herd) const {
    std::vector<Slot> living;
    for (AnimalId id = ids_.begin; id < ids_.end; ++id) {
        if (const Slot slot = herd.slot_of(id); herd[col::alive][slot] != 0) living.push_back(slot);
    }
    return living;
}

void Swarm::feel(const Orders& orders, const Feeling& herd) {
    blend_.choose(orders, herd, living_in(herd));
}

void Swarm::fly(const Context& context, const Orders& orders, const Swarming& herd) {
    const std::vector<Slot> living = living_in(herd);
    std::vector<Slot> owned;
    for (AnimalId id = ids_.begin; id < ids_.end; ++id) {
        if (const Slot slot = herd.slot_of(id); herd.owns(slot)) owned.push_back(slot);
    }
    // A blend is 95% done in its time.
    blend_.advance(orders, portable::decay(context.dt_s(), orders.blend_s / 3));
    leader_.advance(context, orders, ids_.begin);
    watch_leader(orders, herd, living);
    if (owned.empty()) return;

    const Species& species = context.conditions.species[herd[col::species][owned.front()]];
    Strips strips;
    strips.sort(living, herd[col::position], herd.ids(),
                std::max(blend_[Parameter::range] * orders.unit_m, 0.25F), context.threads);
    const Flying bodies = herd;
    const Pilot pilot{context,       bodies,        species,
                      blend_,        strips,        orders.airspace(context.land),
                      orders.unit_m, leader_.place, dashing_ != 0};
    const float kept = portable::decay(context.dt_s(), species.motion.lag_s.usual);
    std::vector<Vec3> velocities(owned.size());
    context.threads.for_ranges(owned.size(), owned.size(), [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            if (herd[col::alive][owned[i]] == 0) continue;
            Flier flier = flier_in(herd, owned[i]);
            velocities[i] = next_velocity(pilot, owned[i], flier, goal_of(herd, owned[i]), kept);
            keep_flier(herd, owned[i], flier);
        }
    });
    for (std::size_t i = 0; i < owned.size(); ++i)
        carry_flier(context, species, herd, owned[i], velocities[i]);
}

void Swarm::watch_leader(const Orders& orders, const Swarming& herd, std::span<const Slot> living) {
    Vec3 offsets;
    for (const Slot slot : living) offsets += place_of(herd, slot) - leader_.place;
    const float leash_m = frightened_leash * orders.unit_m / (dashing_ != 0 ? 3.0F : 1.0F);
    dashing_ = length(offsets) > leash_m * static_cast<float>(living.size()) ? 1 : 0;
}

void Swarm::lasting_state(auto& swarm, const auto& visit) {
    visit("mood", swarm.blend_.mood, swarm.dashing_);
    for (auto& share : swarm.blend_.shares) visit("shares", share);
    for (auto& value : swarm.blend_.values.values) visit("values", value);
    auto& [place, travelled_s] = swarm.leader_;
    visit("leader", place.x, place.y, place.z, travelled_s);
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

void Swarm::save(Chunk& chunk) const {
    for (const auto& [part, numbers] : arrays()) chunk.put(array_name(part), numbers);
}

void Swarm::restore(const Chunk& chunk) {
    Arrays stored = arrays();
    const std::map<std::string_view, xml::Range> possible{{"mood", {0, mood_names.size() - 1}},
                                                          {"shares", {0, 1}},
                                                          {"values", {0, 201}},
                                                          {"leader", {-1e5, limits::duration_s}}};
    for (auto& [part, numbers] : stored) {
        chunk.fill(array_name(part), numbers);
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
