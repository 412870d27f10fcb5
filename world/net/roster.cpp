#include "world/net/roster.hpp"

#include <ranges>

#include "brain/format.hpp"

namespace skittish {
namespace {

/// The most animals whose handover, percepts and intents each fit a datagram.
std::size_t batch_capacity(const brain::Program& program) {
    const std::size_t handover = sizeof(AnimalId) + 1 + sizeof(float) * program.state_rows;
    const std::size_t percepts = sizeof(float) * program.senses.size();
    return (net::datagram_bytes - net::Handover::fixed_bytes) / std::max(handover, percepts);
}

bool asks_by_id(const DaemonLink& link) { return link.peer.hello.first_id != no_animal; }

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
    const double usual_s =
        mean_s ? std::max(*mean_s + std::max(4 * deviation_s, *mean_s), least_s) : unmeasured_s;
    // Loss here is more often chance than congestion, so the first few tries do not back off.
    return std::max(usual_s, std::min(std::ldexp(usual_s, std::clamp(sends - 3, 0, 10)), most_s));
}

Roster::Roster(World& world)
    : world_(&world), owners_(world.herd().size()), buried_(world.deaths().size()) {
    unassigned_ = unassigned().size();
}

bool Roster::needs_daemon(AnimalId id) const {
    return owners_[id] == 0 && world_->herd().bodies.alive[id] != 0 &&
           world_->minds().born_with(id) != Minds::no_brain;
}

std::vector<AnimalId> Roster::unassigned() const {
    std::vector<AnimalId> ids;
    for (AnimalId id = 0; id < owners_.size(); ++id) {
        if (needs_daemon(id)) ids.push_back(id);
    }
    return ids;
}

DaemonLink& Roster::add(Peer peer) {
    DaemonLink& link = links_[peer.header.epoch];
    if (peer.hello.upload_bytes > 0) link.upload.emplace(0, peer.hello.upload_bytes);
    link.peer = std::move(peer);
    return link;
}

DaemonLink* Roster::find(std::uint32_t epoch) {
    const auto found = links_.find(epoch);
    return found == links_.end() ? nullptr : &found->second;
}

void Roster::retire(DaemonLink& link, Batch& batch) {
    for (const AnimalId id : batch.ids) {
        owners_[id] = 0;
        if (needs_daemon(id)) ++unassigned_;
    }
    link.animals -= static_cast<std::uint32_t>(batch.ids.size());
    batch = {};
    ++revision_;
}

void Roster::remove(std::uint32_t epoch) {
    DaemonLink& link = links_.at(epoch);
    for (Batch& batch : link.batches) retire(link, batch);
    links_.erase(epoch);
}

void Roster::bury() {
    const std::vector<Death>& deaths = world_->deaths();
    if (buried_ == deaths.size()) return;
    for (; buried_ < deaths.size(); ++buried_) {
        const AnimalId id = deaths[buried_].id;
        DaemonLink* const link =
            id < owners_.size() ? find(std::exchange(owners_[id], 0)) : nullptr;
        if (link == nullptr) continue;
        --link->animals;
        for (Batch& batch : link->batches) {
            if (std::erase(batch.ids, id) > 0) batch.needs_handover = true;
        }
    }
    if (unassigned_ > 0) unassigned_ = unassigned().size();
}

Span Roster::wanted_by(const DaemonLink& link) const {
    const net::Hello& hello = link.peer.hello;
    const auto all = static_cast<std::uint32_t>(owners_.size());
    if (!asks_by_id(link)) return {0, all};
    return {hello.first_id, hello.first_id + std::min(hello.animals, all - hello.first_id)};
}

void Roster::reclaim(const DaemonLink& claimant) {
    const Span wanted = wanted_by(claimant);
    for (AnimalId id = wanted.begin; id < wanted.end; ++id) {
        DaemonLink* const holder = find(owners_[id]);
        if (holder == nullptr || asks_by_id(*holder)) continue;
        for (Batch& batch : holder->batches) {
            if (std::ranges::count(batch.ids, id) > 0) retire(*holder, batch);
        }
    }
}

void Roster::assign() {
    for (const bool by_id : {true, false}) {
        for (auto& [epoch, link] : links_) {
            if (!link.ready() || asks_by_id(link) != by_id ||
                link.animals >= link.peer.hello.animals)
                continue;
            if (by_id) reclaim(link);
            const std::size_t room =
                std::min<std::size_t>(link.peer.hello.animals - link.animals, unassigned_);
            const Span wanted = wanted_by(link);
            std::vector<AnimalId> ids;
            for (AnimalId id = wanted.begin; id < wanted.end && ids.size() < room; ++id) {
                if (needs_daemon(id)) ids.push_back(id);
            }
            if (!ids.empty()) give(link, ids);
        }
    }
}

void Roster::give(DaemonLink& link, const std::vector<AnimalId>& ids) {
    const Minds& minds = world_->minds();
    Input change{world_->tick(), std::string(Input::brain), {}, {}};
    std::ranges::copy_if(ids, std::back_inserter(change.animals), [&](AnimalId id) {
        return minds.program_of(id) != link.own_program.value_or(minds.born_with(id));
    });
    if (!change.animals.empty()) {
        if (link.own_program) change.text = brain::to_xml(minds.program(*link.own_program));
        world_->apply(change);
        inputs_.push_back(std::move(change));
    }

    std::map<std::uint16_t, std::size_t> filling;  // each program's last batch
    for (const AnimalId id : ids) {
        const std::uint16_t program = minds.program_of(id);
        const auto open = filling.find(program);
        if (open == filling.end() ||
            link.batches[open->second].ids.size() == batch_capacity(minds.program(program))) {
            filling[program] = link.batches.size();
            link.batches.push_back({.program = program});
        }
        link.batches[filling[program]].ids.push_back(id);
        owners_[id] = link.peer.header.epoch;
    }
    link.animals += static_cast<std::uint32_t>(ids.size());
    unassigned_ -= ids.size();
    ++revision_;
}

bool Roster::has_stand_in(const DaemonLink& link, double heard_after_s) const {
    return std::ranges::any_of(links_ | std::views::values, [&](const DaemonLink& other) {
        if (!other.ready() || other.peer.heard_s < heard_after_s ||
            other.animals >= other.peer.hello.animals)
            return false;
        const Span wanted = wanted_by(other);
        return std::ranges::count(std::span(owners_).subspan(wanted.begin, wanted.size()),
                                  link.peer.header.epoch) > 0;
    });
}

}  // namespace skittish
