#include "server/hosts/supervisor.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

#include <filesystem>
#include <fstream>

#include "common/net/endpoint.hpp"
#include "common/net/key.hpp"
#include "common/os/process.hpp"
#include "common/recording/database.hpp"
#include "common/recording/recording.hpp"
#include "common/text.hpp"
#include "server/hosts/cluster.hpp"
#include "server/hosts/host_tasks.hpp"

namespace skittish::hosts {
namespace {

namespace fs = std::filesystem;

constexpr double grace_s = 4;
constexpr std::string_view listening_on = "listening on ";

/// Makes a recording one file that can be sent, even if its world was killed and left SQLite's log
/// beside it. Returns whether the run got past its first tick.
bool pack_recording(const std::string& recording) {
    Database(recording).run_script("PRAGMA journal_mode = DELETE");
    return Recording(recording).reached_tick() > 0;
}

/// Does what the launcher asks until the link closes. It leaves nothing behind, except a recording
/// that the launcher has not received.
class Supervisor {
  public:
    Supervisor(ControlLink link, double wait_s) : link_(std::move(link)), wait_s_(wait_s) {}

    void run(const std::vector<ControlMessage>& first, TrialRunner& workers) {
        for (const ControlMessage& message : first) obey(message, workers);
        // If it is interrupted itself, it still stays to hand over the world's result.
        while (link_.open() && (!interrupted() || world_ || ending_ || !link_.flushed())) {
            if (world_ && interrupted() && !follows_) world_->stop();
            check_brains();
            check_world();
            send_recording();

            std::vector<pollfd> watched{link_.watch()};
            if (ending_) watched[0].events |= POLLOUT;
            if (world_) world_->watch(watched);
            for (const PipedProcess& process : brains_) process.watch(watched);
            for (const TrialDone& found : workers.collect(watched)) link_.send(found);
            // The last messages can come together with the end of the link.
            for (const ControlMessage& message : link_.exchange()) obey(message, workers);
        }
        // Rank 0 needs the other ranks in order to close its recording, and then ends them itself.
        if (world_ && follows_) world_->await(grace_s);
        world_.reset();
    }

  private:
    void obey(const ControlMessage& message, TrialRunner& workers) {
        if (const auto* const trial = std::get_if<StartTrial>(&message)) workers.start(*trial);
        if (const auto* const order = std::get_if<ServeWorld>(&message)) start_world(*order);
        if (const auto* const order = std::get_if<KeepBrains>(&message)) {
            const auto pass_on = [this](const std::string& text) { link_.send(LogLine{text}); };
            brains_.emplace_back([&] { return keep_brains(*order, wait_s_); }, pass_on, pass_on);
        }
        if (std::holds_alternative<FollowWorld>(message)) {
            follows_ = true;
            const auto pass_on = [this](const std::string& text) { link_.send(LogLine{text}); };
            world_.emplace([&]() -> int { become_rank(nullptr, link_.interface(), wait_s_); },
                           pass_on, pass_on);
        }
        if (std::holds_alternative<KillWorld>(message)) kill_world();
        if (std::holds_alternative<StopWorld>(message) && world_) world_->stop();
        if (std::holds_alternative<RecordingReceived>(message) && in_temporary_folder_)
            fs::remove(recording_);
    }

    void start_world(ServeWorld order) {
        RunOptions& options = order.command.options;
        std::error_code absent;
        in_temporary_folder_ = !order.marker.empty() && !fs::exists(order.marker, absent);
        if (in_temporary_folder_) {
            options.recording = fs::temp_directory_path() /
                                fmt::format("skittish-{:016x}.herd", net::unpredictable_number());
        }
        recording_ = options.recording;
        addresses_ = own_addresses();
        if (options.listen.empty() && order.folder.empty()) {
            const bool ipv6 =
                !addresses_.empty() && addresses_.back().find(':') != std::string::npos;
            options.listen = ipv6 ? "[::]:0" : "0.0.0.0:0";
        }
        if (!options.listen.starts_with("[::]:") && !options.listen.starts_with("0.0.0.0:"))
            addresses_.clear();
        world_.emplace(
            [&] {
                // Other users of this host can look into its temporary folder.
                if (in_temporary_folder_) umask(S_IRWXG | S_IRWXO);
                if (order.command.ranks > 0) become_rank(&order, link_.interface(), wait_s_);
                return serve_world(order);
            },
            [this](const std::string& text) { world_output_ += text + '\n'; },
            [this](const std::string& text) { handle_world_log(text); });
    }

