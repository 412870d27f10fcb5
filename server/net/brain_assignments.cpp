#include "server/net/brain_assignments.hpp"

#include <limits>
#include <ranges>
#include <set>

#include "brain/files/format.hpp"
#include "server/ranks/whole_world.hpp"

namespace skittish {
namespace {

/// The most animals whose handover, percepts and intents each fit a datagram.
std::size_t batch_capacity(const brain::Program& program) {
    const std::size_t handover = sizeof(AnimalId) + 1 + sizeof(float) * program.state_rows;
    const std::size_t percepts = sizeof(float) * program.senses.size();
    return (net::datagram_bytes - net::Handover::fixed_bytes) / std::max(handover, percepts);
}

bool asks_by_id(const DaemonLink& link) {
    return !link.outside && link.peer.hello.first_id != no_animal;
}

bool can_foster(const DaemonLink& link, double heard_after_s) {
    return link.ready() && link.is_plain() && link.silent_since_s() >= heard_after_s;
}

bool fosters(const DaemonLink& link) { return std::ranges::any_of(link.batches, &Batch::fostered); }

/// Whether the animal already has the brain that this daemon would run for it.
bool has_brain_of(const World& world, AnimalId id, const DaemonLink& link) {
    const std::uint16_t brain = world.brain_of(id);
    if (!link.own_program) return brain == world.born_with(id);
    return is_program(brain) && brain >= world.settings().scenario_brains().size() &&
           world.settings().brains()[brain] == *link.own_program;
}

/// Whether `ids`, which rise, list the animal or the founder of its family.
bool is_of(const World& world, std::span<const AnimalId> ids, AnimalId id) {
    return std::ranges::binary_search(ids, id) ||
           std::ranges::binary_search(ids, world.family_of(id));
}

}  // namespace

void RoundTrip::add(double sample_s) {
    deviation_s =
        mean_s ? deviation_s + (std::abs(sample_s - *mean_s) - deviation_s) / 4 : sample_s / 2;
    mean_s = mean_s ? *mean_s + (sample_s - *mean_s) / 8 : sample_s;
}

double RoundTrip::timeout_s(int sends) const {
    constexpr double unmeasured_s = 0.02;
    constexpr double least_s = 0.0005;
    constexpr double most_s = 0.25;
    constexpr double slowest_s = 1;  // a round trip may have sat in a debugger
    const double usual_s =
        mean_s ? std::max(*mean_s + std::max(4 * deviation_s, *mean_s), least_s) : unmeasured_s;
    // Loss here is more often chance than congestion, so the first few tries do not back off.
    const double backed_off_s = std::min(std::ldexp(usual_s, std::clamp(sends - 3, 0, 10)), most_s);
    return std::max(std::min(usual_s, slowest_s), backed_off_s);
}

double DaemonLink::silent_since_s() const {
    double since_s = peer.heard_s;
    for (const Batch& batch : batches) {
        if (!outside && batch.awaited()) since_s = std::min(since_s, batch.first_sent_s);
    }
    return since_s;
}

BrainAssignments::BrainAssignments(World& world, bool takes_daemons, bool controllable)
    : world_(&world),
      takes_daemons_(takes_daemons),
      controllable_(controllable),
      has_outside_(std::ranges::count(world.census().cohorts, outside_brain, &Cohort::brain) > 0),
      unassigned_(unassigned().size()),
      followed_tick_(world.tick()),
      tidies_followed_(world.tidy_count()) {}

bool BrainAssignments::needs_daemon(AnimalId id) const {
    return owners_[id] == IdTable::none && world_->is_alive(id) &&
           (world_->is_outside(id) || (takes_daemons_ && world_->has_program(id)));
}

std::vector<AnimalId> BrainAssignments::unassigned() const {
    std::vector<AnimalId> ids;
    for (const Cohort& cohort : world_->census().cohorts) {
        if (cohort.brain != outside_brain && !takes_daemons_) continue;
        std::ranges::copy_if(world_->herd().ids().subspan(cohort.begin, cohort.size()),
                             std::back_inserter(ids),
                             [this](AnimalId id) { return needs_daemon(id); });
    }
    std::ranges::sort(ids);
    return ids;
}

bool BrainAssignments::has_uploaded(const brain::Program& program) const {
    const Settings& settings = world_->settings();
    return std::ranges::any_of(world_->census().cohorts, [&](const Cohort& cohort) {
        return has_program(cohort) && cohort.brain >= settings.scenario_brains().size() &&
               settings.brains()[cohort.brain] == program;
    });
}

DaemonLink& BrainAssignments::add(Peer peer) {
    DaemonLink& link = links_[peer.header.epoch];
    if (peer.hello.upload_bytes > 0) link.upload.emplace(0, peer.hello.upload_bytes);
    link.peer = std::move(peer);
    return link;
}

DaemonLink* BrainAssignments::find(std::uint32_t epoch) {
    const auto found = links_.find(epoch);
    return found == links_.end() ? nullptr : &found->second;
}

void BrainAssignments::retire(DaemonLink& link, Batch& batch) {
    for (const AnimalId id : batch.ids) {
        owners_.set(id, IdTable::none);
        if (needs_daemon(id)) ++unassigned_;
    }
    link.animals -= static_cast<std::uint32_t>(batch.ids.size());
    batch = {.retired_at = world_->tick()};
    ++revision_;
}

void BrainAssignments::remove(std::uint32_t epoch) {
    follow_lives();
    DaemonLink& link = links_.at(epoch);
    for (Batch& batch : link.batches) retire(link, batch);
    links_.erase(epoch);
}

void BrainAssignments::follow_lives() {
    if (std::exchange(followed_tick_, world_->tick()) == world_->tick()) return;
    if (world_->deaths().empty() && world_->births().empty()) return;
    bury();
    house_newborn();
    if (unassigned_ > 0) unassigned_ = unassigned().size();
}

void BrainAssignments::bury() {
    std::set<DaemonLink*> bereaved;
    for (const Death& death : world_->deaths()) {
        DaemonLink* const link = find(owners_[death.id]);
        if (link == nullptr) continue;
        owners_.set(death.id, IdTable::none);
        --link->animals;
        bereaved.insert(link);
    }
    const auto is_buried = [this](AnimalId id) { return owners_[id] == IdTable::none; };
    for (DaemonLink* const link : bereaved) {
        for (Batch& batch : link->batches) {
            if (std::erase_if(batch.ids, is_buried) > 0) batch.needs_handover = true;
        }
    }
    owners_.free_empty_pages();
}

/// Any plain daemon would think alike, so the one with least to do takes the newborn.
DaemonLink* BrainAssignments::home_for(const Descent& birth) {
    DaemonLink* home = find(owners_[birth.mother]);
    if (home == nullptr || !home->is_plain()) return home;
    for (auto& [epoch, link] : links_) {
        if (link.ready() && link.is_plain() && !asks_by_id(link) && link.animals < home->animals)
            home = &link;
    }
    return home;
}

// The newborn fill the gaps that the dead have left, so that batches do not grow ever more and
// ever smaller.
void BrainAssignments::house_newborn() {
    std::map<std::pair<const DaemonLink*, std::uint16_t>, std::size_t> full_batches;
    for (const Descent& birth : world_->births()) {
        if (!needs_daemon(birth.id)) continue;
        ++unassigned_;
        DaemonLink* const link = home_for(birth);
        if (link == nullptr) continue;
        const std::uint16_t program = world_->brain_of(birth.id);
        const auto has_gap = [&](const Batch& batch) {
            return !batch.retired_at && batch.program == program &&
                   batch.ids.size() < capacity_of(*link, program);
        };
        std::size_t& number = full_batches[{link, program}];
        while (number < link->batches.size() && !has_gap(link->batches[number])) ++number;
        if (number == link->batches.size()) {
            number = 0;
            give(*link, {&birth.id, 1});
            continue;
        }
        link->batches[number].ids.push_back(birth.id);
        link->batches[number].needs_handover = true;
        owners_.set(birth.id, link->peer.header.epoch);
        ++link->animals;
        --unassigned_;
    }
}

/// A daemon with a brain of its own asks for as many as it started with, but no other can run their
/// young.
void BrainAssignments::adopt_young(DaemonLink& link) {
    std::vector<AnimalId> ids = unassigned();
    std::erase_if(ids, [&](AnimalId id) {
        return id < world_->model().animals || !has_brain_of(*world_, id, link);
    });
    give(link, ids);
}

Span BrainAssignments::wanted_by(const DaemonLink& link) const {
    const net::Hello& hello = link.peer.hello;
    const AnimalId all = world_->id_count();
    if (!asks_by_id(link)) return {0, all};
    return {hello.first_id, hello.first_id + std::min(hello.animals, all - hello.first_id)};
}

bool BrainAssignments::may_take(const DaemonLink& link, AnimalId id, bool may_change_brain) const {
    if (link.outside) return world_->is_outside(id) && is_of(*world_, link.outside->animals(), id);
    const std::uint16_t program = world_->brain_of(id);
    const Span wanted = wanted_by(link);
    if (program == outside_brain || id < wanted.begin || id >= wanted.end) return false;
    return may_change_brain || has_brain_of(*world_, id, link);
}

/// Frees some animals. The rest of their batches go back to the holder, in new ones.
void BrainAssignments::free_from(DaemonLink& holder,
                                 const std::function<bool(const Batch&, AnimalId)>& goes) {
    for (std::size_t number = 0, count = holder.batches.size(); number < count; ++number) {
        Batch& batch = holder.batches[number];
        std::vector<AnimalId> staying = batch.ids;
        if (std::erase_if(staying, [&](AnimalId id) { return goes(batch, id); }) == 0) continue;
        const bool fostered = batch.fostered;
        retire(holder, batch);
        std::erase_if(staying, [this](AnimalId id) { return !needs_daemon(id); });
        give(holder, staying, fostered);
    }
}

void BrainAssignments::reserve(std::span<const AnimalId> ids) {
    reserved_.insert(reserved_.end(), ids.begin(), ids.end());
    if (!world_->bands().divided()) settle_reservations();
}

void BrainAssignments::settle_reservations() {
    follow_lives();
    if (reserved_.empty()) return;
    Input change{world_->tick(), std::string(Input::outside), std::exchange(reserved_, {}), {}};
    std::ranges::sort(change.animals);
    change.animals.erase(std::ranges::unique(change.animals).begin(), change.animals.end());
    std::erase_if(change.animals, [kept = world_->handed_outside()](AnimalId id) {
        return std::ranges::binary_search(kept, id);
    });
    if (change.animals.empty()) return;
    for (auto& [epoch, link] : links_) {
        free_from(link, [&](const Batch& /*batch*/, AnimalId id) {
            return is_of(*world_, change.animals, id);
        });
    }
    whole::apply(*world_, change);
    inputs_.push_back(std::move(change));
    has_outside_ = true;
    unassigned_ = unassigned().size();
    follow_band();
}

// The world holds every built-in brain's state, so it is simplest to hand them all over afresh.
void BrainAssignments::follow_band() {
    if (!world_->bands().divided() ||
        std::exchange(tidies_followed_, world_->tidy_count()) == world_->tidy_count())
        return;
    for (auto& [epoch, link] : links_) {
        for (Batch& batch : link.batches) {
            if (!link.outside && !batch.ids.empty()) retire(link, batch);
        }
    }
    owners_.free_empty_pages();
    unassigned_ = unassigned().size();
    assign();
    foster(-std::numeric_limits<double>::infinity());
}

/// Moves animals to a daemon that has a better claim than their holder: it asked for them by id, or
/// the holder has them only as a stand-in.
void BrainAssignments::reclaim(DaemonLink& claimant) {
    const bool by_id = controllable_ && asks_by_id(claimant);
    std::vector<AnimalId> ids;
    for (auto& [epoch, link] : links_) {
        const bool yields = by_id && !asks_by_id(link);
        if (&link == &claimant || (!yields && !fosters(link))) continue;
        free_from(link, [&](const Batch& batch, AnimalId id) {
            const bool goes = ids.size() < claimant.room() && (yields || batch.fostered) &&
                              may_take(claimant, id, by_id && claimant.newcomer);
            if (goes) ids.push_back(id);
            return goes;
        });
    }
    std::erase_if(ids, [this](AnimalId id) { return !needs_daemon(id); });
    std::ranges::sort(ids);
    give(claimant, ids);
}

void BrainAssignments::fill(DaemonLink& link) {
    const std::size_t room = std::min<std::size_t>(link.room(), unassigned_);
    const Span wanted = wanted_by(link);
    const bool may_change_brains = controllable_ && link.newcomer && world_->tick() == 0 &&
                                   (link.own_program || asks_by_id(link));
    std::vector<AnimalId> ids;
    for (const Slot slot : world_->herd().by_id(room > 0 ? wanted : Span{})) {
        if (ids.size() == room) break;
        const AnimalId id = world_->herd().ids()[slot];
        if (needs_daemon(id) && may_take(link, id, may_change_brains)) ids.push_back(id);
    }
    give(link, ids);
}

void BrainAssignments::assign() {
    follow_lives();
    const bool any_fostered = std::ranges::any_of(links_ | std::views::values, fosters);
    for (const bool by_id : {true, false}) {
        for (auto& [epoch, link] : links_) {
            if (!link.ready() || asks_by_id(link) != by_id || link.room() == 0) continue;
            fill(link);
            if (link.room() > 0 && (by_id || (any_fostered && link.is_plain()))) reclaim(link);
            link.newcomer = false;
        }
    }
    for (auto& [epoch, link] : links_) {
        if (world_->model().has_births && !complete() && link.ready() && link.own_program)
            adopt_young(link);
    }
}

bool BrainAssignments::has_foster(double heard_after_s) const {
    return std::ranges::any_of(links_ | std::views::values, [&](const DaemonLink& link) {
        return can_foster(link, heard_after_s);
    });
}

void BrainAssignments::foster(double heard_after_s) {
    follow_lives();
    if (complete()) return;

    std::vector<AnimalId> orphans = unassigned();
    // Leave out animals whose brain is not the scenario's: a stand-in would change the result.
    std::erase_if(orphans,
                  [&](AnimalId id) { return world_->brain_of(id) != world_->born_with(id); });
    std::vector<DaemonLink*> homes;
    for (auto& [epoch, link] : links_) {
        if (can_foster(link, heard_after_s)) homes.push_back(&link);
    }
    std::ranges::stable_sort(homes, {}, &DaemonLink::animals);
    std::span<const AnimalId> rest = orphans;
    for (std::size_t i = 0; i < homes.size(); ++i) {
        const std::size_t share = (rest.size() + homes.size() - i - 1) / (homes.size() - i);
        give(*homes[i], rest.first(share), true);
        rest = rest.subspan(share);
    }
}

void BrainAssignments::change_brains(const DaemonLink& link, std::span<const AnimalId> ids) {
    Input change{world_->tick(), std::string(Input::brain), {}, {}};
    std::ranges::copy_if(ids, std::back_inserter(change.animals),
                         [&](AnimalId id) { return !has_brain_of(*world_, id, link); });
    if (change.animals.empty()) return;
    if (link.own_program) change.text = brain::to_xml(*link.own_program);
    world_->apply(change);
    inputs_.push_back(std::move(change));
}

std::size_t BrainAssignments::capacity_of(const DaemonLink& link, std::uint16_t program) const {
    return link.outside ? link.outside->batch_capacity()
                        : batch_capacity(world_->settings().brains()[program]);
}

void BrainAssignments::give(DaemonLink& link, std::span<const AnimalId> ids, bool fostered) {
    if (ids.empty()) return;
    if (!link.outside) change_brains(link, ids);

    std::vector<Batch>& batches = link.batches;
    std::map<std::uint16_t, std::size_t> filling;  // each program's last batch
    std::size_t free = 0;
    for (const AnimalId id : ids) {
        const std::uint16_t program = world_->brain_of(id);
        const auto open = filling.find(program);
        if (open == filling.end() ||
            batches[open->second].ids.size() == capacity_of(link, program)) {
            while (free < batches.size() &&
                   batches[free].retired_at.value_or(world_->tick()) == world_->tick())
                ++free;
            batches.resize(std::max(batches.size(), free + 1));
            batches[free] = {.program = program, .fostered = fostered};
            filling[program] = free;
        }
        batches[filling[program]].ids.push_back(id);
        owners_.set(id, link.peer.header.epoch);
    }
    link.animals += static_cast<std::uint32_t>(ids.size());
    unassigned_ -= ids.size();
    ++revision_;
}

bool BrainAssignments::has_stand_in(const DaemonLink& link, double heard_after_s) const {
    return std::ranges::any_of(links_ | std::views::values, [&](const DaemonLink& other) {
        if (!other.ready() || other.room() == 0 || other.silent_since_s() < heard_after_s)
            return false;
        // The holder may be silent only because it is stopped in a debugger. So only a brain that
        // was started after it fell silent takes over.
        if (link.unhurried() && other.joined_s <= link.peer.heard_s) return false;
        return std::ranges::any_of(link.batches, [&](const Batch& batch) {
            return std::ranges::any_of(batch.ids, [&](AnimalId id) { return may_take(other, id); });
        });
    });
}

}  // namespace skittish
