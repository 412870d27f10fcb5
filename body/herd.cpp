#include "body/herd.hpp"

#include "common/maths/random.hpp"
#include "common/parallel.hpp"

namespace skittish {
namespace {

/// Small enough to share among threads, and for its columns to stay in the cache.
constexpr std::uint32_t largest_cohort = 512;

/// Calls `visit(name, column)` for each lasting column but the emotions.
/// Those that the first model lacked go to `visit_newer`. A checkpoint leaves such a column out
/// while it is all 0, so a scenario keeps its hash when a feature that it does not use is added.
void lasting_columns(auto& herd, const auto& visit, const auto& visit_newer) {
    auto& bodies = herd.bodies;
    visit("body.position", bodies.position);
    visit("body.z", bodies.z);
    visit("body.velocity", bodies.velocity);
    visit("body.vz", bodies.vz);
    visit("body.heading", bodies.heading);
    visit("body.alive", bodies.alive);
    visit("body.falling", bodies.falling);
    visit("body.radius", bodies.radius_m);
    visit("body.pace", bodies.pace);
    visit("body.posture", bodies.posture);
    visit("body.posture_left", bodies.posture_left_s);
    visit("body.turn", bodies.turn_per_s);
    visit("body.escape", bodies.escape);
    visit("body.lure", bodies.lure);
    visit("body.detour", bodies.detour);
    visit("body.detour_left", bodies.detour_left_s);
    visit("body.pond", bodies.pond);
    visit("body.fasted", bodies.fasted_s);
    visit("body.parched", bodies.parched_s);
    visit("body.meat", bodies.meat_s);
    for (std::size_t odour = 0; odour < pheromone_count; ++odour) {
        const std::string gland = "gland." + std::string(odour_names.at(odour));
        visit(gland + ".quiet", bodies.gland_quiet_s.at(odour));
        visit(gland + ".wait", bodies.gland_wait_s.at(odour));
        visit(gland + ".relays", bodies.relays_smelt.at(odour));
    }
    for (std::size_t sense = 0; sense < sense_names.size(); ++sense) {
        const std::string name = "sense." + std::string(sense_names.at(sense));
        if (sense <= index(Sense::boldness)) {
            visit(name, herd.senses.at(sense));
        } else {
            visit_newer(name, herd.senses.at(sense));
        }
    }
    visit("action", herd.action);
    visit_newer("course", herd.course);
    visit_newer("body.goals_done", bodies.goals_done);
    visit_newer("body.stayed", bodies.stayed_s);
    visit_newer("body.deed", bodies.deed);
    visit_newer("body.deed_left", bodies.deed_left_s);
    for (std::size_t wish = 0; wish < wish_count; ++wish)
        visit_newer("wish." + std::to_string(wish), herd.wishes.at(wish));
}

void lasting_columns(auto& herd, const auto& visit) { lasting_columns(herd, visit, visit); }

void resize_all(std::size_t size, auto&... columns) { (columns.resize(size), ...); }

}  // namespace

float radius_of(const Species& species, std::uint64_t seed, AnimalId id) {
    return species.radius_m *
           (1 + species.spread.size * either_way(draw(seed, Purpose::individuality, id, 0)[0]));
}

float Herd::scaled(const Factor& factor, AnimalId id) const {
    float scale = 1;
    for (const auto& [emotion, by] : factor.scales) scale += by * emotions[emotion][id];
    return factor.weight * std::max(scale, 0.0F);
}

AnimalId Herd::add(std::uint8_t of_species, bool scripted, std::uint32_t count, bool flying) {
    const auto first = static_cast<AnimalId>(size());
    const AnimalId end = first + count;
    for (AnimalId next = first; next < end; next = cohorts.back().end) {
        const bool joins_last = !cohorts.empty() && cohorts.back().species == of_species &&
                                cohorts.back().scripted == scripted &&
                                cohorts.back().flying == flying &&
                                next - cohorts.back().begin < largest_cohort;
        if (!joins_last) cohorts.push_back({next, next, of_species, scripted, flying});
        cohorts.back().end = std::min(end, cohorts.back().begin + largest_cohort);
    }
    species.resize(end, of_species);
    lasting_columns(*this, [end](const auto& /*name*/, auto& column) { column.resize(end); });
    for (Column& emotion : emotions) emotion.resize(end);
    resize_all(end, around.flockmates, around.cohesion, around.spacing, around.alignment,
               around.separation, around.clearance_m, plan.velocity, plan.sociable, plan.range_m,
               plan.step, goals.place, goals.radius_m, goals.m_per_s);
    around.prey.resize(end, no_animal);
    around.carcass.resize(end, no_animal);
    census_due = true;
    return first;
}

void Herd::give_birth(const Context& context, AnimalId id, Vec2 position, float z, Vec2 heading) {
    const Species& kind = context.conditions.species[species[id]];
    const std::array<float, 4> chance = draw(context.seed, Purpose::individuality, id, 0);
    bodies.position.set(id, position);
    bodies.z[id] = z;
    bodies.heading.set(id, heading);
    bodies.alive[id] = 1;
    bodies.falling[id] = z > context.land.terrain.height_at(position) ? 1 : 0;
    bodies.radius_m[id] = radius_of(kind, context.seed, id);
    bodies.pace[id] = 1 + kind.spread.speed * either_way(chance[1]);
    bodies.posture_left_s[id] = chance[3] * kind.grazing.dwell_s[index(Posture::standing)];
    sense(Sense::strength)[id] = 1;
    sense(Sense::boldness)[id] = kind.spread.boldness * either_way(chance[2]);
    for (std::size_t odour = 0; odour < pheromone_count; ++odour) {
        if (const auto& gland = kind.glands.at(odour))
            bodies.gland_quiet_s.at(odour)[id] = gland->rearm_s;
    }
    action[id] = Action::stand;
}

void Herd::kill(const Context& context, AnimalId id) {
    remove(id);
    bodies.posture[id] = Posture::dead;
    bodies.meat_s[id] = context.conditions.species[species[id]].meat_s;
}

void Herd::remove(AnimalId id) {
    bodies.alive[id] = 0;
    bodies.velocity.set(id, {});
    bodies.posture[id] = Posture::absent;
    bodies.meat_s[id] = 0;
    action[id] = Action::dead;
    for (Column& emotion : emotions) emotion[id] = 0;
    census_due = true;
}

void Herd::take_census() {
    if (!census_due) return;
    census_due = false;
    living.clear();
    walkers.clear();
    carcasses.clear();
    widest_m = 0;
    for (Flock& flock : flocks) flock.members.clear();
    for (const Cohort& cohort : cohorts) {
        for (AnimalId id = cohort.begin; id < cohort.end; ++id) {
            if (bodies.alive[id] == 0) {
                if (bodies.meat_s[id] > 0) carcasses.push_back(id);
                continue;
            }
            living.push_back(id);
            flocks[species[id]].members.push_back(id);
            if (cohort.flying) continue;
            walkers.push_back(id);
            widest_m = std::max(widest_m, bodies.radius_m[id]);
        }
    }
    constexpr float carrion_strip_m = 30;
    carrion.sort(carcasses, bodies.position, carrion_strip_m);
}

void Herd::for_each_cohort(const Context& context,
                           const std::function<void(const Cohort&, const Species&)>& work) const {
    parallel_ranges(cohorts.size(), size(), [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i)
            work(cohorts[i], context.conditions.species[cohorts[i].species]);
    });
}

