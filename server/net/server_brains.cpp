// How a server looks after its daemons and outside brains, and replaces those that fail.
#include <fmt/core.h>

#include <ranges>

#include "brain/files/format.hpp"
#include "common/os/log.hpp"
#include "common/text.hpp"
#include "server/net/server.hpp"

namespace skittish {
namespace {

/// After this much silence, a daemon's animals go to others.
constexpr double takeover_s = 3;

/// Safe to print, with its lines kept.
std::string printable_lines(std::string_view text) {
    std::string lines;
    for (const auto line : std::views::split(text, '\n'))
        lines += excerpt({line.begin(), line.end()}, net::datagram_bytes) + '\n';
    return std::string(trimmed(lines));
}

}  // namespace

DropReason Server::hear_daemon(DaemonLink& link, const net::Message& message, double now_s) {
    Peer& peer = link.peer;
    switch (message.kind) {
        case net::Kind::intents:
            if (const DropReason reason = exchange_.receive(link, message.read<net::Intents>(),
                                                            message.header.tick, now_s))
                return reason;
            break;
        case net::Kind::fetch:
            net::serve(message.read<net::Fetch>(), *peer.briefing, peer.header, sender(peer));
            break;
        case net::Kind::chunk:
            if (link.upload) link.upload->receive(message.read<net::Chunk>());
            take_upload(link, now_s);
            break;
        case net::Kind::ping:
            if (!std::exchange(link.briefed, true)) assignments_.assign();
            if (link.upload) {
                take_upload(link, now_s);
            } else {
                tell(peer, net::datagram(peer.header, net::Status{.animals = link.animals}));
            }
            break;
        case net::Kind::goodbye:
            assignments_.remove(peer.header.epoch);
            hand_on(now_s);
            break;
        case net::Kind::failure:
            if (!link.outside) return Drop::impossible;
            take_failure(link, message.read<net::Failure>());
            break;
        default: return Drop::impossible;
    }
    exchange_.send_more(now_s);
    return taken;
}

void Server::take_upload(DaemonLink& link, double now_s) {
    if (!link.upload) return;
    link.upload->advance(now_s, link.peer.header, sender(link.peer));
    if (!link.upload->complete()) return;
    try {
        if (link.peer.hello.role == net::Role::outside) {
            take_declaration(link, link.upload->bytes());
        } else {
            take_brain(link, link.upload->bytes());
        }
        link.upload.reset();
        assignments_.assign();
    } catch (const InputError& error) {
        dismiss(link, net::Refusal::Reason::request, error.what());
    }
}

void Server::take_brain(DaemonLink& link, ByteView xml) {
    const brain::Program program =
        brain::from_xml(text_of(xml), "the uploaded brain", sense_names());
    // A run that is resumed with --no-control still needs the brains that it was given before.
    if (!options_.controllable && !assignments_.has_uploaded(program))
        throw InputError("it was started with --no-control, so its brains cannot be changed");
    world_->settings().require_room_for(program);
    link.own_program = program;
}

void Server::take_declaration(DaemonLink& link, ByteView declaration) {
    OutsideBrain brain(*world_, declaration);
    const std::vector<AnimalId> kept = world_->handed_outside();
    for (const AnimalId id : brain.animals()) {
        if (std::ranges::binary_search(kept, id)) continue;
        if (!options_.controllable) {
            throw InputError(fmt::format(
                "it was started with --no-control, and --outside did not keep animal {}", id));
        }
        if (options_.takes_daemons) continue;
        throw InputError(fmt::format(
            "it runs the brain of animal {} in its own process; start it with --outside", id));
    }
    assignments_.reserve(brain.animals());
    link.outside = std::move(brain);
}

void Server::take_failure(DaemonLink& link, const net::Failure& failure) {
    if (link.animals > 0 && failure_.empty()) {
        failure_ = fmt::format(
            "at tick {}, the outside brain at {} failed{}: {}",
            std::min(failure.tick, world_->tick()), net::to_string(link.peer.address),
            assignments_.runs(link, failure.animal) ? fmt::format(" on animal {}", failure.animal)
                                                    : "",
            printable_lines(text_of(failure.text)));
    }
    tell(link.peer, net::datagram(link.peer.header, net::Goodbye{}));
    assignments_.remove(link.peer.header.epoch);
}

void Server::dismiss(const DaemonLink& link, net::Refusal::Reason reason, std::string_view text) {
    refuse(link.peer.address, link.peer.header, {0, reason, bytes_of(text)});
    assignments_.remove(link.peer.header.epoch);
}

void Server::forget_process(std::uint32_t process) {
    for (auto next = assignments_.links().begin(); next != assignments_.links().end();) {
        const DaemonLink& link = (next++)->second;
        if (link.peer.hello.process == process && link.peer.hello.upload_bytes == 0)
            dismiss(link, net::Refusal::Reason::unknown_connection, "");
    }
    assignments_.assign();
}

void Server::hand_on(double now_s) {
    assignments_.assign();
    if (begun_) assignments_.foster(now_s - takeover_s / 2);
}

void Server::replace_silent(double now_s) {
    const double lively_since_s = now_s - takeover_s / 2;
    for (auto next = assignments_.links().begin(); next != assignments_.links().end();) {
        const DaemonLink& link = (next++)->second;
        const double silence_s = now_s - std::max(link.silent_since_s(), attentive_since_s_);
        const bool lost = link.animals > 0 && silence_s > takeover_s &&
                          (assignments_.has_stand_in(link, lively_since_s) ||
                           (begun_ && link.is_plain() && assignments_.has_foster(lively_since_s)));
        const bool idle = link.animals == 0 && silence_s > Peer::forgotten_s;
        if (!lost && !idle && !link.peer.serials.worn_out()) continue;
        if (lost) {
            log::warn(fmt::format("the {} at {} is silent; others take over its animals",
                                  link.outside ? "outside brain" : "daemon",
                                  net::to_string(link.peer.address)));
        }
        dismiss(link, net::Refusal::Reason::unknown_connection, "");
        if (!idle) hand_on(now_s);
    }
    // Daemons that were dismissed, or that served this world before it was restarted, get a while
    // to join again.
    if (assignments_.complete()) {
        short_handed_since_s_.reset();
    } else if (!short_handed_since_s_) {
        short_handed_since_s_ = now_s;
    } else if (begun_ && now_s - *short_handed_since_s_ > takeover_s) {
        assignments_.foster(lively_since_s);
    }
}

void Server::begin_thinking(double now_s) {
    begun_ = true;
    if (brains_revision_ != world_->settings().brains_revision()) {
        brains_revision_ = world_->settings().brains_revision();
        // An event has changed a brain. Daemons join again to be sent it, and are handed their
        // state back.
        briefings_.erase(net::Role::brain);
        for (auto next = assignments_.links().begin(); next != assignments_.links().end();) {
            const DaemonLink& link = (next++)->second;
            if (link.peer.hello.upload_bytes == 0)
                dismiss(link, net::Refusal::Reason::unknown_connection, "");
        }
    }
    exchange_.begin();
    exchange_.send_more(now_s);
}

std::vector<Input> Server::finish_thinking() {
    std::vector<Input> inputs = assignments_.take_inputs();
    for (Input& input : exchange_.finish()) world_->apply(inputs.emplace_back(std::move(input)));
    return inputs;
}

}  // namespace skittish
