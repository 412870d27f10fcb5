#include "server/hosts/launch.hpp"

#include <fmt/format.h>

#include <cctype>
#include <cstring>
#include <filesystem>
#include <map>

#include "common/net/key.hpp"
#include "common/net/key_file.hpp"
#include "common/os/log.hpp"
#include "common/os/output_file.hpp"
#include "common/os/process.hpp"
#include "common/recording/packed_recipe.hpp"
#include "common/recording/recorder.hpp"
#include "common/text.hpp"
#include "server/hosts/cluster.hpp"
#include "server/hosts/host_tasks.hpp"
#include "server/hosts/rank_endings.hpp"
#include "server/run/brain_processes.hpp"
#include "server/run/run_window.hpp"
#include "world/animal_names.hpp"
#include "world/memory_estimate.hpp"

namespace skittish::hosts {
namespace {

namespace fs = std::filesystem;

/// An empty file beside the recording, for as long as this object lasts.
class Marker {
  public:
    explicit Marker(const std::string& recording)
        : path_(fmt::format("{}.{:016x}", fs::absolute(recording).string(),
                            net::unpredictable_number())) {
        try {
            OutputFile(path_).finish();
        } catch (const InputError&) {
            throw InputError({recording},
                             "cannot create the recording: expected a folder that can be written");
        }
    }
    Marker(const Marker&) = delete;
    Marker& operator=(const Marker&) = delete;
    Marker(Marker&&) = delete;
    Marker& operator=(Marker&&) = delete;
    ~Marker() {
        std::error_code gone_already;
        fs::remove(path_, gone_already);
    }

    [[nodiscard]] const std::string& path() const { return path_; }

  private:
    std::string path_;
};

/// Finds errors in the options before anything is started on any host.
void check_options(const LaunchRequest& command) {
    const RunRequest& run = command.run;
    check_pausing(run.options);
    if (run.ranks == 0 && command.hosts.hosts().size() > 1 &&
        is_loopback_name(run.options.listen)) {
        throw InputError({"--listen " + excerpt(run.options.listen)},
                         "expected an address that the other hosts can reach, such as [::]:7400");
    }
    check_address_file(run);
    if (run.ranks == 0) return;
    if (run.brains == "external")
        throw InputError(
            {"--brains external"},
            "expected inline, pool:N or process, since each rank starts its own daemons");
    BrainPlacement::of(run.brains, 0, 0);
    if (command.hosts.program.empty()) rank_program();
}

/// A word as it must be typed to a shell.
std::string for_a_shell(const std::string& word) {
    const auto is_plain = [](unsigned char c) {
        return std::isalnum(c) != 0 || std::strchr("_-./,:@", c) != nullptr;
    };
    if (std::ranges::all_of(word, is_plain)) return word;
    std::string quoted = "'";
    for (const char c : word) quoted += c == '\'' ? std::string(R"('\'')") : std::string(1, c);
    return quoted + "'";
}

/// The options that name these hosts again, from any host.
std::string as_options(const HostOptions& options) {
    std::vector<std::string> names;
    for (const Host& host : options.slurm ? std::vector<Host>{} : options.hosts())
        names.push_back(host.slots == 0 ? host.name
                                        : with_port(host.name, std::to_string(host.slots)));
    std::string text = options.slurm
                           ? " --slurm"
                           : " --hosts " + for_a_shell(fmt::format("{}", fmt::join(names, ",")));
    if (!options.program.empty()) text += " --program " + for_a_shell(options.program);
    return text;
}

/// Finds errors in the files that a new run would write, before anything is started.
void check_outputs(const RunRequest& run, const Model& scenario) {
    const std::string& recording = run.options.recording;
    std::error_code absent;
    for (const auto& [name, bytes] : scenario.recipe.files) {
        for (const std::string& output : {recording, run.address_file}) {
            if (fs::equivalent(name, output, absent))
                throw InputError({output}, "expected a new name, but the scenario reads this file");
        }
    }
    if (recording.empty()) return;
    Recorder::check_destination(recording, run.options.overwrite);
    const Marker can_be_written(recording);
}

/// The world is on the first host, and the daemons are on the others if there are any. Or else the
/// world is split, and each member of the cluster is one of its ranks.
class Launch {
  public:
    /// `window` is null unless the run has one.
    Launch(const LaunchRequest& command, const BrainPlacement& placement, RunWindow* window)
        : run_(command.run),
          window_(window),
          placement_(placement),
          as_run_(command.as_run),
          host_options_(as_run_ ? "" : as_options(command.hosts)),
          key_file_(net::chosen_key_file(run_.options.key_file)),
          key_(net::Key::read(key_file_).for_launch(salt_)),
          cluster_(command.hosts, run_.options.wait_s, run_.ranks) {}

