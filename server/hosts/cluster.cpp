#include "server/hosts/cluster.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <system_error>

#include "common/os/child_process.hpp"
#include "common/os/log.hpp"
#include "common/os/memory_file.hpp"
#include "common/os/process.hpp"
#include "common/text.hpp"

namespace skittish::hosts {
namespace {

using Words = std::vector<std::string>;

/// However short the wait for brains, ssh gets this long.
constexpr double least_start_s = 10;

void append(Words& words, const Words& more) {
    words.insert(words.end(), more.begin(), more.end());
}

Words mpirun_words(const Host& host, std::size_t place, const Words& supervisor) {
    // A supervisor uses all of its host's cores.
    Words words{"mpirun", "--bind-to", "none", "--oversubscribe", "-n", "1", "--wdir", "/"};
    if (geteuid() == 0) words.emplace_back("--allow-run-as-root");
    // --host would cut an IPv6 address at its first colon.
    append(words, {"--hostfile", file_in_memory(host.name + " slots=1\n")});
    append(words, supervisor);
    append(words, {"--place", std::to_string(place)});
    return words;
}

Words srun_words(std::size_t nodes, const Words& supervisor) {
    Words words{"srun",
                fmt::format("--nodes={}", nodes),
                fmt::format("--ntasks={}", nodes),
                "--ntasks-per-node=1",
                "--whole",
                "--cpu-bind=none",
                "--mpi=none",
                "--chdir=/",
                "--no-kill",
                "--kill-on-bad-exit=0",
                "--wait=0"};
    append(words, supervisor);
    return words;
}

[[noreturn]] void become(const Words& words) {
    // Unless the user says otherwise, names stay whole. Open MPI 4 reads the first two, and 5 the
    // last. NOLINTBEGIN(concurrency-mt-unsafe): a forked child has one thread
    setenv("OMPI_MCA_orte_keep_fqdn_hostnames", "1", 0);
    setenv("OMPI_MCA_regx", "naive", 0);
    setenv("PRTE_MCA_prte_keep_fqdn_hostnames", "1", 0);
    // NOLINTEND(concurrency-mt-unsafe)
    try {
        replace_process(words);
    } catch (const std::system_error& error) {
        if (!is_missing_program(error)) throw;
    }
    throw std::runtime_error(fmt::format("{} is not on the PATH. On Debian: apt install {}",
                                         words[0],
                                         words[0] == "srun" ? "slurm-client" : "openmpi-bin"));
}

}  // namespace

Cluster::Cluster(const HostOptions& options, double wait_s)
    : program_(options.program.empty() ? (program_folder() / "skittish").string()
                                       : options.program),
      starter_name_(options.slurm ? "srun" : "mpirun") {
    std::vector<Host> hosts = options.hosts();
    local_ = std::ranges::all_of(hosts, is_loopback_name, &Host::name);
    for (Host& host : hosts) members_.push_back({std::move(host)});
    TcpListener listener(!local_);
    const Words supervisor = supervisor_words(listener.port(), wait_s);
    if (options.slurm) start([&] { return srun_words(members_.size(), supervisor); });
    // Each host has an mpirun of its own, since Open MPI 5 ends a whole job when it loses one host.
    for (std::size_t place = 0; place < members_.size() && !options.slurm; ++place) {
        start([&] { return mpirun_words(members_[place].host, place, supervisor); });
        // Those of Open MPI 4 share a folder, which one that is starting removes if it is empty,
        // even from under another. Once the first is running, the folder is never empty.
        if (place == 0) await_supervisors(1, listener, wait_s);
    }
    await_supervisors(members_.size(), listener, wait_s);
}

Cluster::~Cluster() {
    // A supervisor tidies up and ends when its line closes, and its starter ends after it, unless
    // the host has vanished.
    const double deadline_s = wall_time_s() + (absentees(0, members_.size()).empty() ? 3 : 0.5);
    members_.clear();
    for (Job& starter : starters_) starter.await(deadline_s - wall_time_s());
}

Words Cluster::supervisor_words(const std::string& port, double wait_s) const {
    Words words{program_,   "supervise", "--launcher", identity_.name(), "--name",
                own_name(), "--port",    port,         "--wait",         fmt::format("{}", wait_s)};
    for (const std::string& address : local_ ? Words{} : own_addresses())
        append(words, {"--address", address});
    return words;
}

void Cluster::start(const std::function<Words()>& command) {
    const auto relay = [this](const std::string& line) {
        if (const std::size_t at = line.find(introduction); at != std::string::npos) {
            introduced_.emplace(trimmed(line.substr(at + introduction.size())));
        } else if (line.find_first_not_of(std::string_view("- \r\0", 4)) != std::string::npos) {
            log::warn(fmt::format("[{}] {}", starter_name_, excerpt(line, 1'000)));
        }
    };
    starters_.emplace_back([&]() -> int { become(command()); }, relay, relay);
}

void Cluster::check_starters() {
    const std::size_t hosts_each = starter_name_ == "srun" ? members_.size() : 1;
    for (std::size_t first = 0; first < starters_.size(); ++first) {
        if (!starters_[first].tend()) continue;
        const std::string names = absentees(first, first + hosts_each);
        if (names.empty()) continue;
        throw std::runtime_error(
            fmt::format("{} ended before Skittish had started on {}. Each host must be "
                        "reachable, and have {} (or give --program)",
                        starter_name_, names, program_));
    }
}

void Cluster::await_supervisors(std::size_t count, TcpListener& listener, double wait_s) {
    const double patience_s = std::max(wait_s, least_start_s);
    const double deadline_s = wall_time_s() + patience_s;
    std::list<Caller> callers;
    while (!absentees(0, count).empty()) {
        if (interrupted()) throw std::runtime_error("interrupted");
        check_starters();
        if (wall_time_s() > deadline_s) {
            throw std::runtime_error(
                fmt::format("no word within {} s from {}. Each host must let {} start Skittish "
                            "there, and reach "
                            "this host by TCP",
                            patience_s, absentees(0, count), starter_name_));
        }
        std::vector<pollfd> watched{listener.watch()};
        for (const Caller& caller : callers) watched.push_back(caller.line.watch());
        wait_a_moment(watched);
        if (auto socket = listener.accept(wait_s))
            callers.push_back({Line(std::move(*socket), identity_)});
        if (callers.size() > members_.size() + 64) callers.pop_front();
        callers.remove_if([this](Caller& caller) { return attend(caller); });
    }
}

bool Cluster::attend(Caller& caller) {
    for (const Note& note : caller.line.exchange()) {
        if (const auto* const hello = std::get_if<Hello>(&note)) caller.hello = *hello;
    }
    if (!caller.line.open()) return true;
    if (!caller.hello || introduced_.erase(caller.line.caller()) == 0) return false;
    const Hello& hello = *caller.hello;
    if (hello.place >= members_.size() || members_[hello.place].line)
        throw std::runtime_error(starter_name_ + " started more supervisors than it was asked to");
    Member& member = members_[hello.place];
    if (member.host.name.empty()) member.host.name = excerpt(hello.name, 255);
    if (member.host.slots == 0) member.host.slots = std::max(hello.cores, 1U);
    if (hello.version != full_version()) {
        throw std::runtime_error(fmt::format("{} has Skittish {}, and this host has {}",
                                             member.host.name, excerpt(hello.version),
                                             full_version()));
    }
    member.address = caller.line.peer();
    Line& line = member.line.emplace(std::move(caller.line));
    line.trust();
    line.send(Admitted{});
    return true;
}

std::string Cluster::absentees(std::size_t first, std::size_t end) const {
    std::string names;
    for (std::size_t place = first; place < end; ++place) {
        if (members_[place].line) continue;
        const std::string& name = members_[place].host.name;
        names +=
            (names.empty() ? "" : ", ") + (name.empty() ? fmt::format("node {}", place) : name);
    }
    return names;
}

void Cluster::wait_a_moment(std::vector<pollfd> watched) const {
    for (const Job& starter : starters_) starter.watch(watched);
    poll(watched.data(), watched.size(), 100);
}

void Cluster::send(std::size_t place, const Note& note) {
    if (std::optional<Line>& line = members_.at(place).line) line->send(note);
}

std::vector<Cluster::Event> Cluster::listen() {
    std::vector<pollfd> watched;
    for (const Member& member : members_) {
        if (member.line) watched.push_back(member.line->watch());
    }
    wait_a_moment(watched);
    for (Job& starter : starters_) starter.tend();

    std::vector<Event> events;
    for (std::size_t place = 0; place < members_.size(); ++place) {
        std::optional<Line>& line = members_[place].line;
        if (!line) continue;
        for (Note& note : line->exchange()) {
            if (const auto* const logged = std::get_if<Logged>(&note)) {
                log::info(fmt::format("[{}] {}", members_[place].host.name,
                                      excerpt(logged->line, 1'000)));
            } else {
                events.push_back({place, std::move(note)});
            }
        }
        if (line->open()) continue;
        line.reset();
        events.push_back({place, std::nullopt});
    }
    return events;
}

}  // namespace skittish::hosts