    /// The launcher logs an address that works from the user's host, in place of the world's own.
    void handle_world_log(const std::string& text) {
        if (listening_ || !text.starts_with(listening_on)) {
            link_.send(LogLine{text});
            return;
        }
        listening_ = true;
        const net::Endpoint address = net::resolve(text.substr(listening_on.size()));
        link_.send(Listening{net::to_string(net::reached_locally(address)), addresses_,
                             in_temporary_folder_ ? recording_ : ""});
    }

    void kill_world() {
        check_world();  // so that one that has died already is not put down to this
        was_told_ = true;
        if (world_) world_->kill_now();
    }

    void check_brains() {
        brains_.remove_if([this](PipedProcess& process) {
            const std::optional<int> status = process.check();
            if (status.value_or(0) != 0) link_.send(BrainsFailed{});
            return status.has_value();
        });
    }

    void check_world() {
        const std::optional<int> status = world_ ? world_->check() : std::nullopt;
        if (!status) return;
        const int signal = world_->fatal_signal();
        world_.reset();
        WorldEnded ended{signal > 0 ? exit_failed : *status, world_output_, false, signal,
                         was_told_};
        if (listening_ && in_temporary_folder_) {
            ended.ticked = pack_recording(recording_);
            unsent_.open(recording_, std::ios::binary);
        }
        ending_ = ended;
    }

    /// Sends the recording one chunk at a time, as the link has room, and then sends WorldEnded.
    void send_recording() {
        constexpr std::size_t chunk_bytes = std::size_t{1} << 18U;
        if (!ending_ || !link_.flushed()) return;
        RecordingChunk chunk{std::string(chunk_bytes, '\0')};
        unsent_.read(chunk.bytes.data(), chunk_bytes);
        if (unsent_.bad()) throw std::runtime_error("cannot read " + recording_);
        chunk.bytes.resize(static_cast<std::size_t>(unsent_.gcount()));
        if (chunk.bytes.empty()) {
            link_.send(*ending_);
            ending_.reset();
        } else {
            link_.send(chunk);
        }
    }

    ControlLink link_;
    double wait_s_;
    std::list<PipedProcess> brains_;
    std::optional<PipedProcess> world_;
    std::vector<std::string> addresses_;
    bool follows_ = false;  ///< its world is a rank other than 0
    bool was_told_ = false;
    bool listening_ = false;
    std::string world_output_;
    std::string recording_;
    bool in_temporary_folder_ = false;  ///< the recording is in this host's temporary folder
    std::ifstream unsent_;
    std::optional<WorldEnded> ending_;
};

/// Returns the launcher's first messages, or none if some other program accepted the connection.
std::vector<ControlMessage> greet(ControlLink& link, const Hello& hello) {
    constexpr double answer_s = 10;
    link.send(hello);
    std::vector<ControlMessage> messages;
    for (const double deadline_s = wall_time_s() + answer_s;
         messages.empty() && link.open() && wall_time_s() < deadline_s && !interrupted();
         messages = link.exchange()) {
        pollfd watched = link.watch();
        poll(&watched, 1, 100);
    }
    return messages;
}

}  // namespace

int supervise(const SupervisorOptions& command, TrialRunner& workers) {
    catch_interrupts();
    const Identity identity;
    fmt::print("{}{}\n", introduction, identity.name());
    std::ignore = std::fflush(stdout);

    const Hello hello{full_version(), command.host_index, own_name(), workers.jobs()};
    std::vector<std::string> addresses = command.addresses;
    if (command.name == hello.name) addresses.insert(addresses.begin(), "127.0.0.1");
    addresses.push_back(command.name);
    for (const double timeout_s : {0.3, 1.5, 5.0}) {
        for (const std::string& address : addresses) {
            if (interrupted()) return exit_failed;
            auto socket = TcpStream::connect(address, command.port, timeout_s, command.wait_s);
            if (!socket) continue;
            ControlLink link(std::move(*socket), identity, command.launcher);
            const std::vector<ControlMessage> messages = greet(link, hello);
            if (messages.empty()) continue;
            Supervisor(std::move(link), command.wait_s).run(messages, workers);
            return exit_done;
        }
    }
    throw std::runtime_error(fmt::format("{} cannot reach the launcher on TCP port {} of {}",
                                         hello.name, command.port, fmt::join(addresses, " or ")));
}

}  // namespace skittish::hosts