void Herd::for_each_flock_strips(
    const std::function<void(std::size_t, std::size_t, std::size_t)>& work) const {
    for (std::size_t i = 0; i < flocks.size(); ++i) {
        const Strips& strips = flocks[i].strips;
        parallel_ranges(strips.strip_count(), strips.size(),
                        [&](std::size_t begin, std::size_t end) { work(i, begin, end); });
    }
}

void Herd::save(Checkpoint& checkpoint, std::span<const std::string> emotion_names) const {
    lasting_columns(
        *this, [&](const std::string& name, const auto& column) { checkpoint.put(name, column); },
        [&](const std::string& name, const auto& column) {
            checkpoint.put_unless_clear(name, column);
        });
    save_journeys(journeys, checkpoint);
    for (std::size_t i = 0; i < emotions.size(); ++i)
        checkpoint.put("emotion." + emotion_names[i], emotions[i]);
}

void Herd::restore(const Checkpoint& checkpoint, std::span<const std::string> emotion_names) {
    lasting_columns(
        *this, [&](const std::string& name, auto& column) { checkpoint.fill(name, column); },
        [&](const std::string& name, auto& column) { checkpoint.fill_or_clear(name, column); });
    for (std::size_t i = 0; i < emotions.size(); ++i)
        checkpoint.fill("emotion." + emotion_names[i], emotions[i]);
    journeys = restore_journeys(checkpoint, size());
    census_due = true;
}

}  // namespace skittish