    /// With no recipe, it resumes the recording.
    int run(const Recipe* recipe) {
        order_world(recipe);
        while (!status_) listen();
        // The other ranks end within moments, and may tell what went wrong.
        const double deadline_s = wall_time_s() + 2;
        while (run_.ranks > 0 && !ranks_.all_ended() && wall_time_s() < deadline_s) listen();
        if (!ranks_.cause().empty() && !stopping_)
            throw std::runtime_error(
                fmt::format("{}, so the run has ended. {}", ranks_.cause(), advice_on_resuming()));
        return window_ != nullptr && window_->was_closed() ? exit_done
                                                           : status_.value_or(exit_failed);
    }

  private:
    [[nodiscard]] const Cluster::Member& world_host() const { return cluster_.members().front(); }

    void listen() {
        for (const auto& [host_index, message] : cluster_.listen()) {
            if (!message) {
                lose(host_index);
                continue;
            }
            const auto* const ended = std::get_if<WorldEnded>(&*message);
            if (ended != nullptr && run_.ranks > 0) ranks_.note(host_index, *ended);
            if (ended == nullptr || host_index == 0)
                std::visit([this](const auto& body) { handle(body); }, *message);
        }
        if ((window_ != nullptr && window_->has_gone()) || interrupted()) stop();
    }

    void order_world(const Recipe* recipe) {
        ServeWorld order{recipe != nullptr ? std::string(text_of(skittish::encode(*recipe))) : "",
                         "", run_};
        RunOptions& options = order.command.options;
        if (run_.ranks == 0) order.command.brains = placement_.in_process ? "inline" : "external";
        if (run_.view && !options.speed) options.speed = 1;
        if (as_run_) {
            order.folder = fs::current_path();
            options.wait_for_viewer = run_.view;
            if (options.listen.empty() && recipe != nullptr) options.listen = RunOptions{}.listen;
        } else {
            order.key = key_;
            options.launch_salt = salt_;
            if (options.listen.empty() && cluster_.is_local()) options.listen = RunOptions{}.listen;
            if (!options.recording.empty()) {
                if (recipe != nullptr) order.marker = marker_.emplace(options.recording).path();
                options.recording = fs::absolute(options.recording);
            }
        }
        cluster_.send(0, order);
        for (std::size_t rank = 1; rank < run_.ranks; ++rank) cluster_.send(rank, FollowWorld{});
    }

