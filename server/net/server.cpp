#include "server/net/server.hpp"

#include <fmt/core.h>

#include "brain/files/format.hpp"
#include "common/limits.hpp"
#include "common/os/log.hpp"
#include "common/recording/packed_recipe.hpp"
#include "server/ranks/news.hpp"

namespace skittish {
namespace {

using net::Kind;
using net::Role;
using Reason = net::Refusal::Reason;

constexpr double round_s = 0.05;
constexpr double report_lasts_s = 0.25;
constexpr std::size_t most_daemons = 4 * std::size_t{limits::brain_processes};
constexpr std::size_t most_bytes_uploading = 64 * limits::brain_bytes;
constexpr std::string_view no_room = "it has as many clients as it can take";

}  // namespace

Server::Server(World& world, const Options& options, const SendTo& send)
    : world_(&world),
      options_(options),
      send_(send),
      assignments_(world, options.takes_daemons, options.controllable),
      exchange_(world, assignments_, send, options.real_time),
      viewer_sessions_(world, options.controllable),
      brains_revision_(world.settings().brains_revision()),
      begun_(world.tick() > 0) {}

net::Send Server::sender(Peer& peer) {
    return [this, &peer](ByteView datagram) { tell(peer, datagram); };
}

void Server::receive(ByteView datagram, const net::Endpoint& from, double now_s) {
    try {
        const std::optional<net::Message> message = net::parse(datagram);
        if (const DropReason reason = message ? dispatch(*message, from, now_s) : Drop::format)
            drop(*reason, from);
    } catch (const Malformed&) {
        drop(Drop::format, from);
    }
}

void Server::drop(Drop reason, const net::Endpoint& from) {
    if (++dropped_.at(index(reason)) > 1 || (reason != Drop::key && reason != Drop::version))
        return;
    log::warn(
        fmt::format("dropped a datagram from {} for its {}; `skittish status` counts any more",
                    net::to_string(from), reason == Drop::key ? "key" : "protocol version"));
}

Peer* Server::find_peer(std::uint32_t epoch) {
    if (DaemonLink* const link = assignments_.find(epoch)) return &link->peer;
    const auto viewer = viewer_sessions_.viewers().find(epoch);
    return viewer != viewer_sessions_.viewers().end() ? &viewer->second.peer : pending_.find(epoch);
}

DropReason Server::dispatch(const net::Message& message, const net::Endpoint& from, double now_s) {
    if (message.version != net::protocol_version) {
        if (const auto answer = net::rebuff(message, Reason::version)) send_(from, *answer);
        return Drop::version;
    }
    if (message.kind == Kind::hello) {
        if (message.size() < net::Hello::padded_bytes) return Drop::format;
        return greet(message.read<net::Hello>(), from, now_s);
    }
    const std::uint32_t epoch = message.header.epoch;
    Peer* const peer = message.header.run == options_.run ? find_peer(epoch) : nullptr;
    if (peer == nullptr) {
        // A client of an earlier run, or one that was given up on, is told to join again.
        if (const auto answer = net::rebuff(message, Reason::unknown_connection))
            send_(from, *answer);
        return Drop::connection;
    }
    // No refusal is sent, because a stranger could forward it to the connection's real owner.
    if (peer->address != from) return Drop::connection;
    if (net::Serials::numbers(message.kind)) {
        if (!peer->serials.take(message.header.tick)) return Drop::stale;
        peer->heard_s = now_s;
    } else if (message.kind != Kind::intents) {
        return Drop::impossible;
    }

    if (DaemonLink* const link = assignments_.find(epoch))
        return hear_daemon(*link, message, now_s);
    if (pending_.find(epoch) != nullptr) {
        pending_.spend(peer->hello);
        if (peer->hello.role == Role::monitor) return hear_monitor(*peer, message);
        if (!admit(*peer, now_s)) return taken;
        if (DaemonLink* const link = assignments_.find(epoch))
            return hear_daemon(*link, message, now_s);
    }
    return hear_viewer(viewer_sessions_.viewers().at(epoch), message, now_s);
}

void Server::refuse(const net::Endpoint& to, const net::Header& header,
                    const net::Refusal& refusal) {
    Bytes datagram = net::datagram(header, refusal);
    const bool stranger = header.epoch == 0;
    datagram.resize(
        std::min(datagram.size(), stranger ? net::Hello::padded_bytes : net::datagram_bytes));
    send_(to, datagram);
}

std::string Server::reason_to_refuse(const net::Hello& hello) const {
    if (hello.role == Role::brain && hello.model != model_version) {
        // Skittish 0.1.0 left this field as padding.
        return fmt::format(
            "it has version {} of the model, and this daemon would think with {}; run the same "
            "Skittish for both",
            model_version,
            hello.model == 0 ? "an earlier one" : fmt::format("version {}", hello.model));
    }
    if ((hello.features & net::Hello::numbered) == 0)
        return "expected a client that gives its datagrams serials (feature 1)";
    if (hello.role == Role::viewer || hello.role == Role::monitor) return "";
    if (hello.upload_bytes > limits::brain_bytes)
        return fmt::format("expected a brain of at most {} bytes", limits::brain_bytes);
    if (hello.role == Role::outside) return hello.upload_bytes > 0 ? "" : "expected a declaration";
    if (hello.role != Role::brain) return "it knows no such role";
    if (!options_.takes_daemons)
        return "it runs its brains in its own process; start it with `skittish world`";
    if (world_->bands().divided() && (hello.first_id != no_animal || hello.upload_bytes > 0))
        return "it is split over ranks, which trade animals, so it takes no daemon with --id or "
               "--config";
    if (hello.first_id == no_animal) return "";
    if (hello.first_id >= world_->id_count()) {
        return fmt::format("there is no animal {}; it has {}, counted from 0", hello.first_id,
                           world_->id_count());
    }
    if (world_->is_outside(hello.first_id))
        return fmt::format("animal {} is kept for an outside brain", hello.first_id);
    const bool scripted = world_->state().scripted.paths.contains(hello.first_id);
    return scripted ? fmt::format("animal {} is scripted, and has no brain", hello.first_id) : "";
}

bool Server::has_room_for(const net::Hello& hello) {
    if (hello.role == Role::monitor) return true;
    if (hello.role == Role::viewer)
        return viewer_sessions_.viewers().size() < ViewerSessions::seats;
    std::size_t uploading = 0;
    for (const auto& [epoch, link] : assignments_.links())
        uploading += link.upload ? link.peer.hello.upload_bytes : 0;
    return assignments_.links().size() < most_daemons &&
           (hello.upload_bytes == 0 || uploading < most_bytes_uploading);
}

std::shared_ptr<const Bytes> Server::briefing_for(Role role, double now_s) {
    std::shared_ptr<const Bytes>& briefing = briefings_[role];
    if (briefing && (role != Role::monitor || now_s < reported_s_ + report_lasts_s))
        return briefing;
    if (role == Role::monitor) reported_s_ = now_s;
    briefing = std::make_shared<const Bytes>([&] {
        switch (role) {
            case Role::viewer: return encode(world_->model().recipe);
            case Role::outside: return OutsideBrain::briefing(*world_);
            case Role::monitor: return encode_report(pooled(*world_, report(now_s)));
            default: return brain::encode_briefing(world_->settings().scenario_brains());
        }
    }());
    return briefing;
}

DropReason Server::greet(const net::Hello& hello, const net::Endpoint& from, double now_s) {
    if (pending_.is_spent(hello)) return Drop::stale;
    const Peer* peer = pending_.find(hello, from);
    if (peer == nullptr) {
        if (const std::string why_not = reason_to_refuse(hello); !why_not.empty()) {
            refuse(from, {}, {hello.nonce, Reason::request, bytes_of(why_not)});
            return taken;
        }
        if (!has_room_for(hello)) {
            refuse(from, {}, {hello.nonce, Reason::full, bytes_of(no_room)});
            return taken;
        }
        ++last_epoch_;
        while (last_epoch_ == 0 || last_epoch_ == IdTable::none ||
               find_peer(last_epoch_) != nullptr)
            ++last_epoch_;
        peer = &pending_.add(
            {from, {last_epoch_, options_.run, 0}, hello, briefing_for(hello.role, now_s), now_s});
    }
    send_(from, net::datagram(peer->header,
                              net::Welcome{hello.nonce,
                                           hello.features &
                                               (net::Hello::numbered | net::Hello::model_checked |
                                                net::Hello::quick_tags),
                                           world_->model().tick_rate_hz,
                                           static_cast<std::uint32_t>(peer->briefing->size())}));
    return taken;
}

/// Makes a pending client a full one. Returns false if it had to be refused after all.
bool Server::admit(Peer& peer, double now_s) {
    const Peer client = std::move(peer);  // `peer` is about to be removed
    pending_.remove(client.header.epoch);
    if (!has_room_for(client.hello)) {
        refuse(client.address, client.header, {0, Reason::full, bytes_of(no_room)});
        return false;
    }
    // An event may have changed a brain since it was welcomed.
    if (client.briefing != briefing_for(client.hello.role, now_s)) {
        refuse(client.address, client.header, {0, Reason::unknown_connection, {}});
        return false;
    }
    if (client.hello.role == Role::viewer) {
        viewer_sessions_.viewers()[client.header.epoch].peer = client;
    } else {
        assignments_.add(client).joined_s = now_s;
    }
    return true;
}

DropReason Server::hear_monitor(Peer& peer, const net::Message& message) {
    if (message.kind == Kind::fetch)
        net::serve(message.read<net::Fetch>(), *peer.briefing, peer.header, sender(peer));
    if (message.kind == Kind::goodbye) pending_.remove(message.header.epoch);
    return taken;
}

DropReason Server::hear_viewer(ViewerSessions::Viewer& viewer, const net::Message& message,
                               double now_s) {
    Peer& peer = viewer.peer;
    switch (message.kind) {
        case Kind::ping:
            if (!viewer_sessions_.offer(viewer, message.read<net::Ping>(), now_s))
                return Drop::impossible;
            break;
        case Kind::command: viewer_sessions_.take(viewer, message.read<net::Command>()); break;
        case Kind::fetch: {
            const auto fetch = message.read<net::Fetch>();
            if (const Bytes* const blob = ViewerSessions::blob(viewer, fetch.blob))
                net::serve(fetch, *blob, peer.header, sender(peer));
            return taken;
        }
        case Kind::goodbye: viewer_sessions_.viewers().erase(message.header.epoch); return taken;
        default: return Drop::impossible;
    }
    tell(peer, net::datagram(peer.header, viewer_sessions_.status_for(viewer)));
    return taken;
}

double Server::advance(double now_s) {
    if (now_s >= next_round_s_) {
        keep_time(now_s);
        pending_.forget_silent(now_s - Peer::forgotten_s);
        std::erase_if(viewer_sessions_.viewers(), [&](const auto& entry) {
            const Peer& peer = entry.second.peer;
            return now_s - peer.heard_s > Peer::forgotten_s || peer.serials.worn_out();
        });
        replace_silent(now_s);
    }
    exchange_.send_more(now_s);
    return std::min(exchange_.resend(now_s), next_round_s_);
}

void Server::keep_time(double now_s) {
    const std::pair now(now_s, world_->tick());
    if (next_round_s_ == 0) milestones_.fill(now);
    if (now_s - milestones_[1].first >= 1) milestones_ = {milestones_[1], now};
    // The world was suspended, or held up by its disk.
    if (now_s - next_round_s_ > 1) attentive_since_s_ = now_s;
    next_round_s_ = now_s + round_s;
}

Report Server::report(double now_s) {
    const auto [then_s, then] = milestones_[0];
    Report report{.scenario = world_->model().name,
                  .tick = world_->tick(),
                  .ticks = world_->model().ticks,
                  .ticks_per_s = next_round_s_ > 0 && now_s > then_s
                                     ? (world_->tick() - then) / (now_s - then_s)
                                     : 0,
                  .living = static_cast<std::uint32_t>(world_->census().living_count()),
                  .unassigned = static_cast<std::uint32_t>(
                      assignments_.complete() ? 0 : assignments_.unassigned().size()),
                  .viewers = static_cast<std::uint32_t>(viewer_sessions_.viewers().size()),
                  .traffic = exchange_.traffic()};
    const bool held_up =
        !options_.real_time &&
        (report.unassigned > 0 || (report.ticks_per_s == 0 && !exchange_.complete()));
    // Brains that are inline tick without the server.
    const bool started = begun_ || report.tick > 0;
    report.state = !started || held_up ? "waiting" : "running";
    if (viewer_sessions_.pace.paused) report.state = "paused";
    for (std::size_t reason = 0; reason < dropped_.size(); ++reason)
        report.dropped.emplace_back(drop_names.at(reason), dropped_.at(reason));
    for (const auto& [epoch, link] : assignments_.links()) {
        std::vector<AnimalId> ids;
        for (const Batch& batch : link.batches)
            ids.insert(ids.end(), batch.ids.begin(), batch.ids.end());
        report.daemons.push_back({net::to_string(link.peer.address), link.peer.hello.role,
                                  link.peer.hello.process, link.animals, ranges_of(std::move(ids)),
                                  link.round_trip.mean_s.value_or(0),
                                  std::max(now_s - link.peer.heard_s, 0.0), link.traffic});
    }
    return report;
}

void Server::say_goodbye() {
    // Nothing acknowledges a goodbye, so it is said several times.
    for (int time = 0; time < 10; ++time) {
        for (auto& [epoch, link] : assignments_.links())
            tell(link.peer, net::datagram(link.peer.header, net::Goodbye{}));
        for (auto& [epoch, viewer] : viewer_sessions_.viewers())
            tell(viewer.peer, net::datagram(viewer.peer.header, net::Goodbye{}));
    }
}

}  // namespace skittish
