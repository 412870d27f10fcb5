#include "server/hosts/supervisor.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

#include <filesystem>
#include <fstream>

#include "common/net/key.hpp"
#include "common/os/process.hpp"
#include "common/recording/database.hpp"
#include "common/recording/recording.hpp"
#include "common/text.hpp"
#include "server/hosts/cluster.hpp"
#include "server/hosts/duties.hpp"

namespace skittish::hosts {
namespace {

namespace fs = std::filesystem;

/// Makes a recording one file that can be sent, even if its world was killed and left SQLite's log
/// beside it. Returns whether the run got past its first tick.
bool pack_recording(const std::string& recording) {
    Database(recording).run_script("PRAGMA journal_mode = DELETE");
    return Recording(recording).reached_tick() > 0;
}

/// Does what the launcher asks until the line closes, and then leaves nothing behind but a
/// recording that has not been gathered.
class Supervisor {
  public:
    Supervisor(Line line, double wait_s) : line_(std::move(line)), wait_s_(wait_s) {}

    void run(std::vector<Note> notes, TrialRunner& workers) {
        // If it is interrupted itself, it still stays to hand over the world's result.
        while (line_.open() && (!interrupted() || world_ || ending_ || !line_.flushed())) {
            for (const Note& note : notes) obey(note, workers);
            if (world_ && interrupted()) world_->stop();
            tend_brains();
            tend_world();
            send_recording();

            std::vector<pollfd> watched{line_.watch()};
            if (ending_) watched[0].events |= POLLOUT;
            if (world_) world_->watch(watched);
            for (const Job& job : brains_) job.watch(watched);
            for (const Found& found : workers.collect(watched)) line_.send(found);
            notes = line_.exchange();
        }
        world_.reset();
    }

  private:
    void obey(const Note& note, TrialRunner& workers) {
        if (const auto* const trial = std::get_if<Try>(&note)) workers.start(*trial);
        if (const auto* const order = std::get_if<ServeWorld>(&note)) start_world(*order);
        if (const auto* const order = std::get_if<KeepBrains>(&note)) {
            const auto pass_on = [this](const std::string& text) { line_.send(Logged{text}); };
            brains_.emplace_back([&] { return keep_brains(*order, wait_s_); }, pass_on, pass_on);
        }
        if (std::holds_alternative<StopWorld>(note) && world_) world_->stop();
        if (std::holds_alternative<Gathered>(note) && lodged_) fs::remove(recording_);
    }

    void start_world(ServeWorld order) {
        RunOptions& options = order.command.options;
        std::error_code absent;
        lodged_ = !options.recording.empty() && !fs::exists(order.marker, absent);
        if (lodged_) {
            options.recording = fs::temp_directory_path() /
                                fmt::format("skittish-{:016x}.herd", net::unpredictable_number());
        }
        recording_ = options.recording;
        addresses_ = own_addresses();
        if (options.listen.empty()) {
            const bool ipv6 =
                !addresses_.empty() && addresses_.back().find(':') != std::string::npos;
            options.listen = ipv6 ? "[::]:0" : "0.0.0.0:0";
        }
        if (!options.listen.starts_with("[::]:") && !options.listen.starts_with("0.0.0.0:"))
            addresses_.clear();
        world_.emplace(
            [&] {
                // Other users of this host can look into its temporary folder.
                if (lodged_) umask(S_IRWXG | S_IRWXO);
                return serve_world(order);
            },
            [this](const std::string& text) { hear_world(text); },
            [this](const std::string& text) {
                // The launcher knows better where it can be reached.
                if (!text.starts_with("listening on ")) line_.send(Logged{text});
            });
    }

    void hear_world(const std::string& text) {
        if (std::exchange(listening_, true)) {
            world_said_ += text + '\n';
        } else {
            line_.send(Listening{text, addresses_, lodged_ ? recording_ : ""});
        }
    }

    void tend_brains() {
        brains_.remove_if([this](Job& job) {
            const std::optional<int> status = job.tend();
            if (status.value_or(0) != 0) line_.send(BrainsFailed{});
            return status.has_value();
        });
    }

    void tend_world() {
        const std::optional<int> status = world_ ? world_->tend() : std::nullopt;
        if (!status) return;
        world_.reset();
        if (*status > 128)
            line_.send(Logged{fmt::format("the world was killed by signal {}", *status - 128)});
        WorldEnded ended{*status > 128 ? exit_failed : *status, world_said_};
        if (listening_ && lodged_) {
            ended.ticked = pack_recording(recording_);
            unsent_.open(recording_, std::ios::binary);
        }
        ending_ = ended;
    }

    /// A piece at a time, as the line takes them, and then the news that the world has ended.
    void send_recording() {
        constexpr std::size_t piece_bytes = std::size_t{1} << 18U;
        if (!ending_ || !line_.flushed()) return;
        Piece piece{std::string(piece_bytes, '\0')};
        unsent_.read(piece.bytes.data(), piece_bytes);
        if (unsent_.bad()) throw std::runtime_error("cannot read " + recording_);
        piece.bytes.resize(static_cast<std::size_t>(unsent_.gcount()));
        if (piece.bytes.empty()) {
            line_.send(*ending_);
            ending_.reset();
        } else {
            line_.send(piece);
        }
    }

    Line line_;
    double wait_s_;
    std::list<Job> brains_;
    std::optional<Job> world_;
    std::vector<std::string> addresses_;
    bool listening_ = false;
    std::string world_said_;
    std::string recording_;
    bool lodged_ = false;  ///< the recording is in this host's temporary folder
    std::ifstream unsent_;
    std::optional<WorldEnded> ending_;
};

/// What the launcher first says, or nothing if whoever took the call is not the launcher.
std::vector<Note> greet(Line& line, const Hello& hello) {
    constexpr double answer_s = 10;
    line.send(hello);
    std::vector<Note> notes;
    for (const double deadline_s = wall_time_s() + answer_s;
         notes.empty() && line.open() && wall_time_s() < deadline_s && !interrupted();
         notes = line.exchange()) {
        pollfd watched = line.watch();
        poll(&watched, 1, 100);
    }
    return notes;
}

}  // namespace

int supervise(const SupervisorOptions& command, TrialRunner& workers) {
    catch_interrupts();
    const Identity identity;
    fmt::print("{}{}\n", introduction, identity.name());
    std::ignore = std::fflush(stdout);

    const Hello hello{full_version(), command.place, own_name(), workers.jobs()};
    std::vector<std::string> addresses = command.addresses;
    if (command.name == hello.name) addresses.insert(addresses.begin(), "127.0.0.1");
    addresses.push_back(command.name);
    for (const double timeout_s : {0.3, 1.5, 5.0}) {
        for (const std::string& address : addresses) {
            if (interrupted()) return exit_failed;
            auto socket = TcpStream::connect(address, command.port, timeout_s, command.wait_s);
            if (!socket) continue;
            Line line(std::move(*socket), identity, command.launcher);
            std::vector<Note> notes = greet(line, hello);
            if (notes.empty()) continue;
            Supervisor(std::move(line), command.wait_s).run(std::move(notes), workers);
            return exit_done;
        }
    }
    throw std::runtime_error(fmt::format("{} cannot reach the launcher on TCP port {} of {}",
                                         hello.name, command.port, fmt::join(addresses, " or ")));
}

}  // namespace skittish::hosts
