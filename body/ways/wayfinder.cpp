#include "body/ways/wayfinder.hpp"

#include <utility>

#include "body/senses/senses.hpp"

namespace skittish {
namespace {

/// A route is planned again when what it was planned for has moved this far.
constexpr float shifted_m = 1;
constexpr float shun_lasts_s = 60;
constexpr std::size_t most_shunned = 8;
constexpr std::size_t ponds_considered = 8;

/// The errand that the animal's action serves, or would if it had a route.
std::optional<Errand> errand_of(const Herd& herd, AnimalId id) {
    if (herd.action[id] == Action::approach) return Errand::company;
    if (herd.action[id] == Action::drink) return Errand::water;
    if (herd.goals.radius_m[id] > 0) return Errand::goal;
    if (herd.journeys.contains({id, Errand::company})) return Errand::company;
    return std::nullopt;
}

/// Where an errand may end, the nearest first. Empty if the animal has no such errand.
std::vector<Disc> ends_of(const Context& context, const Herd& herd, AnimalId id, Errand errand) {
    const Vec2 here = herd.bodies.position[id];
    if (errand == Errand::goal)
        return herd.goals.radius_m[id] > 0 ? std::vector<Disc>{{herd.goals.place[id]}}
                                           : std::vector<Disc>{};
    if (errand == Errand::company) {
        const AnimalId other = focus_of(herd, id);
        return other != no_animal ? std::vector<Disc>{{herd.bodies.position[other]}}
                                  : std::vector<Disc>{};
    }
    std::vector<Disc> shores;
    shores.reserve(context.land.ponds.size());
    for (const Barrier& pond : context.land.ponds)
        shores.push_back({pond.a, pond.radius_m + herd.bodies.radius_m[id] + mouth_reach_m / 2});
    std::ranges::stable_sort(shores, {}, [here](const Disc& shore) {
        return length(shore.centre - here) - shore.radius_m;
    });
    shores.resize(std::min(shores.size(), ponds_considered));
    return shores;
}

/// One animal on one errand, for one tick.
class Traveller {
  public:
    Traveller(const Context& context, Herd& herd, Routes& routes, AnimalId id)
        : context_(&context),
          herd_(&herd),
          routes_(&routes),
          id_(id),
          here_(herd.bodies.position[id]),
          berth_m_(context.conditions.species[herd.species[id]].attention.berth_m) {}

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
        const bool astray = route.empty() ? length(here_ - journey.planned_from) > 2 * shifted_m
                                          : !is_open(journey, route.front());
        if ((journey.stale || astray) && (at_once || context_->sniffing())) {
            route = routes_->find(here_, ends, discs_of(journey)).value_or(Route{});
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
    [[nodiscard]] AnimalId refused() const {
        for (std::size_t stimulus = 0; stimulus < stimulus_count; ++stimulus) {
            if (herd_->wish(Wish::shun)[id_] ==
                    herd_->sense(sense_of(stimulus, Aspect::who))[id_] &&
                herd_->sense(sense_of(stimulus, Aspect::on_route))[id_] > 0)
                return noticed(*herd_, id_, stimulus);
        }
        return no_animal;
    }

    void shun(Journey& journey, AnimalId other) const {
        if (std::ranges::count(journey.shunned, other, &Journey::Shunned::id) > 0) return;
        if (journey.shunned.size() == most_shunned) journey.shunned.erase(journey.shunned.begin());
        journey.shunned.push_back({other, herd_->bodies.position[other]});
        journey.stale = true;
    }

  private:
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
            const bool seen = notices(*herd_, id_, shunned.id);
            shunned.unseen_s = seen ? 0 : shunned.unseen_s + context_->dt_s();
            const Vec2 place = herd_->bodies.position[shunned.id];
            if (!seen || length(place - shunned.place) <= shifted_m) continue;
            shunned.place = place;
            journey.stale = true;
        }
        const auto forgotten = [](const Journey::Shunned& shunned) {
            return shunned.unseen_s > shun_lasts_s;
        };
        if (std::erase_if(journey.shunned, forgotten) > 0) journey.stale = true;
    }

