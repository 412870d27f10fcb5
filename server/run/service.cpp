#include "server/run/service.hpp"

#include <fmt/core.h>

#include "common/os/log.hpp"
#include "common/os/process.hpp"
#include "common/text.hpp"

namespace skittish {
namespace {

constexpr double look_every_s = 0.05;
/// However short the wait for brains to join, one that has joined gets this long to answer.
constexpr double least_patience_s = 5;
/// Waits are counted in slices, so that time spent suspended (Ctrl-Z) is not held against anyone.
constexpr double slice_s = 0.5;

}  // namespace

Service::Service(World& world, const RunOptions& options, const net::Key& key)
    : world_(&world),
      options_(&options),
      channel_(net::resolve(options.listen), key, options.launch_salt),
      server_(world,
              {net::unpredictable_number(), options.daemons, options.real_time,
               !options.refuse_control},
              [this](const net::Endpoint& to, ByteView datagram) { channel_.send(to, datagram); }),
      first_tick_(world.tick()) {
    channel_.use_trains();
}

void Service::wait_to_start() {
    BrainAssignments& assignments = server_.assignments();
    const auto ready = [&] {
        return assignments.complete() &&
               (!options_->wait_for_viewer || server_.viewer_sessions().ever_watched());
    };
    const double quietly_s = std::min(options_->wait_s, 3.0);
    if (serve_for(quietly_s, ready) || stopping_) return;
    const auto brainless = [&] { return with_commas(assignments.unassigned().size()); };
    if (!assignments.complete())
        log::info(fmt::format("waiting for brains for {} of the animals", brainless()));
    if (serve_for(options_->wait_s - quietly_s, ready) || stopping_) return;
    if (assignments.complete())
        throw BrainFailure(fmt::format("no viewer joined within {} s", options_->wait_s));
    throw BrainFailure(fmt::format("no brain joined for {} of the animals within {} s; {}",
                                   brainless(), options_->wait_s, advice_on_joining()));
}

std::string Service::advice_on_joining() {
    const AnimalId id = server_.assignments().unassigned().front();

    const std::string world = net::to_string(net::reached_locally(address()));
    if (world_->is_outside(id))
        return fmt::format("animal {} needs an outside brain, to join at {}", id, world);
    if (world_->brain_of(id) != world_->born_with(id)) {
        return fmt::format(
            "animal {} had an uploaded brain: start a daemon with the same --config, or resume "
            "with "
            "--brains inline",
            id);
    }
    return fmt::format("start some with: skittish brain --world {} --animals all{}", world,
                       first_tick_ > 0 ? ", or resume with --brains inline" : "");
}

std::optional<std::vector<Input>> Service::think(double deadline_s) {
    if (!has_brains()) {
        world_->think();
        return std::vector<Input>();
    }
    const bool answered = await_intents(deadline_s);
    // A built-in brain gives the same answer wherever it runs. So a run that is told to stop can
    // think for its daemons, and end on a whole tick. It cannot think for an outside brain.
    if (!answered && server_.assignments().has_outside()) return std::nullopt;
    std::vector<Input> inputs =
        answered ? server_.finish_thinking() : server_.assignments().take_inputs();
    if (!answered || !options_->daemons) world_->think();
    return inputs;
}

/// False if the run was told to stop first.
bool Service::await_intents(double deadline_s) {
    Exchange& exchange = server_.exchange();
    const auto answered = [&] { return exchange.complete(); };
    server_.begin_thinking(wall_time_s());
    if (options_->real_time) {
        serve_until(deadline_s, answered);
        return true;
    }
    const double patience_s = std::max(options_->wait_s, least_patience_s);
    for (int slices = 1, counted = 0; !serve_until(wall_time_s() + slice_s, answered); ++slices) {
        if (stopping_) return server_.assignments().has_outside() && linger(answered);
        when_waiting();
        const auto [animal, link] = exchange.awaited();
        const std::string brain =
            link != nullptr ? "its brain at " + net::to_string(link->peer.address) : "any brain";
        const bool unhurried = link != nullptr && link->unhurried();
        counted = unhurried ? 0 : counted + 1;
        if (counted * slice_s >= patience_s) {
            const std::string why = link == nullptr ? advice_on_joining() : link->complaint;
            throw BrainFailure(fmt::format(
                "at tick {}, animal {} has had no word for {} s from {}{}{}", world_->tick(),
                animal, patience_s, brain, why.empty() ? "" : "; ", why));
        }
        if (slices * slice_s == least_patience_s) {
            log::info(fmt::format(
                "at tick {}, animal {} is waiting for {}, {}", world_->tick(), animal, brain,
                unhurried ? "without limit" : fmt::format("for up to {} s", patience_s)));
        }
    }
    return true;
}

/// Gives brains a last moment to answer, once the run has been told to stop.
bool Service::linger(const std::function<bool()>& answered) {
    for (const double until_s = wall_time_s() + slice_s; !answered(); receive_some()) {
        const double now_s = wall_time_s();
        if (now_s >= until_s) return false;
        channel_.wait(server_.advance(now_s) - now_s);
    }
    return true;
}

void Service::poll(double now_s) {
    receive_some();
    server_.advance(now_s);
    channel_.flush();
    look_up(now_s);
}

void Service::say_goodbye() {
    server_.say_goodbye();
    channel_.flush();
}

bool Service::serve_until(double deadline_s, const std::function<bool()>& done) {
    while (!done()) {
        receive_some();
        if (done()) break;
        const double now_s = wall_time_s();
        look_up(now_s);
        if (stopping_ || now_s >= deadline_s) return false;
        channel_.wait(std::min({server_.advance(now_s), deadline_s, next_look_s_}) - now_s);
    }
    return true;
}

bool Service::serve_for(double seconds, const std::function<bool()>& done) {
    for (int slice = 0; slice * slice_s < seconds && !stopping_; ++slice) {
        if (serve_until(wall_time_s() + std::min(slice_s, seconds - slice * slice_s), done))
            return true;
    }
    return done();
}

void Service::receive_some() {
    // Bounded, so that no flood of datagrams can keep the world from its other work.
    for (int count = 0; count < 256; ++count) {
        const auto received = channel_.receive();
        if (!received) return;
        if (received->authentic) {
            server_.receive(received->bytes, received->from, wall_time_s());
        } else if (!received->asks_for_salt) {
            server_.drop(Drop::key, received->from);
        }
        if (!server_.failure().empty()) throw BrainFailure(server_.failure());
    }
    channel_.flush();
}

void Service::look_up(double now_s) {
    if (now_s < next_look_s_) return;
    next_look_s_ = now_s + look_every_s;
    stopping_ = stopping_ || !carry_on();
}

}  // namespace skittish
