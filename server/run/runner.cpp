#include "server/run/runner.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "common/net/key_file.hpp"
#include "common/os/log.hpp"
#include "common/os/process.hpp"
#include "common/text.hpp"
#include "server/run/address_notes.hpp"

namespace skittish {
namespace {

constexpr double look_every_s = 0.05;
/// A world that is running flat out reads its socket this often, for viewers.
constexpr double poll_every_s = 0.002;
/// A paced world that falls farther behind than this does not hurry to catch up.
constexpr double most_behind_s = 0.25;
/// However short the wait for brains to join, one that has joined gets this long to answer.
constexpr double least_patience_s = 5;
/// Waits are counted in slices, so that time spent suspended (Ctrl-Z) is not held against anyone.
constexpr double slice_s = 0.5;

}  // namespace

Runner::Runner(World& world, RunOptions options, Notes notes, Resumption* resumption)
    : world_(&world),
      options_(std::move(options)),
      key_file_(net::chosen_key_file(options_.key_file)),
      key_(net::Key::read(key_file_)),
      channel_(net::resolve(options_.listen), key_, options_.launch_salt),
      server_(world,
              {net::unpredictable_number(), options_.daemons, options_.real_time,
               !options_.refuse_control},
              [this](const net::Endpoint& to, ByteView datagram) { channel_.send(to, datagram); }),
      first_tick_(world.tick()) {
    note_address(notes);
    if (resumption != nullptr) {
        run_recorder_.emplace(world, resumption->carry_on(),
                              resumption->recording().head().record_rate_hz, notes);
    } else if (!options_.recording.empty()) {
        run_recorder_.emplace(world, options_.recording, options_.record_rate_hz,
                              options_.overwrite, notes);
    }
    server_.assignments().reserve(options_.outside);
    record(server_.assignments().take_inputs());
    if (run_recorder_) run_recorder_->commit();
    server_.viewer_sessions().pace.speed = options_.speed.value_or(options_.real_time ? 1 : 0);
    log::info("listening on " + net::to_string(address()));
    // Debian's /etc/hosts gives a host's own name this address.
    if (net::to_string(address()).starts_with("127.0.1.1:") && !options_.listen.starts_with("127."))
        log::warn("warning: other hosts cannot reach that address; try --listen 0.0.0.0:PORT");
}

void Runner::note_address(Notes& notes) const {
    // The address and key of a launch end with it.
    if (options_.recording.empty() || !options_.launch_salt.empty()) return;
    const bool own = options_.key_file.empty();
    AddressNotes{net::to_string(address()),
                 own ? "" : std::filesystem::absolute(key_file_).string()}
        .add_to(notes, options_.recording, own ? key_ : net::Key::read(net::own_key_file()));
}

RunResult Runner::run(const std::function<bool()>& carry_on) {
    carry_on_ = carry_on;
    const Model& scenario = world_->model();
    const double warm_until = first_tick_ + std::round(options_.warm_up_s * scenario.tick_rate_hz);
    const auto ticks_per_sample = static_cast<Tick>(std::max(scenario.tick_rate_hz / 2, 1.0));
    if (!world_->over()) wait_to_start();

    started_s_ = next_tick_s_ = wall_time_s();
    next_progress_s_ = started_s_ + 2;
    double timed_from_s = started_s_;
    std::uint64_t animal_steps = 0;
    while (!stopping_ && !world_->over()) {
        if (world_->tick() == warm_until) {
            timed_from_s = wall_time_s();
            animal_steps = 0;
            world_->timer().restart();
        }
        obey_viewers();
        tick();
        animal_steps += world_->census().living_count();
        if ((world_->tick() - 1) % ticks_per_sample == 0) species_counts_.sample(*world_);
    }
    const double ended_s = wall_time_s();

    const bool complete = !in_mid_tick_ && world_->over();
    record(server_.assignments().take_inputs());
    if (run_recorder_) run_recorder_->close(in_mid_tick_);
    if (complete) server_.say_goodbye();
    return {complete,
            in_mid_tick_ ? std::nullopt : std::optional(world_->hash()),
            first_tick_,
            ended_s - started_s_,
            animal_steps == 0 ? 0 : static_cast<double>(animal_steps) / (ended_s - timed_from_s),
            server_.exchange().traffic(),
            server_.dropped(),
            species_counts_.report(*world_)};
}

void Runner::obey_viewers() {
    ViewerSessions& viewer_sessions = server_.viewer_sessions();
    while (true) {
        viewer_sessions.carry_out_commands([this](const Input& input) { obey(input); });
        if (!viewer_sessions.pace.paused || stopping_) return;
        if (steps_owed_ > 0) {
            --steps_owed_;
            return;
        }
        if (run_recorder_) run_recorder_->commit();
        serve_until(wall_time_s() + 1, [&] { return viewer_sessions.has_commands(); });
        next_tick_s_ = wall_time_s();
    }
}

void Runner::obey(const Input& input) {
    ViewerSessions::Pace& pace = server_.viewer_sessions().pace;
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
    think();
    if (in_mid_tick_) return;
    world_->act();

    const double now_s = wall_time_s();
    if (run_recorder_) world_->timer().time("recording", [&] { run_recorder_->follow(now_s); });
    // A brain that joined now would change a world whose run is over.
    if (world_->over()) return;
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
    BrainAssignments& assignments = server_.assignments();
    const auto ready = [&] {
        return assignments.complete() &&
               (!options_.wait_for_viewer || server_.viewer_sessions().ever_watched());
    };
    const double quietly_s = std::min(options_.wait_s, 3.0);
    if (serve_for(quietly_s, ready) || stopping_) return;
    const auto brainless = [&] { return with_commas(assignments.unassigned().size()); };
    if (!assignments.complete())
        log::info(fmt::format("waiting for brains for {} of the animals", brainless()));
    if (serve_for(options_.wait_s - quietly_s, ready) || stopping_) return;
    if (assignments.complete()) fail(fmt::format("no viewer joined within {} s", options_.wait_s));
    fail(fmt::format("no brain joined for {} of the animals within {} s; {}", brainless(),
                     options_.wait_s, advice_on_joining()));
}

std::string Runner::advice_on_joining() {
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

void Runner::think() {
    if (!options_.daemons && !server_.assignments().has_outside()) {
        world_->think();
        return;
    }
    bool answered = false;
    world_->timer().time("daemons", [&] {
        answered = await_intents();
        if (answered) record(server_.finish_thinking());
    });
    // A built-in brain gives the same answer wherever it runs. So a run that is told to stop can
    // think for its daemons, and end on a whole tick. It cannot think for an outside brain.
    in_mid_tick_ = !answered && server_.assignments().has_outside();
    if (in_mid_tick_) return;
    if (!answered) record(server_.assignments().take_inputs());
    if (!answered || !options_.daemons) world_->think();
}

/// False if the run was told to stop first.
bool Runner::await_intents() {
    Exchange& exchange = server_.exchange();
    const auto answered = [&] { return exchange.complete(); };
    const double now_s = wall_time_s();
    server_.begin_thinking(now_s);
    if (options_.real_time) {
        // Even a world that is running late gives its brains half a tick.
        serve_until(std::max(next_tick_s_ + tick_period_s(), now_s + tick_period_s() / 2),
                    answered);
        return true;
    }
    const double patience_s = std::max(options_.wait_s, least_patience_s);
    for (int slices = 1, counted = 0; !serve_until(wall_time_s() + slice_s, answered); ++slices) {
        if (stopping_) return server_.assignments().has_outside() && linger(answered);
        if (run_recorder_) run_recorder_->commit();
        const auto [animal, link] = exchange.awaited();
        const std::string brain =
            link != nullptr ? "its brain at " + net::to_string(link->peer.address) : "any brain";
        const bool unhurried = link != nullptr && link->unhurried();
        counted = unhurried ? 0 : counted + 1;
        if (counted * slice_s >= patience_s) {
            const std::string why = link == nullptr ? advice_on_joining() : link->complaint;
            fail(fmt::format("at tick {}, animal {} has had no word for {} s from {}{}{}",
                             world_->tick(), animal, patience_s, brain, why.empty() ? "" : "; ",
                             why));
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
bool Runner::linger(const std::function<bool()>& answered) {
    for (const double until_s = wall_time_s() + slice_s; !answered(); receive_some()) {
        const double now_s = wall_time_s();
        if (now_s >= until_s) return false;
        channel_.wait(server_.advance(now_s) - now_s);
    }
    return true;
}

void Runner::fail(const std::string& message) {
    record(server_.assignments().take_inputs());
    if (run_recorder_) run_recorder_->commit();
    throw std::runtime_error(message);
}

void Runner::record(const std::vector<Input>& inputs) {
    if (!run_recorder_) return;
    for (const Input& input : inputs) run_recorder_->add(input);
}

double Runner::tick_period_s() const {
    return 1 / (world_->model().tick_rate_hz * server_.viewer_sessions().pace.speed);
}

void Runner::pace() {
    if (server_.viewer_sessions().pace.speed == 0) return;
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
        if (received->authentic) {
            server_.receive(received->bytes, received->from, wall_time_s());
        } else if (!received->asks_for_salt) {
            server_.drop(Drop::key, received->from);
        }
        if (!server_.failure().empty()) fail(server_.failure());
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
    const Model& scenario = world_->model();
    const double share = static_cast<double>(world_->tick()) / scenario.ticks;
    const double tick_s = (now_s - started_s_) / (world_->tick() - first_tick_);
    log::progress(fmt::format("{:.0f}%: {:.0f} of {:.0f} s simulated, about {:.0f} s to go",
                              std::floor(100 * share), world_->time_s(),
                              scenario.ticks / scenario.tick_rate_hz,
                              tick_s * (scenario.ticks - world_->tick())));
}

}  // namespace skittish