    const Context* context_;
    Herd* herd_;
    Routes* routes_;
    AnimalId id_;
    Vec2 here_;
    float berth_m_;
};

/// Tells the brain how near the route goes to each individual that it has not refused already.
void report_route(const Context& context, Herd& herd, AnimalId id, const Journey* journey) {
    const Route route = route_of(context, herd, id);
    const float berth_m = context.conditions.species[herd.species[id]].attention.berth_m;
    for (std::size_t stimulus = 0; stimulus < stimulus_count; ++stimulus) {
        float& level = herd.sense(sense_of(stimulus, Aspect::on_route))[id] = 0;
        const AnimalId other = noticed(herd, id, stimulus);
        if (other == no_animal ||
            (journey != nullptr &&
             std::ranges::count(journey->shunned, other, &Journey::Shunned::id) > 0))
            continue;
        const Vec2 place = herd.bodies.position[other];
        Vec2 from = herd.bodies.position[id];
        for (const Vec2 to : route) {
            const Barrier leg{Barrier::Kind::fence, std::exchange(from, to), to, 0};
            level = std::max(level, 1 - length(leg.nearest(place) - place) / berth_m);
        }
    }
}

}  // namespace

Route route_of(const Context& context, const Herd& herd, AnimalId id) {
    const std::optional<Errand> errand = errand_of(herd, id);
    if (!errand) return {};
    if (const Journey* const journey = herd.journey(id, *errand)) return journey->route;
    const std::vector<Disc> ends = ends_of(context, herd, id, *errand);
    return ends.empty() ? Route{} : Route{ends.front().rim_toward(herd.bodies.position[id])};
}

Routes& Wayfinder::graph_for(const Context& context, std::uint8_t species) {
    const Species& kind = context.conditions.species[species];
    return graphs_
        .try_emplace(species, context.land.barriers, kind.radius_m * (1 + kind.spread.size))
        .first->second;
}

void Wayfinder::start_again(Herd& herd) {
    graphs_.clear();
    for (auto& [key, journey] : herd.journeys) journey.stale = true;
}

// An errand with no route is kept while the animal does other things, or it would try again and
// again.
void Wayfinder::keep_up(const Context& context, Herd& herd) {
    for (auto next = herd.journeys.begin(); next != herd.journeys.end();) {
        auto& [key, journey] = *next;
        const auto [id, errand] = key;
        const std::vector<Disc> ends = ends_of(context, herd, id, errand);
        const bool wanted =
            errand == Errand::goal || journey.route.empty() ||
            herd.action[id] == (errand == Errand::water ? Action::drink : Action::approach);
        const bool kept = wanted && herd.bodies.alive[id] != 0 && !ends.empty() &&
                          Traveller(context, herd, graph_for(context, herd.species[id]), id)
                              .follow(journey, errand, ends, false);
        herd.sense(Sense::no_route)[id] = 0;
        if (kept && errand == Errand::water && journey.route.empty())
            herd.sense(Sense::water_known)[id] = 0;
        next = kept ? std::next(next) : herd.journeys.erase(next);
    }
}

const Journey* Wayfinder::set_out(const Context& context, Herd& herd, AnimalId id) {
    const std::optional<Errand> errand = errand_of(herd, id);
    if (!errand) return nullptr;
    const std::vector<Disc> ends = ends_of(context, herd, id, *errand);
    if (ends.empty()) return nullptr;
    Traveller animal(context, herd, graph_for(context, herd.species[id]), id);
    const AnimalId refused = animal.refused();
    const Journey* journey = herd.journey(id, *errand);
    if (refused != no_animal || (journey == nullptr && !animal.is_plain(ends.front()))) {
        Journey& changed = herd.journeys[{id, *errand}];
        if (refused != no_animal) animal.shun(changed, refused);
        animal.follow(changed, *errand, ends, true);
        journey = &changed;
    }
    if (journey != nullptr && journey->route.empty() && errand != Errand::water)
        herd.sense(Sense::no_route)[id] = 1;
    return journey;
}

void Wayfinder::find_ways(const Context& context, Herd& herd) {
    keep_up(context, herd);
    const Column& noticing = herd.sense(sense_of(0, Aspect::who));
    const bool open_ground = context.land.barriers.all().empty();
    const auto may_need_a_way = [&](AnimalId begin, AnimalId end) {
        if (!herd.journeys.empty() || !all_clear(noticing, begin, end)) return true;
        return !open_ground && (!all_clear(herd.goals.radius_m, begin, end) ||
                                std::memchr(&herd.action[begin], static_cast<int>(Action::drink),
                                            end - begin) != nullptr);
    };
    for (const Cohort& cohort : herd.cohorts) {
        if (!may_need_a_way(cohort.begin, cohort.end)) continue;
        for (AnimalId id = cohort.begin; id < cohort.end; ++id) {
            const bool has_errand =
                herd.action[id] == Action::drink || herd.goals.radius_m[id] != 0;
            const bool plain =
                noticing[id] == 0 && herd.journeys.empty() && (open_ground || !has_errand);
            if (plain || herd.bodies.alive[id] == 0) continue;
            const Journey* const journey = set_out(context, herd, id);
            if (noticing[id] > 0) report_route(context, herd, id, journey);
        }
    }
}

}  // namespace skittish
