#include "world/net/server.hpp"

#include <fmt/core.h>

#include "brain/format.hpp"
#include "common/limits.hpp"
#include "common/log.hpp"
#include "common/text.hpp"

namespace skittish {
namespace {

using net::Kind;
using Reason = net::Refusal::Reason;

constexpr double round_s = 0.05;
/// After this much silence, a daemon's animals go to one that is standing by.
constexpr double takeover_s = 3;
/// After this much, a client that holds nothing is forgotten. It joins again if it is still there.
constexpr double forget_s = 10;
constexpr std::size_t most_daemons = 4 * std::size_t{limits::brain_processes};

}  // namespace

Server::Server(World& world, const Options& options, const SendTo& send)
    : world_(&world),
      options_(options),
      send_(send),
      roster_(world),
      exchange_(world, roster_, send, options.real_time),
      audience_(world, options.controllable),
      brains_revision_(world.minds().revision()) {}

net::Send Server::sender(const Peer& peer) const {
    return [this, address = peer.address](ByteView datagram) { send_(address, datagram); };
}

void Server::receive(ByteView datagram, const net::Endpoint& from, double now_s) {
    try {
        const std::optional<net::Message> message = net::parse(datagram);
        if (!message || !dispatch(*message, from, now_s)) ++dropped_;
    } catch (const Malformed&) {
        ++dropped_;
    }
}

bool Server::dispatch(const net::Message& message, const net::Endpoint& from, double now_s) {
    const std::size_t size = net::header_bytes + message.body.size();
    if (message.kind == Kind::hello) {
        if (size < net::Hello::padded_bytes) return false;
        if (message.version == net::protocol_version)
            return greet(message.read<net::Hello>(), from, now_s);
        refuse(from, {}, {ByteReader(message.body).get<std::uint64_t>(), Reason::version, {}});
        return false;
    }
    if (message.version != net::protocol_version) return false;
    if (message.header.run == options_.run) {
        DaemonLink* const link = roster_.find(message.header.epoch);
        if (link != nullptr && link->peer.address == from)
            return hear_daemon(*link, message, now_s);
        const auto viewer = audience_.viewers().find(message.header.epoch);
        if (viewer != audience_.viewers().end() && viewer->second.peer.address == from) {
            return hear_viewer(viewer->second, message, now_s);
        }
    }
    // A client of an earlier run, or one that was given up on, is told to join again.
    const bool asks = message.kind == Kind::ping || message.kind == Kind::fetch;
    const Bytes refusal =
        net::datagram(message.header, net::Refusal{0, Reason::unknown_connection, {}});
    if (asks && refusal.size() <= size) send_(from, refusal);
    return asks;
}

void Server::refuse(const net::Endpoint& to, const net::Header& header,
                    const net::Refusal& refusal) {
    Bytes datagram = net::datagram(header, refusal);
    datagram.resize(std::min(datagram.size(), net::Hello::padded_bytes));
    send_(to, datagram);
}

std::string Server::objection_to(const net::Hello& hello) const {
    if (hello.role == net::Role::viewer) return "";
    if (hello.role != net::Role::brain) return "expected a brain or a viewer";
    if (!options_.takes_daemons)
        return "it runs its brains in its own process; start it with `skittish world`";
    if (hello.upload_bytes > limits::brain_bytes)
        return fmt::format("expected a brain of at most {} bytes", limits::brain_bytes);
    if (hello.first_id == no_animal) return "";
    if (hello.first_id >= world_->herd().size()) {
        return fmt::format("there is no animal {}; it has {}, counted from 0", hello.first_id,
                           world_->herd().size());
    }
    const bool scripted = world_->minds().born_with(hello.first_id) == Minds::no_brain;
    return scripted ? fmt::format("animal {} is scripted, and has no brain", hello.first_id) : "";
}

std::shared_ptr<const Bytes> Server::briefing_for(net::Role role) {
    if (role == net::Role::viewer) {
        if (!recipe_) recipe_ = std::make_shared<const Bytes>(encode(world_->scenario().recipe));
        return recipe_;
    }
    if (!brains_)
        brains_ = std::make_shared<const Bytes>(
            brain::encode_briefing(world_->minds().scenario_programs()));
    return brains_;
}

bool Server::greet(const net::Hello& hello, const net::Endpoint& from, double now_s) {
    const auto welcome = [&](const Peer& peer) {
        send_(from, net::datagram(peer.header,
                                  net::Welcome{hello.nonce, 0, world_->scenario().tick_rate_hz,
                                               static_cast<std::uint32_t>(peer.briefing->size())}));
        return true;
    };
    const auto greeted_before = [&](const Peer& peer) {
        return peer.hello.nonce == hello.nonce && peer.address == from;
    };
    for (const auto& [epoch, link] : roster_.links()) {
        if (greeted_before(link.peer)) return welcome(link.peer);
    }
    for (const auto& [epoch, viewer] : audience_.viewers()) {
        if (greeted_before(viewer.peer)) return welcome(viewer.peer);
    }
    const bool is_viewer = hello.role == net::Role::viewer;
    const bool full = is_viewer ? audience_.viewers().size() >= Audience::seats
                                : roster_.links().size() >= most_daemons;
    const std::string objection =
        full ? "it has as many clients as it can take" : objection_to(hello);
    if (!objection.empty()) {
        refuse(from, {}, {hello.nonce, full ? Reason::full : Reason::request, bytes_of(objection)});
        return true;
    }
    const Peer peer{from, {++last_epoch_, options_.run, 0}, hello, briefing_for(hello.role), now_s};
    if (is_viewer) {
        audience_.viewers()[last_epoch_].peer = peer;
    } else {
        roster_.add(peer);
    }
    return welcome(peer);
}

bool Server::hear_daemon(DaemonLink& link, const net::Message& message, double now_s) {
    link.peer.heard_s = now_s;
    switch (message.kind) {
        case Kind::intents:
            if (!exchange_.receive(link, message.read<net::Intents>(), message.header.tick, now_s))
                return false;
            break;
        case Kind::fetch:
            net::serve(message.read<net::Fetch>(), *link.peer.briefing, link.peer.header,
                       sender(link.peer));
            break;
        case Kind::chunk:
            if (link.upload) link.upload->receive(message.read<net::Chunk>());
            take_upload(link, now_s);
            break;
        case Kind::ping:
            if (!std::exchange(link.briefed, true)) roster_.assign();
            if (link.upload) {
                take_upload(link, now_s);
            } else {
                send_(link.peer.address,
                      net::datagram(link.peer.header, net::Status{.animals = link.animals}));
            }
            break;
        case Kind::goodbye:
            roster_.remove(link.peer.header.epoch);
            roster_.assign();
            break;
        default: return false;
    }
    exchange_.send_more(now_s);
    return true;
}

void Server::take_upload(DaemonLink& link, double now_s) {
    if (!link.upload) return;
    link.upload->advance(now_s, link.peer.header, sender(link.peer));
    if (!link.upload->complete()) return;
    try {
        link.own_program = world_->minds().adopt(
            brain::from_xml(text_of(link.upload->bytes()), "the uploaded brain"));
        link.upload.reset();
        roster_.assign();
    } catch (const InputError& error) {
        dismiss(link, Reason::request, error.what());
    }
}

void Server::dismiss(const DaemonLink& link, Reason reason, std::string_view text) {
    refuse(link.peer.address, link.peer.header, {0, reason, bytes_of(text)});
    roster_.remove(link.peer.header.epoch);
}

bool Server::hear_viewer(Audience::Viewer& viewer, const net::Message& message, double now_s) {
    Peer& peer = viewer.peer;
    peer.heard_s = now_s;
    switch (message.kind) {
        case Kind::ping:
            audience_.offer(
                viewer, (message.read<net::Ping>().flags & net::Ping::wants_detail) != 0, now_s);
            break;
        case Kind::command: audience_.take(viewer, message.read<net::Command>()); break;
        case Kind::fetch: {
            const auto fetch = message.read<net::Fetch>();
            if (const Bytes* const blob = Audience::blob(viewer, fetch.blob))
                net::serve(fetch, *blob, peer.header, sender(peer));
            return true;
        }
        case Kind::goodbye: audience_.viewers().erase(message.header.epoch); return true;
        default: return false;
    }
    send_(peer.address, net::datagram({peer.header.epoch, peer.header.run, world_->tick()},
                                      audience_.status_for(viewer)));
    return true;
}

double Server::advance(double now_s) {
    if (now_s >= next_round_s_) {
        next_round_s_ = now_s + round_s;
        drop_silent(now_s);
    }
    exchange_.send_more(now_s);
    return std::min(exchange_.resend(now_s), next_round_s_);
}

void Server::drop_silent(double now_s) {
    std::erase_if(audience_.viewers(),
                  [&](const auto& entry) { return now_s - entry.second.peer.heard_s > forget_s; });
    for (auto next = roster_.links().begin(); next != roster_.links().end();) {
        const DaemonLink& link = (next++)->second;
        const double silence_s = now_s - link.peer.heard_s;
        if (link.animals == 0
                ? silence_s <= forget_s
                : silence_s <= takeover_s || !roster_.has_stand_in(link, now_s - takeover_s / 2)) {
            continue;
        }
        if (link.animals > 0) {
            log::warn(fmt::format("the daemon at {} is silent; another takes over",
                                  net::to_string(link.peer.address)));
        }
        dismiss(link, Reason::unknown_connection, "");
        roster_.assign();
    }
}

void Server::begin_thinking(double now_s) {
    if (brains_revision_ != world_->minds().revision()) {
        brains_revision_ = world_->minds().revision();
        // An event has changed a brain. Daemons join again to be sent it, and are handed their
        // state back.
        brains_.reset();
        for (auto next = roster_.links().begin(); next != roster_.links().end();) {
            const DaemonLink& link = (next++)->second;
            if (link.peer.hello.upload_bytes == 0) dismiss(link, Reason::unknown_connection, "");
        }
    }
    exchange_.begin();
    exchange_.send_more(now_s);
}

std::vector<Input> Server::finish_thinking() {
    std::vector<Input> inputs = roster_.take_inputs();
    if (std::vector<AnimalId> late = exchange_.finish(); !late.empty()) {
        world_->apply(inputs.emplace_back(
            Input{world_->tick(), std::string(Input::late), std::move(late), ""}));
    }
    return inputs;
}

void Server::say_goodbye() {
    // Nothing acknowledges a goodbye, so it is said a few times.
    for (int time = 0; time < 4; ++time) {
        const auto tell = [this](const Peer& peer) {
            send_(peer.address, net::datagram(peer.header, net::Goodbye{}));
        };
        for (const auto& [epoch, link] : roster_.links()) tell(link.peer);
        for (const auto& [epoch, viewer] : audience_.viewers()) tell(viewer.peer);
    }
}

}  // namespace skittish