    [[nodiscard]] std::string advice_on_resuming() const {
        const std::string& recording = run_.options.recording;
        if (recording.empty()) return "It had no --out, so it cannot be resumed";
        if (on_its_host_.empty() && !fs::exists(recording)) return "It had not yet begun";
        const bool is_there = !remote_recording_.empty() && !received_;
        return fmt::format(
            "To carry on, with this or any number of ranks{}: skittish resume {} --ranks {}{}",
            is_there ? ", run this on " + world_host().host.name : "",
            for_a_shell(is_there ? excerpt(remote_recording_, 1'000) : recording), run_.ranks,
            host_options_);
    }

    void handle(const Listening& listening) {
        marker_.reset();
        remote_recording_ = listening.recording;
        on_its_host_ = listening.local;
        // The host's name is tried first, because the name is how a user chooses among its
        // networks.
        const std::string port = listening.local.substr(listening.local.rfind(':') + 1);
        const std::string& name = world_host().host.name;
        std::vector<std::string> routes{with_port(name.substr(name.find('@') + 1), port)};
        for (const std::string& address : listening.addresses)
            intern(routes, with_port(address, port));
        std::string from_here = with_port(world_host().address, port);
        if (listening.addresses.empty()) routes = {from_here = listening.local};

        log::info("listening on " + from_here);
        if (!remote_recording_.empty())
            log::info(fmt::format("[{}] recording to {} until the end", name,
                                  excerpt(remote_recording_, 1'000)));
        if (!run_.address_file.empty()) {
            OutputFile file(run_.address_file);
            file.write(from_here + '\n');
            file.finish();
        }
        if (run_.ranks == 0) order_brains(routes);
        if (window_ != nullptr) window_->show(from_here, key_file_, false);
    }

    /// By default there is a daemon for each slot. Each host gets daemons in proportion to its
    /// slots.
    void order_brains(const std::vector<std::string>& routes) {
        const std::vector<Cluster::Member>& members = cluster_.members();
        std::vector<std::size_t> slots;  // the host of each, the hosts taking turns
        for (std::uint32_t turn = 0, before = 1; before != slots.size(); ++turn) {
            before = static_cast<std::uint32_t>(slots.size());
            for (std::size_t host_index = 1; host_index < members.size(); ++host_index) {
                if (members[host_index].link && turn < members[host_index].host.slots)
                    slots.push_back(host_index);
            }
        }
        if (slots.empty()) slots.assign(std::max(world_host().host.slots, 2U) - 1, 0);
        const std::uint32_t brains = placement_.brains;
        const std::uint32_t daemons =
            run_.brains.empty() ? std::min(static_cast<std::uint32_t>(slots.size()), brains)
                                : placement_.daemons;
        for (std::uint32_t i = 0; i < daemons; ++i)
            shares_[slots[i % slots.size()]].push_back(brains / daemons +
                                                       (i < brains % daemons ? 1 : 0));
        for (const auto& [host_index, shares] : shares_) {
            cluster_.send(host_index,
                          KeepBrains{key_, host_index == 0 ? std::vector{on_its_host_} : routes,
                                     shares, run_.simulation.simd});
        }
    }

    void handle(const RecordingChunk& chunk) {
        if (!received_) received_.emplace(run_.options.recording);
        received_->write(chunk.bytes);
    }

    /// Puts the recording that has come in its place, on the same terms as `run` would.
    void keep_recording(OutputFile& received, const WorldEnded& ended) {
        const std::string& recording = run_.options.recording;
        if (ended.status != exit_done && !ended.ticked && fs::exists(recording)) {
            log::warn(recording + ": left as it was, since the run stopped before its first tick");
            return;
        }
        try {
            // Another run may have taken the name meanwhile.
            Recorder::check_destination(recording, run_.options.overwrite);
        } catch (const InputError& error) {
            throw std::runtime_error(fmt::format("{}. This run's recording is on {}, in {}",
                                                 error.what(), world_host().host.name,
                                                 excerpt(remote_recording_, 1'000)));
        }
        remove_journals(recording);
        received.finish();
        log::info("gathered the recording into " + recording);
    }

    void handle(const WorldEnded& ended) {
        const std::string& recording = run_.options.recording;
        if (ended.signal != 0 && run_.ranks == 0)
            log::warn(fmt::format("[{}] the world was killed by signal {}", world_host().host.name,
                                  ended.signal));
        if (received_) {
            keep_recording(*received_, ended);
            cluster_.send(0, RecordingReceived{});
        }
        std::string out = ended.out;
        if (const std::size_t at = out.find(remote_recording_);
            !remote_recording_.empty() && at != std::string::npos)
            out.replace(at, remote_recording_.size(), recording);
        fmt::print("{}", out);
        status_ = ended.status;
    }

    void handle(const BrainsFailed& /*failure*/) { stop(); }
    void handle(const auto& /*not_for_a_launcher*/) {}

    void stop() {
        if (!std::exchange(stopping_, true)) cluster_.send(0, StopWorld{});
    }

    /// The world hands a silent daemon's animals to the others, but only if there are others.
    void lose(std::size_t host_index) {
        if (run_.ranks > 0) {
            ranks_.note_lost(host_index);
            if (host_index == 0 && !status_) {
                status_ = exit_failed;
                received_.reset();
            }
        }
        if (run_.ranks > 0 || status_) return;
        const std::string& name = cluster_.members()[host_index].host.name;
        if (host_index == 0) {
            throw std::runtime_error(fmt::format(
                "lost {}, where the world was{}", name,
                remote_recording_.empty()
                    ? ""
                    : "; its recording so far is there, in " + excerpt(remote_recording_, 1'000)));
        }
        log::warn(fmt::format("lost {}; carrying on without it", name));
        if (shares_.erase(host_index) == 0 || !shares_.empty()) return;
        shares_[0] = {placement_.brains};
        cluster_.send(0, KeepBrains{key_, {on_its_host_}, shares_[0], run_.simulation.simd});
    }

    RunRequest run_;
    RunWindow* window_;
    BrainPlacement placement_;
    bool as_run_;
    std::string host_options_;
    std::string key_file_;
    std::string salt_ = net::unpredictable_text();
    /// The hosts get this key, which opens no other world. The world tells its salt to anyone, so
    /// `status`, `view` and outside brains can make it again from the user's key.
    std::string key_;
    Cluster cluster_;
    RankEndings ranks_{cluster_};
    std::optional<Marker> marker_;
    std::string on_its_host_;  ///< the world's address
    std::string
        remote_recording_;  ///< where the recording is on the world's host, if not in its place
    std::optional<OutputFile> received_;
    std::map<std::size_t, std::vector<std::uint32_t>> shares_;  ///< of each host's daemons
    bool stopping_ = false;
    std::optional<int> status_;
};

/// A window holds the run's last frame, but only once the hosts have been let go.
int launch_and_hold(const LaunchRequest& command, const BrainPlacement& placement,
                    const Recipe* recipe) {
    std::optional<RunWindow> window;
    if (command.run.view) window.emplace();
    catch_interrupts();
    const int status = Launch(command, placement, window ? &*window : nullptr).run(recipe);
    if (window && status == exit_done) {
        std::ignore = std::fflush(stdout);
        window->show_end(command.run.options.recording);
        window->wait_for_restart();
    }
    return status;
}

}  // namespace

int launch(const std::shared_ptr<const Model>& scenario, LaunchRequest command,
           const Warnings& warnings) {
    RunRequest& run = command.run;
    try {
        run.options.outside = animals_named(*scenario, run.outside);
    } catch (const InputError& error) {
        throw InputError({"--outside"}, error.what());
    }
    std::uint32_t brains = 0;
    for (const Group& group : scenario->groups) brains += group.scripted() ? 0 : group.count;
    brains -= static_cast<std::uint32_t>(run.options.outside.size());
    const BrainPlacement placement =
        run.ranks > 0 ? BrainPlacement{}
                      : BrainPlacement::of(run.brains.empty() ? "external" : run.brains, brains,
                                           scenario->animals);
    check_options(command);
    check_outputs(run, *scenario);
    if (command.as_run)
        require_memory(scenario, {run.ranks, run.ranks, !run.options.recording.empty()});
    log::warn(warnings);

    return launch_and_hold(command, placement, &scenario->recipe);
}

int resume_on_ranks(const LaunchRequest& command) {
    check_options(command);
    std::ignore = Recording(command.run.options.recording);
    return launch_and_hold(command, {}, nullptr);
}

}  // namespace skittish::hosts
