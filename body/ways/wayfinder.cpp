#include "body/ways/wayfinder.hpp"

#include <utility>

#include "body/senses/senses.hpp"

namespace skittish {
namespace {

/// A route is planned again when what it was planned for has moved this far.
constexpr float shifted_m = 1;
/// A failed search for a shore explores the whole enclosure, so it is seldom made again.
constexpr float shore_retried_after_m = 50;
constexpr float shun_lasts_s = 60;
constexpr std::size_t most_shunned = 8;
constexpr std::size_t ponds_considered = 8;

/// The errand that the animal's action serves, or would if it had a route.
std::optional<Errand> errand_of(const Destinations& herd, const Journeys& journeys, Slot slot) {
    if (herd[col::action][slot] == Action::approach) return Errand::company;
    if (herd[col::action][slot] == Action::drink) return Errand::water;
    if (herd[col::goal_radius_m][slot] > 0 && herd[col::mover][slot] != Mover::wings)
        return Errand::goal;
    if (journeys.find(herd.id(slot), Errand::company) != nullptr) return Errand::company;
    return std::nullopt;
}

std::vector<Disc> nearest_waters(const Landscape& land, Vec2 here, float body_radius_m,
                                 std::size_t count) {
    std::vector<Disc> shores;
    shores.reserve(land.ponds.size());
    for (const Barrier& pond : land.ponds)
        shores.push_back({pond.a, pond.radius_m + body_radius_m + mouth_reach_m / 2});
    for (const Vec2 place :
         land.shores.drinking_places(here, body_radius_m + mouth_reach_m / 2, count))
        shores.push_back({place});
    std::ranges::stable_sort(shores, {}, [here](const Disc& shore) {
        return length(shore.centre - here) - shore.radius_m;
    });
    shores.resize(std::min(shores.size(), count));
    return shores;
}

/// Where an errand may end, the nearest first. Empty if the animal has no such errand.
std::vector<Disc> ends_of(const Context& context, const Destinations& herd, Slot slot,
                          Errand errand) {
    const Vec2 here = herd[col::position][slot];
    if (errand == Errand::goal)
        return herd[col::goal_radius_m][slot] > 0 ? std::vector<Disc>{{herd[col::goal_place][slot]}}
                                                  : std::vector<Disc>{};
    if (errand == Errand::company) {
        const Slot other = focus_of(context, herd, slot);
        return other != no_slot ? std::vector<Disc>{{herd[col::position][other]}}
                                : std::vector<Disc>{};
    }
    return nearest_waters(context.land, here, herd[col::radius_m][slot], ponds_considered);
}

/// One animal on one errand, for one tick.
class Traveller {
  public:
    Traveller(const Context& context, const Wayfinding& herd, Routes& routes, Slot slot)
        : context_(&context),
          herd_(herd),
          routes_(&routes),
          slot_(slot),
          here_(herd[col::position][slot]),
          berth_m_(herd.own(context.conditions.species[herd[col::species][slot]].attention.berth_m,
                            slot)) {}

    /// False once the way is plain, and needs no journey.
    bool follow(Journey& journey, Errand errand, std::vector<Disc> ends, bool at_once) {
        if (errand != Errand::water)
            ends.front().centre = routes_->standing_room(ends.front().centre);
        watch_shunned(journey);
        const Vec2 destination = ends.front().centre;
        if (length(destination - journey.planned_to) > shifted_m && errand != Errand::water)
            journey.stale = true;

        Route& route = journey.route;
        while (route.size() > 1 && is_open(journey, route[1])) route.erase(route.begin());
        const bool to_mapped_water = errand == Errand::water && context_->land.site;
        const float retry_m = to_mapped_water ? shore_retried_after_m : 2 * shifted_m;
        const bool astray = route.empty() ? length(here_ - journey.planned_from) > retry_m
                                          : !is_open(journey, route.front());
        if ((journey.stale || astray) && (at_once || context_->sniffing())) {
            route = routes_->find(here_, ends, discs_of(journey)).value_or(Route{});
            if (route.empty() && to_mapped_water && ends.size() == ponds_considered)
                route = to_farther_water(journey);
            journey.planned_from = here_;
            journey.planned_to = destination;
            journey.stale = false;
        }
        return !journey.shunned.empty() || route.size() != 1 || !is_plain(ends.front());
    }

