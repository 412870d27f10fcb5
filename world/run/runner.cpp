#include "world/run/runner.hpp"

#include <fmt/core.h>

#include "common/log.hpp"
#include "common/text.hpp"

namespace skittish {
namespace {

constexpr double look_every_s = 0.05;
/// A world that is running flat out reads its socket this often, for viewers.
constexpr double poll_every_s = 0.002;
/// A paced world that falls farther behind than this does not hurry to catch up.
constexpr double most_behind_s = 0.25;
/// However short the wait for brains to join, one that has joined gets this long to answer.
constexpr double least_patience_s = 5;

}  // namespace

Runner::Runner(World& world, RunOptions options)
    : world_(&world),
      options_(std::move(options)),
      channel_(net::Channel::listen(net::resolve(options_.listen), options_.key_file)),
      server_(world,
              {net::unpredictable_number(), options_.daemons, options_.real_time,
               !options_.refuse_control},
              [this](const net::Endpoint& to, ByteView datagram) { channel_.send(to, datagram); }) {
    if (!options_.recording.empty())
        taping_.emplace(world, options_.recording, options_.record_rate_hz, options_.overwrite);
    server_.audience().pace.speed = options_.speed.value_or(options_.real_time ? 1 : 0);
    log::info("listening on " + net::to_string(address()));
}

RunResult Runner::run(const std::function<bool()>& carry_on) {
    carry_on_ = carry_on;
    const Scenario& scenario = world_->scenario();
    const double warm_until = std::round(options_.warm_up_s * scenario.tick_rate_hz);
    const auto ticks_per_sample = static_cast<Tick>(std::max(scenario.tick_rate_hz / 2, 1.0));
    wait_to_start();

    started_s_ = next_tick_s_ = wall_time_s();
    next_progress_s_ = started_s_ + 2;
    double timed_from_s = started_s_;
    std::uint64_t animal_steps = 0;
    while (!stopping_ && !world_->over()) {
        if (world_->tick() == warm_until) {
            timed_from_s = wall_time_s();
            animal_steps = 0;
            world_->profile().restart();
        }
        obey_viewers();
        tick();
        animal_steps += world_->herd().living.size();
        if ((world_->tick() - 1) % ticks_per_sample == 0) tally_.sample(*world_);
    }
    const double ended_s = wall_time_s();

    const bool complete = world_->over();
    if (complete) server_.say_goodbye();
    if (taping_) taping_->close();
    return {complete,
            world_->hash(),
            ended_s - started_s_,
            animal_steps == 0 ? 0 : static_cast<double>(animal_steps) / (ended_s - timed_from_s),
            server_.exchange().traffic(),
            server_.dropped(),
            tally_.report(*world_)};
}

void Runner::obey_viewers() {
    Audience& audience = server_.audience();
    while (true) {
        audience.carry_out_commands([this](const Input& input) { obey(input); });
        if (!audience.pace.paused || stopping_) return;
        if (steps_owed_ > 0) {
            --steps_owed_;
            return;
        }
        if (taping_) taping_->commit();
        serve_until(wall_time_s() + 1, [&] { return audience.has_commands(); });
        next_tick_s_ = wall_time_s();
    }
}

void Runner::obey(const Input& input) {
    Audience::Pace& pace = server_.audience().pace;
    if (input.kind == Input::speed) {
        const auto speed = parse_number(input.text);
        if (!speed || *speed < 0.001 || *speed > 1e6)
            throw InputError("expected a speed from 0.001 to 1000000");
        pace.speed = *speed;
        next_tick_s_ = wall_time_s();
    } else if (input.is_of_the_clock()) {
        pace.paused = input.kind != Input::play;
        steps_owed_ = input.kind == Input::step ? steps_owed_ + 1 : 0;
    }
    world_->apply(input);
    record({input});
}

void Runner::tick() {
    world_->sense();
    if (options_.daemons) {
        world_->profile().time("daemons", [this] { ask_daemons(); });
    } else {
        world_->think();
    }
    world_->act();
    world_->settle();

    const double now_s = wall_time_s();
    if (taping_) world_->profile().time("recording", [&] { taping_->follow(now_s); });
    if (now_s >= next_poll_s_) {
        next_poll_s_ = now_s + poll_every_s;
        receive_some();
        server_.advance(now_s);
        look_up(now_s);
        show_progress(now_s);
    }
    pace();
}

void Runner::wait_to_start() {
    Roster& roster = server_.roster();
    const auto ready = [&] {
        return (!options_.daemons || roster.complete()) &&
               (!options_.wait_for_viewer || server_.audience().ever_watched());
    };
    const double quietly_s = std::min(options_.wait_s, 3.0);
    if (serve_for(quietly_s, ready) || stopping_) return;
    const auto brainless = [&] { return with_commas(roster.unassigned().size()); };
    if (options_.daemons && !roster.complete())
        log::info(fmt::format("waiting for the brains of {} animals", brainless()));
    if (serve_for(options_.wait_s - quietly_s, ready) || stopping_) return;
    if (!options_.daemons || roster.complete())
        throw std::runtime_error(fmt::format("no viewer joined within {} s", options_.wait_s));
    throw std::runtime_error(
        fmt::format("no brain joined for {} of the animals within {} s; start some with: "
                    "skittish brain --world {} --animals all",
                    brainless(), options_.wait_s, net::to_string(net::reached_locally(address()))));
}

void Runner::ask_daemons() {
    Exchange& exchange = server_.exchange();
    const auto answered = [&] { return exchange.complete(); };
    const double now_s = wall_time_s();
    server_.begin_thinking(now_s);
    if (options_.real_time) {
        // Even a world that is running late gives its brains half a tick.
        serve_until(std::max(next_tick_s_ + tick_period_s(), now_s + tick_period_s() / 2),
                    answered);
    } else if (!serve_for(std::max(options_.wait_s, least_patience_s), answered)) {
        if (!stopping_) {
            if (taping_) taping_->commit();
            const auto [animal, link] = exchange.awaited();
            throw std::runtime_error(
                fmt::format("at tick {}, animal {} has had no word for {} s from {}",
                            world_->tick(), animal, std::max(options_.wait_s, least_patience_s),
                            link != nullptr ? "its brain at " + net::to_string(link->peer.address)
                                            : "any brain"));
        }
        // A brain gives the same answer wherever it runs, so a run that is told to stop can finish
        // the tick itself, and end on a whole one.
        world_->think();
        record(server_.roster().take_inputs());
        return;
    }
    record(server_.finish_thinking());
}

void Runner::record(const std::vector<Input>& inputs) {
    if (!taping_) return;
    for (const Input& input : inputs) taping_->add(input);
}

double Runner::tick_period_s() const {
    return 1 / (world_->scenario().tick_rate_hz * server_.audience().pace.speed);
}

void Runner::pace() {
    if (server_.audience().pace.speed == 0) return;
    next_tick_s_ += tick_period_s();
    next_tick_s_ = std::max(next_tick_s_, wall_time_s() - most_behind_s);
    serve_until(next_tick_s_, [] { return false; });
}

bool Runner::serve_until(double deadline_s, const std::function<bool()>& done) {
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

bool Runner::serve_for(double seconds, const std::function<bool()>& done) {
    // In slices, so that time spent suspended (Ctrl-Z) is not held against anyone.
    constexpr double slice_s = 0.5;
    for (int slice = 0; slice * slice_s < seconds && !stopping_; ++slice) {
        if (serve_until(wall_time_s() + std::min(slice_s, seconds - slice * slice_s), done))
            return true;
    }
    return done();
}

void Runner::receive_some() {
    // Bounded, so that no flood of datagrams can keep the world from its other work.
    for (int count = 0; count < 256; ++count) {
        const auto received = channel_.receive();
        if (!received) return;
        server_.receive(received->bytes, received->from, wall_time_s());
    }
}

void Runner::look_up(double now_s) {
    if (now_s < next_look_s_) return;
    next_look_s_ = now_s + look_every_s;
    stopping_ = stopping_ || !carry_on_();
}

void Runner::show_progress(double now_s) {
    if (now_s < next_progress_s_) return;
    next_progress_s_ = now_s + (log::is_terminal() ? 0.25 : 10);
    const Scenario& scenario = world_->scenario();
    const double share = static_cast<double>(world_->tick()) / scenario.ticks;
    log::progress(fmt::format("{:.0f}%: {:.0f} of {:.0f} s simulated, about {:.0f} s to go",
                              std::floor(100 * share), world_->time_s(),
                              scenario.ticks / scenario.tick_rate_hz,
                              (now_s - started_s_) * (1 - share) / share));
}

}  // namespace skittish
