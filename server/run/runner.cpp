#include "server/run/runner.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "common/net/key_file.hpp"
#include "common/os/log.hpp"
#include "common/os/process.hpp"
#include "common/text.hpp"
#include "server/ranks/whole_world.hpp"
#include "server/run/address_notes.hpp"

namespace skittish {
namespace {

/// A world that is running flat out reads its socket this often, for viewers.
constexpr double poll_every_s = 0.002;
/// A paced world that falls farther behind than this does not hurry to catch up.
constexpr double most_behind_s = 0.25;

}  // namespace

Runner::Runner(World& world, RunOptions options, Notes notes, Resumption* resumption)
    : world_(&world),
      options_(std::move(options)),
      key_file_(net::chosen_key_file(options_.key_file)),
      key_(net::Key::read(key_file_)),
      service_(world, options_, key_),
      first_tick_(world.tick()) {
    note_address(notes);
    if (resumption != nullptr) {
        run_recorder_.emplace(world, resumption->carry_on(),
                              resumption->recording().head().record_rate_hz, notes);
    } else if (!options_.recording.empty()) {
        run_recorder_.emplace(world, options_.recording, options_.record_rate_hz,
                              options_.overwrite, notes);
    }
    service_.when_waiting = [this] { commit(); };
    service_.server().assignments().reserve(options_.outside);
    service_.server().assignments().settle_reservations();
    record(service_.server().assignments().take_inputs());
    commit();
    service_.server().viewer_sessions().pace = {
        .paused = options_.paused, .speed = options_.speed.value_or(options_.real_time ? 1 : 0)};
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
    Server& server = service_.server();
    service_.carry_on = carry_on;
    RunResult result{.first_tick = first_tick_};
    try {
        if (!world_->over()) service_.wait_to_start();
        run_ticks(result);
    } catch (const BrainFailure&) {
        record(server.assignments().take_inputs());
        commit();
        throw;
    }
    result.complete = !in_mid_tick_ && world_->over();
    record(server.assignments().take_inputs());
    result.withdrawn = restart_follows_ && world_->tick() == 0;
    if (result.withdrawn) withdraw_recording();
    if (run_recorder_) run_recorder_->close(in_mid_tick_);
    if (result.complete) service_.say_goodbye();
    if (!in_mid_tick_) result.hash = whole::hash(*world_);
    const std::vector<SpeciesCount> counts = count_species(*world_);
    result.count_lives(*world_, counts);
    result.species = species_counts_.report(*world_, counts);
    result.news = end_ranks(*world_, {server.exchange().traffic(), server.dropped()});
    return result;
}

void Runner::run_ticks(RunResult& result) {
    const double tick_rate_hz = world_->model().tick_rate_hz;
    const double warm_until = first_tick_ + std::round(options_.warm_up_s * tick_rate_hz);
    started_s_ = next_tick_s_ = wall_time_s();
    next_progress_s_ = started_s_ + 2;
    double timed_from_s = started_s_;
    std::uint64_t animal_steps = 0;
    Tick counted_from = 0;
    BandExchange::Traffic sent_before;
    while (!service_.stopping() && !world_->over()) {
        if (world_->tick() == warm_until) {
            timed_from_s = wall_time_s();
            animal_steps = 0;
        }
        obey_viewers();
        // A run that started paused, and was never played, must not replace an older recording.
        if (service_.stopping() && world_->tick() == 0) break;
        const TickNews news = tick();
        if (in_mid_tick_) break;
        animal_steps += news.living;
        if (world_->tick() <= warm_until + 1) {
            counted_from = world_->tick();
            sent_before = news.sent;
        } else {
            const double ticks = world_->tick() - counted_from;
            result.messages_a_tick =
                static_cast<double>(news.sent.messages - sent_before.messages) / ticks;
            result.bytes_a_tick = static_cast<double>(news.sent.bytes - sent_before.bytes) / ticks;
        }
        if (run_recorder_) run_recorder_->follow(wall_time_s(), news.lives);
        species_counts_.follow(*world_);
        // A brain that joined now would change a world whose run is over.
        if (!world_->over()) between_ticks();
    }
    const double ended_s = wall_time_s();
    result.wall_s = ended_s - started_s_;
    if (animal_steps > 0)
        result.animal_steps_per_s = static_cast<double>(animal_steps) / (ended_s - timed_from_s);
}

void Runner::obey_viewers() {
    ViewerSessions& viewer_sessions = service_.server().viewer_sessions();
    while (true) {
        viewer_sessions.carry_out_commands([this](const Input& input) { obey(input); });
        if (!viewer_sessions.pace.paused || service_.stopping()) return;
        if (steps_owed_ > 0) {
            --steps_owed_;
            return;
        }
        commit();
        const double from_s = wall_time_s();
        service_.serve_until(from_s + 1, [&] { return viewer_sessions.has_commands(); });
        next_tick_s_ = wall_time_s();
        paused_s_ += next_tick_s_ - from_s;
    }
}

void Runner::obey(const Input& input) {
    ViewerSessions::Pace& pace = service_.server().viewer_sessions().pace;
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
    whole::apply(*world_, input);
    record({input});
}

TickNews Runner::tick() {
    service_.server().assignments().settle_reservations();
    if (service_.has_brains()) {
        // Even a world that is running late gives its brains half a tick.
        const auto deadline_s = [this] {
            return options_.real_time ? std::max(next_tick_s_ + tick_period_s(),
                                                 wall_time_s() + tick_period_s() / 2)
                                      : 0;
        };
        announce(*world_, order::Think{options_.real_time ? deadline_s() - wall_time_s() : 0});
        world_->sense();
        const std::optional<std::vector<Input>> inputs = service_.think(deadline_s());
        in_mid_tick_ = !inputs;
        if (!inputs) return {};
        record(*inputs);
        announce(*world_, order::Act{});
        world_->act();
    } else {
        announce(*world_, order::Step{});
        world_->step();
    }
    TickNews news =
        pooled(*world_, TickNews{world_->census().living_count(), world_->bands().sent()});
    if (!news.late.empty())
        record({{world_->tick() - 1, std::string(Input::late), std::move(news.late), ""}});
    return news;
}

void Runner::between_ticks() {
    if (const double now_s = wall_time_s(); now_s >= next_poll_s_) {
        next_poll_s_ = now_s + poll_every_s;
        service_.poll(now_s);
        show_progress(now_s);
    }
    pace();
}

void Runner::withdraw_recording() {
    const bool made_the_file = run_recorder_ && !run_recorder_->holds_back();
    run_recorder_.reset();
    if (made_the_file) std::filesystem::remove(options_.recording);
}

void Runner::commit() {
    if (run_recorder_) run_recorder_->commit();
}

void Runner::record(const std::vector<Input>& inputs) {
    if (!run_recorder_) return;
    for (const Input& input : inputs) run_recorder_->add(input);
}

double Runner::tick_period_s() const {
    return 1 / (world_->model().tick_rate_hz * service_.server().viewer_sessions().pace.speed);
}

void Runner::pace() {
    if (service_.server().viewer_sessions().pace.speed == 0) return;
    next_tick_s_ += tick_period_s();
    next_tick_s_ = std::max(next_tick_s_, wall_time_s() - most_behind_s);
    service_.serve_until(next_tick_s_, [] { return false; });
}

void Runner::show_progress(double now_s) {
    if (now_s < next_progress_s_) return;
    next_progress_s_ = now_s + (log::is_terminal() ? 0.25 : 10);
    const Model& scenario = world_->model();
    const double share = static_cast<double>(world_->tick()) / scenario.ticks;
    const double tick_s = (now_s - started_s_ - paused_s_) / (world_->tick() - first_tick_);
    log::progress(fmt::format("{:.0f}%: {:.0f} of {:.0f} s simulated, about {:.0f} s to go",
                              std::floor(100 * share), world_->time_s(),
                              scenario.ticks / scenario.tick_rate_hz,
                              tick_s * (scenario.ticks - world_->tick())));
}

}  // namespace skittish
