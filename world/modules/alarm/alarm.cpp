// Alarm by sight and sound. An animal shows how sure it is of danger as it bolts, and each that
// takes fright from it is less sure. So an alarm crosses a herd, and a false one dies out.
#include "body/senses/nearest.hpp"
#include "common/maths/portable.hpp"
#include "common/maths/random.hpp"
#include "common/text.hpp"
#include "world/module.hpp"
#include "world/schedule.hpp"
#include "world/senses.hpp"

namespace skittish {
namespace {

/// A species' <alarm>.
struct AlarmHabits {
    Trait range_m = 40;
    std::size_t neighbours = 7;
    Trait fade = 0.8F;    ///< the share of its conviction that an alarm keeps at each animal
    Trait doubt = 0.35F;  ///< the conviction of one that bolts for no cause that it can see
    Trait false_per_hour = 0;
    Trait call_chance = 0;
    Trait earshot_m = 60;
};

/// A flight is news for this long, and a call or a start lasts this long.
constexpr float bolt_lasts_s = 3;
constexpr float cry_lasts_s = 1;

// clang-format off
// What an animal shows: its conviction, from 0 to 1.
constexpr col::Of<"alarm.bolt", float> bolt_shown{"", bounds::share, Keep::seen};
constexpr col::Of<"alarm.call", float> call_given{"", bounds::share, Keep::seen};
constexpr col::Of<"alarm.bolt_left", float> bolt_left_s{"s", bounds::positive, Keep::lasting};
constexpr col::Of<"alarm.call_left", float> call_left_s{"s", bounds::positive, Keep::lasting};
constexpr col::Of<"alarm.startle_left", float> startle_left_s{"s", bounds::positive, Keep::lasting};
constexpr col::Of<"alarm.fleeing", std::uint8_t> was_fleeing{"", bounds::share, Keep::lasting};
// What it has noticed, from one glance to the next.
constexpr col::Of<"alarm.bolting", float> bolting_seen{"", bounds::share, Keep::lasting};
constexpr col::Of<"alarm.staring", float> staring_seen{"", bounds::share, Keep::lasting};
constexpr col::Of<"alarm.heard", float> call_heard{"", bounds::share, Keep::lasting};
/// The highest conviction that it has lately seen or heard.
constexpr col::Of<"alarm.belief", float> belief{"", bounds::share, Keep::lasting};
// clang-format on

using Noting =
    View<Reads<col::species, col::alive, col::position, col::velocity, col::heading, col::action,
               col::emotions, col::flight_zone, col::head_down_loss, bolt_shown, call_given>,
         Writes<bolting_seen, staring_seen, call_heard, belief, startle_left_s, col::escape>>;

/// What one animal makes of the others at a glance.
struct Signs {
    float bolting = 0;
    float staring = 0;
    float call = 0;
    float conviction = 0;
    Vec2 way;  ///< to run
};

/// Any animal that is neither its prey nor its predator can give an alarm.
bool is_fellow(const Context& context, const Species& own, std::uint8_t other) {
    const Species& kind = context.conditions.species[other];
    return !own.hunts(kind) && !kind.hunts(own);
}

// Each bolter is noticed or missed by itself, so their signs add up as chances do.
void look_for_signs(const Context& context, const Noting& herd, std::span<const Nearby> seen,
                    float range_m, Signs& signs) {
    constexpr float staring_fear = 0.2F;
    float all_missed = 1;
    for (const Nearby& other : seen) {
        const Slot slot = other.slot;
        if (herd[col::action][slot] == Action::stand &&
            herd[col::emotions][fear_row][slot] > staring_fear)
            signs.staring += 1 / static_cast<float>(seen.size());
        const float walk_m_per_s = herd.own(
            context.conditions.species[herd[col::species][slot]].motion.walk_m_per_s, slot);
        if (herd[bolt_shown][slot] == 0 || length(herd[col::velocity][slot]) < 2 * walk_m_per_s)
            continue;
        const float sign = herd[bolt_shown][slot] * (1 - other.distance_m / range_m);
        all_missed *= 1 - sign;
        signs.conviction = std::max(signs.conviction, herd[bolt_shown][slot]);
        signs.way = signs.way + unit(herd[col::velocity][slot]) * sign;
    }
    signs.bolting = 1 - all_missed;
    signs.staring = std::min(signs.staring, 1.0F);
}

/// Only the loudest call counts. It carries through walls and the dark.
void listen(const Context& context, const Noting& herd, const Strips& callers, Slot slot,
            const Species& own, Signs& signs) {
    const float earshot_m = herd.own(own.modules.get<AlarmHabits>().earshot_m, slot);
    const Vec2 ear = herd[col::position][slot];
    const Box in_range = Box::around(ear).grown(earshot_m);
    const Span strips = callers.strips_in(in_range);
    Vec2 from_caller;
    for (std::size_t strip = strips.begin; strip < strips.end; ++strip) {
        const Span near = callers.items_in(strip, in_range);
        for (std::size_t i = near.begin; i < near.end; ++i) {
            const Slot caller = callers.slots[i];
            const Vec2 offset = ear - callers.position[i];
            const float level = herd[call_given][caller] * (1 - length(offset) / earshot_m);
            if (level <= signs.call || caller == slot ||
                !is_fellow(context, own, herd[col::species][caller]))
                continue;
            signs.call = level;
            from_caller = offset;
        }
    }
    signs.conviction = std::max(signs.conviction, signs.call);
    if (signs.way == Vec2{}) signs.way = unit(from_caller);
}

void take_in(const Context& context, const Noting& herd, Slot slot, const Species& species,
             Signs signs) {
    const float interval_s = context.glance_interval_s(species);
    const float false_per_s =
        herd.own(species.modules.get<AlarmHabits>().false_per_hour, slot) / 3600;
    const bool is_startled = false_per_s > 0 && herd[col::action][slot] != Action::flee &&
                             draw(context.seed, Purpose::startle, herd.id(slot), context.tick)[0] <
                                 false_per_s * interval_s;
    float& startle_s = herd[startle_left_s][slot];
    startle_s = is_startled ? cry_lasts_s : std::max(startle_s - interval_s, 0.0F);
    if (is_startled) signs.way = herd[col::heading][slot];

    herd[bolting_seen][slot] = signs.bolting;
    herd[staring_seen][slot] = signs.staring;
    herd[call_heard][slot] = signs.call;
    herd[belief][slot] =
        std::max({signs.conviction, herd[belief][slot] - interval_s / bolt_lasts_s, 0.0F});
    // One that cannot see the danger runs the way that the others do, as hard as it believes them.
    const float urge =
        std::min(2 * (is_startled ? herd.own(species.modules.get<AlarmHabits>().doubt, slot)
                                  : std::max(signs.bolting, signs.call)),
                 1.0F);
    if (herd[col::flight_zone][slot] == 0 && signs.way != Vec2{})
        herd[col::escape].set(slot,
                              unit(signs.way) * std::max(urge, length(herd[col::escape][slot])));
}

Strips callers_among(const Context& context, const Noting& herd, const Census& census) {
    constexpr float strip_m = 30;
    std::vector<Slot> slots;
    for (const std::vector<Slot>& living : census.living) {
        std::ranges::copy_if(living, std::back_inserter(slots),
                             [&](Slot slot) { return herd[call_given][slot] > 0; });
    }
    Strips callers;
    if (context.rules().calls)
        callers.sort(slots, herd[col::position], herd.ids(), strip_m, context.threads);
    return callers;
}

void notice_alarms(const Context& context, const Noting& herd, const Census& census,
                   const Neighbours& neighbours) {
    const std::vector<Species>& all = context.conditions.species;
    const auto is_due = [&](const Species& species) {
        return species.modules.find<AlarmHabits>() != nullptr && context.glancing(species);
    };
    if (std::ranges::none_of(all, is_due)) return;
    const Strips callers = callers_among(context, herd, census);
    const auto notice_in = [&](const Cohort& cohort) {
        const Species& species = all[cohort.species];
        if (!is_due(species) || cohort.mover != Mover::legs) return;
        const auto& habits = species.modules.get<AlarmHabits>();
        const Light light(context, species);
        const auto wanted = [&](const Nearby& other) {
            return is_fellow(context, species, herd[col::species][other.slot]);
        };
        std::vector<Nearby> seen;
        for (Slot slot = cohort.begin; slot < cohort.end; ++slot) {
            if (herd[col::alive][slot] == 0) continue;
            const float lit_m =
                context.rules().sight_alarm ? light.dims(habits.range_m, herd, slot) : 0;
            const float range_m = lit_m * (1 - herd[col::head_down_loss][slot]);
            find_nearest_in_sight(context, neighbours.crowd, herd, slot, range_m, habits.neighbours,
                                  wanted, seen);
            Signs signs;
            look_for_signs(context, herd, seen, range_m, signs);
            listen(context, herd, callers, slot, species, signs);
            take_in(context, herd, slot, species, signs);
        }
    };
    context.threads.for_ranges(
        census.cohorts.size(), herd.size(), [&](std::size_t begin, std::size_t end) {
            std::ranges::for_each(std::span(census.cohorts).subspan(begin, end - begin), notice_in);
        });
}

using Showing = View<Reads<col::action, col::flight_zone, belief, startle_left_s>,
                     Writes<bolt_shown, bolt_left_s, call_given, call_left_s, was_fleeing>>;

// A witness shows full conviction for as long as it sees the cause, and only a witness or one that
// is startled may call. Any other bolts once.
void show_alarm(const Context& context, const Showing& herd, const Cohort& cohort) {
    const auto& habits = context.conditions.species[cohort.species].modules.get<AlarmHabits>();
    for (Slot slot = cohort.begin; slot < cohort.end; ++slot) {
        for (const auto left_s : {herd[bolt_left_s], herd[call_left_s]})
            left_s[slot] = std::max(left_s[slot] - context.dt_s(), 0.0F);
        const bool flees = herd[col::action][slot] == Action::flee;
        const bool sets_off = std::exchange(herd[was_fleeing][slot], flees ? 1 : 0) == 0 && flees;
        const bool is_witness = herd[col::flight_zone][slot] > 0;
        if (sets_off || (flees && is_witness)) {
            const float hearsay = herd[belief][slot] > 0
                                      ? herd[belief][slot] * herd.own(habits.fade, slot)
                                      : herd.own(habits.doubt, slot);
            herd[bolt_shown][slot] = is_witness ? 1 : hearsay;
            herd[bolt_left_s][slot] = bolt_lasts_s;
        }
        if (sets_off && (is_witness || herd[startle_left_s][slot] > 0) &&
            draw(context.seed, Purpose::startle, herd.id(slot), context.tick)[1] <
                herd.own(habits.call_chance, slot)) {
            herd[call_given][slot] = herd[bolt_shown][slot];
            herd[call_left_s][slot] = cry_lasts_s;
        }
        if (!flees || herd[bolt_left_s][slot] == 0) herd[bolt_shown][slot] = 0;
        if (herd[call_left_s][slot] == 0) herd[call_given][slot] = 0;
    }
}

void read_alarm(const xml::Element& root, Species& species) {
    const xml::Element element = root.child("alarm");
    if (!element.present()) return;
    auto& habits = species.modules.edit<AlarmHabits>();
    element.read("range", habits.range_m, {0, 1000, "metres"});
    habits.neighbours = element.count("neighbours", 1, limits::watched).value_or(habits.neighbours);
    element.read("fade", habits.fade, {0, 0.99});
    element.read("doubt", habits.doubt, {0, 1});
    element.read("false", habits.false_per_hour, {0, 3600, "starts an hour"});
    element.read("calls", habits.call_chance, {0, 1});
    element.read("earshot", habits.earshot_m, {0.1, 1000, "metres"});
}

void warn_of_deaf_brains(const ScenarioFile& file, Model& model) {
    for (std::size_t i = 0; i < model.groups.size(); ++i) {
        const Group& group = model.groups[i];
        const std::vector<std::string>& read = model.settings.brains().at(group.brain).senses;
        if (group.mover() != Mover::legs || index_of(read, "bolting") ||
            index_of(read, "alarm-call") ||
            model.settings.conditions().species[group.species].modules.find<AlarmHabits>() ==
                nullptr)
            continue;
        file.warnings->add(
            file.groups[i].location(),
            "this species has an <alarm>, but its brain senses neither \"bolting\" nor "
            "\"alarm-call\", so none will frighten it; the brain \"forager\" does");
    }
}

void add_alarm_senses(Senses& senses) {
    senses.report<bolting_seen>("bolting");
    senses.report<staring_seen>("staring");
    senses.report<call_heard>("alarm-call");
    senses.add("startle", [](const View<Reads<startle_left_s>>& herd, Slot slot) {
        return herd[startle_left_s][slot] > 0 ? 1.0F : 0.0F;
    });
}

void add_alarm_phases(Schedule& schedule) {
    const Phases::Filter alarmable = schedule.walkers_with<AlarmHabits>();
    if (!alarmable) return;
    schedule.look_as_far_as([](const Species& species) {
        const auto* const habits = species.modules.find<AlarmHabits>();
        return habits != nullptr ? std::max(habits->range_m.most(), habits->earshot_m.most()) : 0;
    });
    schedule.at(Hook::sense).once("flockmates", notice_alarms);
    schedule.at(Hook::act).for_cohorts("steering", show_alarm, alarmable);
}

}  // namespace

extern const Module alarm_module{.species_element = "alarm",
                                 .complete_scenario = warn_of_deaf_brains,
                                 .read_species = read_alarm,
                                 .add_senses = add_alarm_senses,
                                 .add_phases = add_alarm_phases};

}  // namespace skittish
