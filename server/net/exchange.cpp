#include "server/net/exchange.hpp"

#include <fmt/core.h>

#include <limits>

#include "brain/state.hpp"
#include "common/os/log.hpp"
#include "world/inputs/records.hpp"

namespace skittish {
namespace {

using Stage = Batch::Stage;

/// A stock receive buffer holds 128 small datagrams, or half as many full ones. Beyond that the
/// kernel drops them, even on loopback.
constexpr std::size_t window = 128;
constexpr std::size_t small_datagram_bytes = 190;
constexpr int copies_for_stragglers = 3;
/// A daemon is sent this many batches in a row, so that they can travel as one train.
constexpr std::size_t batches_in_a_train = 16;

/// An intent lasts until the next, so a recording needs only those that change something.
bool changes_nothing(const World& world, const input::Intent& intent) {
    for (std::size_t emotion = 0; emotion < intent.emotions.size(); ++emotion) {
        if (intent.emotions[emotion] != world.at(col::emotions, intent.id, emotion)) return false;
    }
    return world.at(col::choice, intent.id) == index(intent.action) &&
           world.at(col::course, intent.id) == intent.course;
}

}  // namespace

Exchange::Exchange(World& world, BrainAssignments& assignments, SendTo send, bool real_time)
    : world_(&world), assignments_(&assignments), send_(std::move(send)), real_time_(real_time) {}

void Exchange::begin() {
    assignments_->follow_lives();
    assignments_->follow_band();
    open_ = true;
    assignments_revision_.reset();
    follow_assignments();
    // In real time the last in the queue are the likeliest to be late, so they take turns.
    if (real_time_ && !queue_.empty()) {
        std::ranges::rotate(queue_, queue_.begin() + static_cast<std::ptrdiff_t>(
                                                         world_->tick() * window % queue_.size()));
    }
}

/// Rebuilds the queues if batches were made or retired, because the old tickets would dangle.
void Exchange::follow_assignments() {
    if (!open_ || assignments_revision_ == assignments_->revision()) return;
    assignments_revision_ = assignments_->revision();
    queue_.clear();
    flights_.clear();
    load_ = 0;
    missing_ = 0;
    read_percepts();
    std::vector<std::vector<Ticket>> later;  // by the train's place among its daemon's
    for (auto& [epoch, link] : assignments_->links()) {
        std::size_t queued = 0;
        for (std::uint32_t number = 0; number < link.batches.size(); ++number) {
            Batch& batch = link.batches[number];
            if (batch.ids.empty() || batch.stage == Stage::answered) continue;
            ++missing_;
            if (batch.awaited()) {
                flights_.push_back({&link, number});
                load_ += load_of(batch);
            } else if (batch.stage != Stage::overdue) {
                batch.stage = Stage::queued;
                const std::size_t train = queued++ / batches_in_a_train;
                if (train > later.size()) later.emplace_back();
                (train == 0 ? queue_.emplace_back() : later[train - 1].emplace_back()) = {&link,
                                                                                          number};
            }
        }
    }
    // The daemons take turns, so that they all have work.
    for (const std::vector<Ticket>& trains : later)
        queue_.insert(queue_.end(), trains.begin(), trains.end());
}

void Exchange::read_percepts() {
    if (!assignments_->takes_daemons()) return;
    for (const Cohort& cohort : world_->census().cohorts) {
        if (!has_program(cohort)) continue;
        const std::vector<std::size_t>& senses = world_->wiring_of(cohort.brain).senses;
        percepts_.resize(std::max(percepts_.size(), senses.size()));
        for (std::size_t row = 0; row < senses.size(); ++row) {
            percepts_[row].resize(world_->herd().owned());
            world_->read_sense(senses[row], {cohort.begin, cohort.end}, World::Reader::built_in,
                               &percepts_[row][cohort.begin]);
        }
    }
}

void Exchange::put_percepts(ByteWriter& out, const Batch& batch) {
    slots_.clear();
    for (const AnimalId id : batch.ids) slots_.push_back(world_->herd().slot_of(id));
    const std::size_t rows = world_->wiring_of(batch.program).senses.size();
    std::byte* next = out.extend(rows * slots_.size() * sizeof(float)).data();
    const std::span slots = slots_;
    for (const Column& row : std::span(percepts_).first(rows)) {
        for (const float* const values = row.data(); const Slot slot : slots)
            std::memcpy(std::exchange(next, next + sizeof(float)), values + slot, sizeof(float));
    }
}

std::size_t Exchange::load_of(const Batch& batch) const {
    if (batch.program == outside_brain) return batch.stage == Stage::received ? 0 : 2;
    const brain::Program& program = world_->settings().brains()[batch.program];
    const std::size_t widest =
        sizeof(float) * std::max(program.senses.size(), program.state_rows + 1);
    const bool small =
        net::Handover::fixed_bytes + batch.ids.size() * widest <= small_datagram_bytes;
    const std::size_t datagrams = batch.needs_handover ? 2 : 1;
    return small ? datagrams : 2 * datagrams;
}

void Exchange::send_more(double now_s) {
    follow_assignments();
    while (!flights_.empty() && !flights_.front().batch().awaited()) flights_.pop_front();
    while (!queue_.empty() && load_ < window) {
        // A train waits until there is room for all of it.
        std::size_t count = 0;
        std::size_t load = 0;
        while (count < std::min(queue_.size(), batches_in_a_train) &&
               queue_[count].link == queue_.front().link)
            load += load_of(queue_[count++].batch());
        if (load_ + load > window) return;
        load_ += load;
        for (; count > 0; --count, queue_.pop_front()) {
            const Ticket& ticket = flights_.emplace_back(queue_.front());
            ticket.batch().stage = Stage::in_flight;
            send(ticket, now_s, 1);
        }
    }
}

double Exchange::resend(double now_s) {
    follow_assignments();
    if (now_s < resend_at_s_) return resend_at_s_;
    std::erase_if(flights_, [](const Ticket& ticket) { return !ticket.batch().awaited(); });
    double next_s = std::numeric_limits<double>::infinity();
    for (const Ticket& ticket : flights_) {
        Batch& batch = ticket.batch();
        const auto due_s = [&] {
            // While other answers keep coming, a missing one is more likely queued behind them than
            // lost, and the tick could not end yet anyway.
            const double timeout_s = ticket.link->round_trip.timeout_s(batch.sends);
            const bool patient =
                (batch.sends == 1 || batch.stage == Stage::received) && !real_time_;
            return std::max(batch.sent_s + timeout_s, patient ? answered_s_ + timeout_s / 2 : 0);
        };
        if (now_s >= due_s() && real_time_) {
            // Its answer is still welcome, but a silent daemon must not keep the others waiting.
            load_ -= load_of(batch);
            batch.stage = Stage::overdue;
            if (!queue_.empty()) next_s = now_s;
            continue;
        }
        if (now_s >= due_s()) {
            ++traffic_.resends;
            ++ticket.link->traffic.resends;
            // A tick lasts until its last batch is answered, so while the window has room the late
            // batches are sent several times at once. A daemon that still does not answer is slow
            // or dead, and extra copies would not help.
            const bool has_room = flights_.size() <= window / 8 && batch.sends <= 4;
            send(ticket, now_s, has_room ? copies_for_stragglers : 1);
        }
        next_s = std::min(next_s, due_s());
    }
    resend_at_s_ = next_s;
    return next_s;
}

void Exchange::write_handover(const Ticket& ticket, const net::Header& header) {
    const Batch& batch = ticket.batch();

    const std::uint16_t brain =
        ticket.link->own_program ? net::Handover::uploaded_brain : batch.program;
    ByteWriter out = net::write(
        datagram_, header,
        net::Handover{ticket.number, static_cast<std::uint16_t>(batch.ids.size()), brain, {}});
    out.put_bytes(std::as_bytes(std::span(batch.ids)));
    for (const AnimalId id : batch.ids) out.put(world_->at(col::choice, id));
    for (std::size_t row = 0; row < world_->settings().brains()[batch.program].state_rows; ++row) {
        for (const AnimalId id : batch.ids) out.put(world_->at(col::brain_state, id, row));
    }
}

void Exchange::send(const Ticket& ticket, double now_s, int copies) {
    Batch& batch = ticket.batch();
    const Peer& peer = ticket.link->peer;
    const net::Header header{peer.header.epoch, peer.header.run, world_->tick()};
    const auto post = [&] {
        for (int copy = 0; copy < copies; ++copy) send_(peer.address, datagram_);
    };
    net::Percepts percepts{ticket.number, static_cast<std::uint16_t>(batch.ids.size()), 0, {}};
    if (!world_->context().rules().emotion) percepts.flags |= net::Percepts::emotions_off;
    const std::optional<OutsideBrain>& outside = ticket.link->outside;
    if (batch.needs_handover && !outside) {
        percepts.flags |= net::Percepts::after_handover;
        write_handover(ticket, header);
        post();
    }
    ByteWriter out = net::write(datagram_, header, percepts);
    if (outside) {
        out.put(ticket.link->animals);
        outside->put_percepts(out, *world_, batch.ids);
    } else {
        put_percepts(out, batch);
    }
    if ((peer.hello.features & net::Hello::quick_tags) != 0)
        datagram_[net::kind_offset] |= net::quick_tag;
    post();
    ++batch.sends;
    batch.sent_s = now_s;
    if (batch.sends == 1) batch.first_sent_s = now_s;
    resend_at_s_ = std::min(resend_at_s_, now_s + ticket.link->round_trip.timeout_s(batch.sends));
}

bool Exchange::is_possible(DaemonLink& link, const Batch& batch, const net::Intents& intents) const
    try {
    if (intents.count != batch.ids.size()) throw Malformed("it is for another number of animals");
    if (link.outside)
        return !link.outside->get_intents(intents.columns, *world_, batch.ids).empty();
    return brain::is_possible_state(world_->settings().brains()[batch.program], intents.columns,
                                    intents.count);
} catch (const Malformed& error) {
    if (link.outside && link.complaint.empty()) {
        link.complaint = error.what();
        log::warn(fmt::format("at tick {}, dropped an answer of the outside brain at {}: {}",
                              world_->tick(), net::to_string(link.peer.address), link.complaint));
    }
    return false;
}

DropReason Exchange::receive(DaemonLink& link, const net::Intents& intents, Tick tick,
                             double now_s) {
    follow_assignments();
    if (intents.batch >= link.batches.size() || tick > world_->tick()) return Drop::impossible;
    // A late answer still shows that the daemon is alive, but a repeat of it does not.
    if (link.newest_answer < tick) {
        link.newest_answer = tick;
        link.peer.heard_s = now_s;
    }
    Batch& batch = link.batches[intents.batch];
    const bool expected = batch.awaited() || batch.stage == Stage::overdue;
    if (!open_ || tick != world_->tick() || !expected) return Drop::stale;
    const bool receipt = link.outside && (intents.flags & net::Intents::receipt) != 0;
    if (receipt && batch.stage != Stage::in_flight) return Drop::stale;
    if (!receipt && !is_possible(link, batch, intents)) return Drop::impossible;
    link.peer.heard_s = answered_s_ = now_s;
    if (batch.stage == Stage::in_flight) load_ -= load_of(batch);
    if (receipt) {
        batch.stage = Stage::received;
        return taken;
    }
    // After a resend, nobody knows which copy was answered (Karn's rule). But a timeout that is too
    // short would then never be corrected, so it is lengthened a little instead.
    const double since_first_s = now_s - batch.first_sent_s;
    RoundTrip& round_trip = link.round_trip;
    round_trip.add(batch.sends == 1
                       ? since_first_s
                       : std::min(since_first_s, 1.5 * round_trip.mean_s.value_or(since_first_s)));
    batch.stage = Stage::answered;
    batch.answer.assign(intents.columns.begin(), intents.columns.end());
    --missing_;
    return taken;
}

bool Exchange::complete() {
    follow_assignments();
    return missing_ == 0 && assignments_->complete();
}

std::pair<AnimalId, const DaemonLink*> Exchange::awaited() {
    follow_assignments();
    if (!assignments_->complete()) return {assignments_->unassigned().front(), nullptr};
    std::pair<AnimalId, const DaemonLink*> found(no_animal, nullptr);
    for (const Ticket& ticket : flights_) {
        if (ticket.batch().awaited() && (found.second == nullptr || found.second->unhurried()))
            found = {ticket.batch().ids.front(), ticket.link};
    }
    return found;
}

std::vector<Input> Exchange::finish() {
    std::vector<AnimalId> late =
        assignments_->complete() ? std::vector<AnimalId>{} : assignments_->unassigned();
    std::vector<input::Intent> intents;
    for (auto& [epoch, link] : assignments_->links()) {
        for (Batch& batch : link.batches) {
            batch.needs_handover = batch.stage != Stage::answered;
            batch.sends = 0;
            if (std::exchange(batch.stage, Stage::idle) != Stage::answered) {
                late.insert(late.end(), batch.ids.begin(), batch.ids.end());
                link.traffic.late_intents += batch.ids.size();
            } else if (link.outside) {
                std::ranges::move(link.outside->get_intents(batch.answer, *world_, batch.ids),
                                  std::back_inserter(intents));
            } else {
                world_->apply(input::Thoughts{batch.ids, batch.answer});
            }
        }
    }
    open_ = false;
    queue_.clear();
    flights_.clear();
    std::ranges::sort(late);
    traffic_.late_intents += late.size();

    std::vector<Input> inputs;
    std::erase_if(intents,
                  [&](const input::Intent& intent) { return changes_nothing(*world_, intent); });
    std::ranges::sort(intents, {}, &input::Intent::id);
    if (!intents.empty())
        inputs.push_back(record_of(input::Intents{std::move(intents)}, world_->tick()));
    if (!late.empty())
        inputs.push_back({world_->tick(), std::string(Input::late), std::move(late), ""});
    std::erase_if(inputs, [](const Input& input) { return input.animals.empty(); });
    return inputs;
}

}  // namespace skittish