    [[nodiscard]] bool is_plain(const Disc& end) const {
        return routes_->in_reach(here_, routes_->standing_room(end.rim_toward(here_)));
    }

    /// Whom the brain refuses to pass, if that is someone it was told is on the route.
    [[nodiscard]] Slot refused() const {
        const AnimalId shunned = id_of(herd_[col::wishes][index(Wish::shun)][slot_]);
        for (std::size_t stimulus = 0; stimulus < herd_[col::noticed].size(); ++stimulus) {
            if (herd_[col::noticed][stimulus][slot_] == shunned &&
                herd_[col::on_route][stimulus][slot_] > 0)
                return if_noticed(*context_, herd_, slot_, shunned);
        }
        return no_slot;
    }

    void shun(Journey& journey, Slot other) const {
        if (std::ranges::count(journey.shunned, herd_.id(other), &Journey::Shunned::id) > 0) return;
        if (journey.shunned.size() == most_shunned) journey.shunned.erase(journey.shunned.begin());
        journey.shunned.push_back({herd_.id(other), herd_[col::position][other]});
        journey.stale = true;
    }

  private:
    /// A map may have many pieces of a stream just beyond a fence, and all nearer than the trough.
    [[nodiscard]] Route to_farther_water(const Journey& journey) const {
        std::vector<Vec2> places;
        for (const Disc& water :
             nearest_waters(context_->land, here_, herd_[col::radius_m][slot_], limits::ponds))
            places.push_back(water.rim_toward(here_));
        const std::optional<Vec2> place = routes_->first_in_enclosure(here_, places);
        if (!place) return {};
        return routes_->find(here_, std::array{Disc{*place}}, discs_of(journey)).value_or(Route{});
    }

    [[nodiscard]] std::vector<Disc> discs_of(const Journey& journey) const {
        std::vector<Disc> discs;
        discs.reserve(journey.shunned.size());
        for (const Journey::Shunned& shunned : journey.shunned)
            discs.push_back({shunned.place, berth_m_});
        return discs;
    }

    [[nodiscard]] bool is_open(const Journey& journey, Vec2 to) const {
        return routes_->in_reach(here_, to) &&
               std::ranges::none_of(journey.shunned, [&](const Journey::Shunned& shunned) {
                   return Disc{shunned.place, berth_m_}.bars(here_, to);
               });
    }

    void watch_shunned(Journey& journey) const {
        for (Journey::Shunned& shunned : journey.shunned) {
            const Slot other = if_noticed(*context_, herd_, slot_, shunned.id);
            const bool seen = other != no_slot;
            shunned.unseen_s = seen ? 0 : shunned.unseen_s + context_->dt_s();
            if (!seen || length(herd_[col::position][other] - shunned.place) <= shifted_m) continue;
            shunned.place = herd_[col::position][other];
            journey.stale = true;
        }
        const auto forgotten = [](const Journey::Shunned& shunned) {
            return shunned.unseen_s > shun_lasts_s;
        };
        if (std::erase_if(journey.shunned, forgotten) > 0) journey.stale = true;
    }

