#include "body/herd.hpp"

#include "common/maths/random.hpp"
#include "common/os/parallel.hpp"

namespace skittish {
namespace {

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
    visit_newer("body.chewed", bodies.chewed_s);
    visit_newer("glance.flockmates", herd.around.flockmates);
    visit_newer("glance.cohesion", herd.around.cohesion);
    visit_newer("glance.spacing", herd.around.spacing);
    visit_newer("glance.alignment", herd.around.alignment);
    visit_newer("body.goals_done", bodies.goals_done);
    visit_newer("body.stayed", bodies.stayed_s);
    visit_newer("body.deed", bodies.deed);
    visit_newer("body.deed_left", bodies.deed_left_s);
    for (std::size_t wish = 0; wish < wish_count; ++wish)
        visit_newer("wish." + std::to_string(wish), herd.wishes.at(wish));
}

void lasting_columns(auto& herd, const auto& visit) { lasting_columns(herd, visit, visit); }

void for_all_columns(Herd& herd, const auto& visit) {
    lasting_columns(herd, [&](const auto& /*name*/, auto& column) { visit(column); });
    for (Column& emotion : herd.emotions) visit(emotion);
    const auto each = [&](auto&... columns) { (visit(columns), ...); };
    each(herd.around.separation, herd.around.clearance_m, herd.plan.velocity, herd.plan.sociable,
         herd.plan.range_m, herd.plan.step, herd.goals.place, herd.goals.radius_m,
         herd.goals.m_per_s);
}

void list_everyone(Herd& herd) {
    herd.living.clear();
    herd.walkers.clear();
    herd.carcasses.clear();
    herd.widest_m = 0;
    for (Flock& flock : herd.flocks) {
        flock.members.clear();
        flock.sorted = false;
    }
    for (const Cohort& cohort : herd.cohorts) {
        for (AnimalId id = cohort.begin; id < cohort.end; ++id) {
            if (!cohort.flying) herd.widest_m = std::max(herd.widest_m, herd.bodies.radius_m[id]);
            if (herd.bodies.alive[id] == 0) {
                herd.carcasses.push_back(id);
                continue;
            }
            herd.living.push_back(id);
            herd.flocks[cohort.species].members.push_back(id);
            if (!cohort.flying) herd.walkers.push_back(id);
        }
    }
}

/// Takes `gone` out of `ids`. Both are in rising order.
void remove_from(std::vector<AnimalId>& ids, std::span<const AnimalId> gone) {
    auto kept = std::ranges::lower_bound(ids, gone.front());
    auto next = kept;
    for (const AnimalId id : gone) {
        const auto found = std::lower_bound(next, ids.end(), id);
        if (found == ids.end() || *found != id) continue;
        kept = kept == next ? found : std::copy(next, found, kept);
        next = found + 1;
    }
    ids.erase(kept, next);
}

/// In a large herd someone dies at nearly every tick, so the lists are mended, not made again.
void strike_off(Herd& herd) {
    if (herd.departed.empty()) return;
    std::ranges::sort(herd.departed);
    remove_from(herd.living, herd.departed);
    remove_from(herd.walkers, herd.departed);
    for (Flock& flock : herd.flocks) remove_from(flock.members, herd.departed);
    for (const AnimalId id : herd.departed)
        herd.carcasses.insert(std::ranges::lower_bound(herd.carcasses, id), id);
}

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

void Herd::reserve(std::size_t count) {
    for_all_columns(*this, [count](auto& column) { column.reserve(count); });
}

AnimalId Herd::add(std::uint8_t of_species, bool scripted, std::uint32_t count, bool flying) {
    const auto first = static_cast<AnimalId>(size());
    const AnimalId end = first + count;
    for (AnimalId next = first; next < end; next = cohorts.back().end) {
        const bool joins_last = !cohorts.empty() && cohorts.back().species == of_species &&
                                cohorts.back().scripted == scripted &&
                                cohorts.back().flying == flying &&
                                next - cohorts.back().begin < Cohort::largest;
        if (!joins_last) cohorts.push_back({next, next, of_species, scripted, flying});
        cohorts.back().end = std::min(end, cohorts.back().begin + Cohort::largest);
    }
    species.resize(end, of_species);
    for_all_columns(*this, [end](auto& column) { column.resize(end); });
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
    if (bodies.alive[id] != 0) departed.push_back(id);
    carrion_due = true;
    bodies.alive[id] = 0;
    bodies.velocity.set(id, {});
    bodies.posture[id] = Posture::absent;
    bodies.meat_s[id] = 0;
    action[id] = Action::dead;
    for (Column& emotion : emotions) emotion[id] = 0;
}

void Herd::take_census() {
    if (!census_due && !carrion_due) return;
    if (census_due) {
        list_everyone(*this);
    } else {
        strike_off(*this);
    }
    census_due = carrion_due = false;
    departed.clear();
    constexpr float carrion_strip_m = 30;
    std::erase_if(carcasses, [this](AnimalId id) { return bodies.meat_s[id] <= 0; });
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

void Herd::for_each_float_column(
    const std::function<void(std::string_view, const Column&)>& visit) const {
    lasting_columns(*this, [&]<class Values>(const std::string& name, const Values& column) {
        if constexpr (std::is_same_v<Values, Column>) visit(name, column);
        if constexpr (std::is_same_v<Values, Vec2Column>) {
            visit(name, column.x);
            visit(name, column.y);
        }
    });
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
