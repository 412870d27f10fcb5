// People who call, shout and feed, and how an animal goes to them or keeps away. After Mocholí et
// al., "An Emotional Path Finding Mechanism for Augmented Reality Applications".
#include "body/senses/attention.hpp"
#include "world/inputs/records.hpp"
#include "world/module.hpp"
#include "world/scenario/elements.hpp"
#include "world/schedule.hpp"

namespace skittish {
namespace {

constexpr col::Of<"body.deed_left", float> deed_left_s{"s", bounds::positive, Keep::lasting};

/// How long a deed lasts unless a scenario says.
float usual_length_s(Deed deed) {
    if (is_food(deed)) return 15;
    return deed == Deed::call ? 5 : 2;
}

/// The scenario's <deed>s, in the order that they are due.
struct PlannedDeeds {
    struct One {
        Tick tick;
        Span ids;
        Deed deed;
        float lasts_s;
    };
    std::vector<One> all;
};

/// How long a species takes to fall ill of bad food, and to get well.
struct Sickness {
    Trait sickens_s = 5;
    Trait heals_s = 120;
};

using Doing = View<Writes<col::deed, deed_left_s>>;

void start_deed(const Doing& herd, AnimalId id, Deed deed, float lasts_s) {
    const Slot slot = herd.slot_of(id);
    if (!herd.owns(slot)) return;
    herd[col::deed][slot] = deed;
    herd[deed_left_s][slot] = lasts_s;
}

void take_deed(const input::StartDeed& start, const Doing& herd) {
    for (const AnimalId id : start.animals)
        start_deed(herd, id, start.deed, usual_length_s(start.deed));
}

void keep_up_deeds(const Context& context, const Doing& herd, const PlannedDeeds& planned) {
    const bool any = !all_clear(herd[col::deed], 0, herd.size());
    for (Slot slot = 0; any && slot < herd.size(); ++slot) {
        if (herd[col::deed][slot] == Deed::none) continue;
        float& left_s = herd[deed_left_s][slot];
        left_s = std::max(left_s - context.dt_s(), 0.0F);
        if (left_s == 0) herd[col::deed][slot] = Deed::none;
    }
    for (const auto& due :
         std::ranges::equal_range(planned.all, context.tick, {}, &PlannedDeeds::One::tick)) {
        for (AnimalId id = due.ids.begin; id < due.ids.end; ++id)
            start_deed(herd, id, due.deed, due.lasts_s);
    }
}

using Visiting = View<Travelling, Noticing, Reads<col::heading, col::crowding, col::deed>>;

Urge approach(const Context& context, const Visiting& herd, const Journeys& journeys, Slot slot) {
    const Slot other = focus_of(context, herd, slot);
    if (other == no_slot) return {};
    const Errands errands(context, herd, journeys, slot);
    const float speed_m_per_s = 1.8F * errands.walk_m_per_s();
    if (const auto urge = errands.follow_route(Errand::company, speed_m_per_s)) return *urge;
    const float reach_m =
        herd.own(context.conditions.species[herd[col::species][slot]].attention.reach_m, slot);
    const Vec2 offset = herd[col::position][other] - herd[col::position][slot];
    const float left_m = length(offset) - reach_m;
    // One that others keep from coming closer makes do with the second row.
    const bool held_up = left_m < reach_m && herd[col::crowding][slot] > 0 &&
                         dot(herd[col::velocity][slot], unit(offset)) < 0.1F;
    if (left_m > 0 && !held_up)
        return errands.make_for(herd[col::position][other], speed_m_per_s, left_m);
    return {is_food(herd[col::deed][other]) ? Posture::eating : Posture::standing};
}

Urge keep_away(const Context& context, const Visiting& herd, const Journeys& journeys, Slot slot) {
    const Slot other = focus_of(context, herd, slot);
    if (other == no_slot) return {};
    const Vec2 away =
        unit(herd[col::position][slot] - herd[col::position][other], herd[col::heading][slot]);
    return {gait_of(herd, slot),
            away * (3 * Errands(context, herd, journeys, slot).walk_m_per_s())};
}

/// Bad food from a keeper's hand makes an animal ill, and time heals it. An animal eats from a hand
/// only once it has reached the keeper, so it need not look for the keeper again.
void sicken(const Context& context,
            const View<Reads<col::action, col::posture, col::deed, col::wishes>,
                       Writes<col::illness>>& herd,
            const Cohort& cohort) {
    const auto& sickness = context.conditions.species[cohort.species].modules.get<Sickness>();
    for (Slot slot = cohort.begin; slot < cohort.end; ++slot) {
        const Slot feeder = is_fed_by_hand(herd, slot)
                                ? herd.slot_of(id_of(herd[col::wishes][index(Wish::focus)][slot]))
                                : no_slot;
        const bool poisoned = feeder != no_slot && herd[col::deed][feeder] == Deed::bad_food;
        float& illness = herd[col::illness][slot];
        illness =
            std::clamp(illness + context.dt_s() / (poisoned ? herd.own(sickness.sickens_s, slot)
                                                            : -herd.own(sickness.heals_s, slot)),
                       0.0F, 1.0F);
    }
}

void read_deeds(const ScenarioFile& file, Model& model) {
    std::vector<PlannedDeeds::One>& planned = model.modules.edit<PlannedDeeds>().all;
    for (std::size_t i = 0; i < file.groups.size(); ++i) {
        const Group& group = model.groups[i];
        if (group.flying) continue;
        for (const xml::Element& element : file.groups[i].children({"deed"})) {
            const Deed deed = keepers_deeds.at(element.required_choice("do", keepers_deed_names));
            const Tick tick =
                first_tick_from(element.number("at", run_times).value_or(0), model.tick_rate_hz);
            planned.push_back({tick, {group.first, group.end()}, deed, usual_length_s(deed)});
            element.read("for", planned.back().lasts_s, run_times);
        }
    }
    std::ranges::stable_sort(planned, {}, &PlannedDeeds::One::tick);
}

void read_sickness(const xml::Element& root, Species& species) {
    constexpr xml::Range lengths{0.01, 1e9, "seconds"};
    auto& sickness = species.modules.edit<Sickness>();
    const xml::Element needs = root.child("needs");
    needs.read("sickens", sickness.sickens_s, lengths);
    needs.read("heals", sickness.heals_s, lengths);
}

void add_keepers_phases(Schedule& schedule) {
    const auto* const planned = schedule.model().modules.find<PlannedDeeds>();
    if (planned != nullptr && (!planned->all.empty() || schedule.has_had<input::StartDeed>())) {
        schedule.take<input::StartDeed>(take_deed);
        schedule.at(Hook::prepare).once("errands", keep_up_deeds);
    }
    if (!schedule.reads("seen")) return;
    schedule.at(Hook::act).for_action(Action::approach, approach);
    schedule.at(Hook::act).for_action(Action::avoid, keep_away);
    schedule.at(Hook::feed).for_cohorts("feeding", sicken, schedule.readers_of("seen"));
}

}  // namespace

extern const Module keepers_module{
    .read_scenario = read_deeds, .read_species = read_sickness, .add_phases = add_keepers_phases};

}  // namespace skittish