    const Context* context_;
    Wayfinding herd_;
    Routes* routes_;
    Slot slot_;
    Vec2 here_;
    float berth_m_;
};

/// Tells the brain how near the route goes to each individual that it has not refused already.
void report_route(const Context& context, const Wayfinding& herd, const Journeys& journeys,
                  Slot slot, const Journey* journey) {
    const Route route = route_of(context, herd, journeys, slot);
    const float berth_m =
        herd.own(context.conditions.species[herd[col::species][slot]].attention.berth_m, slot);
    for (std::size_t stimulus = 0; stimulus < stimulus_count; ++stimulus) {
        float& level = herd[col::on_route][stimulus][slot] = 0;
        const Slot other = if_noticed(context, herd, slot, herd[col::noticed][stimulus][slot]);
        if (other == no_slot ||
            (journey != nullptr &&
             std::ranges::count(journey->shunned, herd.id(other), &Journey::Shunned::id) > 0))
            continue;
        const Vec2 place = herd[col::position][other];
        Vec2 from = herd[col::position][slot];
        for (const Vec2 to : route) {
            const Barrier leg{Barrier::Kind::fence, std::exchange(from, to), to, 0};
            level = std::max(level, 1 - length(leg.nearest(place) - place) / berth_m);
        }
    }
}

// An errand with no route is kept while the animal does other things, or it would try again and
// again.
void keep_up(const Context& context, const Wayfinding& herd, RouteGraphs& graphs,
             Journeys& journeys) {
    for (auto next = journeys.all.begin(); next != journeys.all.end();) {
        auto& [key, journey] = *next;
        const Slot slot = herd.slot_of(key.first);
        const Errand errand = key.second;
        const std::vector<Disc> ends = ends_of(context, herd, slot, errand);
        const bool wanted =
            errand == Errand::goal || journey.route.empty() ||
            herd[col::action][slot] == (errand == Errand::water ? Action::drink : Action::approach);
        const bool kept =
            wanted && herd[col::alive][slot] != 0 && !ends.empty() &&
            Traveller(context, herd, graphs.of(context, herd[col::species][slot]), slot)
                .follow(journey, errand, ends, false);
        herd[col::no_route][slot] = 0;
        if (kept && errand == Errand::water && journey.route.empty())
            herd[col::water_known][slot] = 0;
        next = kept ? std::next(next) : journeys.all.erase(next);
    }
}

/// Plans a route if the animal has an errand and needs one. Null if its way is plain.
const Journey* set_out(const Context& context, const Wayfinding& herd, RouteGraphs& graphs,
                       Journeys& journeys, Slot slot) {
    const std::optional<Errand> errand = errand_of(herd, journeys, slot);
    if (!errand) return nullptr;
    const std::vector<Disc> ends = ends_of(context, herd, slot, *errand);
    if (ends.empty()) return nullptr;
    Traveller animal(context, herd, graphs.of(context, herd[col::species][slot]), slot);
    const Slot refused = animal.refused();
    const Journey* journey = journeys.find(herd.id(slot), *errand);
    if (refused != no_slot || (journey == nullptr && !animal.is_plain(ends.front()))) {
        Journey& changed = journeys.all[{herd.id(slot), *errand}];
        if (refused != no_slot) animal.shun(changed, refused);
        animal.follow(changed, *errand, ends, true);
        journey = &changed;
    }
    if (journey != nullptr && journey->route.empty() && errand != Errand::water)
        herd[col::no_route][slot] = 1;
    return journey;
}

}  // namespace

Route route_of(const Context& context, const Destinations& herd, const Journeys& journeys,
               Slot slot) {
    const std::optional<Errand> errand = errand_of(herd, journeys, slot);
    if (!errand) return {};
    if (const Journey* const journey = journeys.find(herd.id(slot), *errand)) return journey->route;
    const std::vector<Disc> ends = ends_of(context, herd, slot, *errand);
    return ends.empty() ? Route{} : Route{ends.front().rim_toward(herd[col::position][slot])};
}

void find_ways(const Context& context, const Wayfinding& herd, const Census& census,
               RouteGraphs& graphs, Journeys& journeys) {
    keep_up(context, herd, graphs, journeys);
    const bool attends = herd[col::noticed].has(0);
    const bool open_ground = context.land.barriers.all().empty();
    const auto may_need_a_way = [&](const Cohort& cohort) {
        if (attends || !journeys.all.empty()) return true;
        return !open_ground &&
               (!all_clear(herd[col::goal_radius_m], cohort.begin, cohort.end) ||
                std::memchr(&herd[col::action][cohort.begin], static_cast<int>(Action::drink),
                            cohort.size()) != nullptr);
    };
    for (const Cohort& cohort : census.cohorts) {
        if (!may_need_a_way(cohort)) continue;
        for (Slot slot = cohort.begin; slot < cohort.end; ++slot) {
            const bool notices = attends && herd[col::noticed][0][slot] != no_animal;
            const bool has_errand =
                herd[col::action][slot] == Action::drink || herd[col::goal_radius_m][slot] != 0;
            const bool needs_way = notices || (has_errand && !open_ground) ||
                                   (!journeys.all.empty() && journeys.has_any(herd.id(slot)));
            if (!needs_way || herd[col::alive][slot] == 0) continue;
            const Journey* const journey = set_out(context, herd, graphs, journeys, slot);
            if (notices) report_route(context, herd, journeys, slot, journey);
        }
    }
}

}  // namespace skittish
