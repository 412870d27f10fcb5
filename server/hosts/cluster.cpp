#include "server/hosts/cluster.hpp"

#include <fmt/format.h>
#include <sysexits.h>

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

/// ssh gets at least this long to start a supervisor, however short --wait is.
constexpr double least_start_s = 10;

void append(Words& words, const Words& more) {
    words.insert(words.end(), more.begin(), more.end());
}

/// `hostfile` is empty for the nodes of the Slurm job, which mpirun finds by itself.
Words mpirun_words(std::size_t count, const std::string& hostfile) {
    // A supervisor uses all of its host's cores.
    Words words{"mpirun", "--bind-to",           "none",   "--oversubscribe",
                "-n",     std::to_string(count), "--wdir", "/"};
    if (geteuid() == 0) words.emplace_back("--allow-run-as-root");
    // --host would cut an IPv6 address at its first colon.
    if (!hostfile.empty()) append(words, {"--hostfile", file_in_memory(hostfile)});
    return words;
}

/// How many ranks each host takes: in proportion to their slots if all are given, or else evenly.
std::vector<std::size_t> ranks_by_host(const std::vector<Host>& hosts, std::uint32_t ranks) {
    const bool by_slots = std::ranges::count(hosts, 0U, &Host::slots) == 0;
    std::uint64_t all = 0;
    for (const Host& host : hosts) all += by_slots ? host.slots : 1;
    std::vector<std::size_t> counts;
    std::uint64_t so_far = 0;
    std::size_t given = 0;
    for (const Host& host : hosts) {
        so_far += by_slots ? host.slots : 1;
        given += counts.emplace_back((ranks * so_far + all - 1) / all - given);
    }
    return counts;
}

// NOLINTBEGIN(concurrency-mt-unsafe): a forked child has one thread
/// Unless the user says otherwise. Open MPI 4 reads the names that start with OMPI, and 5 reads
/// those of its launcher under PRTE.
void set_defaults_for_mpi(bool local) {
    // Host names stay whole.
    setenv("OMPI_MCA_orte_keep_fqdn_hostnames", "1", 0);
    setenv("OMPI_MCA_regx", "naive", 0);
    setenv("PRTE_MCA_prte_keep_fqdn_hostnames", "1", 0);
    // A container seldom lets one process read another's memory.
    setenv("OMPI_MCA_btl_vader_single_copy_mechanism", "none", 0);
    // A rank decides for itself when to give up its core.
    setenv("OMPI_MCA_mpi_yield_when_idle", "0", 0);
    if (!local) return;
    // On one host, the ranks talk through shared memory alone.
    setenv("OMPI_MCA_pml", "ob1", 0);
    setenv("OMPI_MCA_btl", "self,vader", 0);
}
// NOLINTEND(concurrency-mt-unsafe)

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

/// Returns only if there is no such program.
int become_starter(const Words& words) {
    try {
        replace_process(words);
    } catch (const std::system_error& error) {
        if (!is_missing_program(error)) throw;
    }
    return EX_UNAVAILABLE;
}

}  // namespace

Cluster::Cluster(const HostOptions& options, double wait_s, std::uint32_t ranks)
    : of_ranks_(ranks > 0),
      program_(options.program.empty() ? (program_folder() / "skittish").string()
                                       : options.program),
      starter_name_(options.slurm && ranks == 0 ? "srun" : "mpirun") {
    std::vector<Host> hosts = options.hosts();
    local_ = std::ranges::all_of(hosts, is_loopback_name, &Host::name);
    for (Host& host : hosts) members_.push_back({std::move(host)});
    TcpListener listener(!local_);
    const Words supervisor = supervisor_words(listener.port(), wait_s);
    if (of_ranks_) {
        start_ranks(options, ranks, supervisor);
    } else if (options.slurm) {
        start([&] { return srun_words(members_.size(), supervisor); });
    }
    // Each host has an mpirun of its own, since Open MPI 5 ends a whole job when it loses one host.
    for (std::size_t host_index = 0; host_index < members_.size() && !options.slurm && !of_ranks_;
         ++host_index) {
        start([&] {
            Words words = mpirun_words(1, members_[host_index].host.name + " slots=1\n");
            append(words, supervisor);
            append(words, {"--place", std::to_string(host_index)});
            return words;
        });
        // Open MPI 4's mpiruns share a temporary folder. One that is starting removes the folder if
        // it is empty, even while another is about to use it. Once the first is running, it is
        // never empty.
        if (host_index == 0) await_supervisors(1, listener, wait_s);
    }
    await_supervisors(members_.size(), listener, wait_s);
}

// Neighbouring bands share a host, so that most of their messages stay on it.
void Cluster::start_ranks(const HostOptions& options, std::uint32_t ranks,
                          const Words& supervisor) {
    const std::vector<Host> hosts = options.hosts();
    const std::vector<std::size_t> counts = ranks_by_host(hosts, ranks);
    members_.clear();
    std::string hostfile;
    for (std::size_t i = 0; i < hosts.size(); ++i) {
        for (std::size_t rank = 0; rank < counts[i]; ++rank) members_.push_back({hosts[i]});
        if (counts[i] > 0 && !options.slurm)
            hostfile += fmt::format("{} slots={}\n", hosts[i].name, counts[i]);
    }
    start([&] {
        Words words = mpirun_words(ranks, hostfile);
        // Slurm's nodes are dealt ranks in turn, which are then numbered node by node.
        append(words, options.slurm ? Words{"--map-by", "node", "--rank-by", "slot"}
                                    : Words{"--map-by", "slot"});
        append(words, supervisor);
        return words;
    });
}

Cluster::~Cluster() {
    // A supervisor tidies up and ends when its link closes. Its mpirun or srun then ends too,
    // unless the host has vanished.
    const double deadline_s = wall_time_s() + (missing_hosts(0, members_.size()).empty() ? 3 : 0.5);
    members_.clear();
    for (PipedProcess& starter : starters_) starter.await(deadline_s - wall_time_s());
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
        } else if (!silenced_ &&
                   line.find_first_not_of(std::string_view("- \r\0", 4)) != std::string::npos) {
            log::warn(fmt::format("[{}] {}", starter_name_, excerpt(line, 1'000)));
        }
    };
    const auto become = [&] {
        set_defaults_for_mpi(local_);
        return become_starter(command());
    };
    starters_.emplace_back(become, relay, relay);
}

void Cluster::check_starters() {
    const std::size_t hosts_each = starter_name_ == "srun" || of_ranks_ ? members_.size() : 1;
    for (std::size_t first = 0; first < starters_.size(); ++first) {
        const std::optional<int> status = starters_[first].check();
        if (!status) continue;
        if (*status == EX_UNAVAILABLE) {
            throw std::runtime_error(
                fmt::format("{} is not on the PATH. On Debian: apt install {}", starter_name_,
                            starter_name_ == "srun" ? "slurm-client" : "openmpi-bin"));
        }
        const std::string names = missing_hosts(first, first + hosts_each);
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
    while (!missing_hosts(0, count).empty()) {
        if (interrupted()) throw std::runtime_error("interrupted");
        check_starters();
        if (wall_time_s() > deadline_s) {
            throw std::runtime_error(
                fmt::format("no word within {} s from {}. Each host must let {} start Skittish "
                            "there, and reach "
                            "this host by TCP",
                            patience_s, missing_hosts(0, count), starter_name_));
        }
        std::vector<pollfd> watched{listener.watch()};
        for (const Caller& caller : callers) watched.push_back(caller.link.watch());
        wait_a_moment(watched);
        if (auto socket = listener.accept(wait_s))
            callers.push_back({ControlLink(std::move(*socket), identity_)});
        if (callers.size() > members_.size() + 64) callers.pop_front();
        callers.remove_if([this](Caller& caller) { return handle_caller(caller); });
    }
}

bool Cluster::handle_caller(Caller& caller) {
    for (const ControlMessage& message : caller.link.exchange()) {
        if (const auto* const hello = std::get_if<Hello>(&message)) caller.hello = *hello;
    }
    if (!caller.link.open()) return true;
    if (!caller.hello || introduced_.erase(caller.link.caller()) == 0) return false;
    const Hello& hello = *caller.hello;
    if (hello.host_index >= members_.size() || members_[hello.host_index].link)
        throw std::runtime_error(starter_name_ + " started more supervisors than it was asked to");
    Member& member = members_[hello.host_index];
    // mpirun has the last word on where a rank runs.
    if (member.host.name.empty() || of_ranks_) member.host.name = excerpt(hello.name, 255);
    if (member.host.slots == 0) member.host.slots = std::max(hello.cores, 1U);
    if (hello.version != full_version()) {
        throw std::runtime_error(fmt::format("{} has Skittish {}, and this host has {}",
                                             member.host.name, excerpt(hello.version),
                                             full_version()));
    }
    member.address = caller.link.peer();
    ControlLink& link = member.link.emplace(std::move(caller.link));
    link.trust();
    link.send(Admitted{});
    return true;
}

std::string Cluster::missing_hosts(std::size_t first, std::size_t end) const {
    std::vector<std::string> names;
    for (std::size_t host_index = first; host_index < end; ++host_index) {
        if (members_[host_index].link) continue;
        const std::string& name = members_[host_index].host.name;
        intern(names, name.empty() ? fmt::format("node {}", host_index) : name);
    }
    return fmt::format("{}", fmt::join(names, ", "));
}

void Cluster::wait_a_moment(std::vector<pollfd> watched) const {
    for (const PipedProcess& starter : starters_) starter.watch(watched);
    poll(watched.data(), watched.size(), 100);
}

void Cluster::send(std::size_t host_index, const ControlMessage& message) {
    if (std::optional<ControlLink>& link = members_.at(host_index).link) link->send(message);
}

std::string Cluster::log_prefix(std::size_t host_index) const {
    const std::string& name = members_[host_index].host.name;
    if (!of_ranks_) return fmt::format("[{}] ", name);
    if (!local_) return fmt::format("[rank {} on {}] ", host_index, name);
    return host_index == 0 ? "" : fmt::format("[rank {}] ", host_index);
}

std::vector<Cluster::Event> Cluster::listen() {
    std::vector<pollfd> watched;
    for (const Member& member : members_) {
        if (member.link) watched.push_back(member.link->watch());
    }
    wait_a_moment(watched);
    for (PipedProcess& starter : starters_) starter.check();

    std::vector<Event> events;
    for (std::size_t host_index = 0; host_index < members_.size(); ++host_index) {
        std::optional<ControlLink>& link = members_[host_index].link;
        if (!link) continue;
        for (ControlMessage& message : link->exchange()) {
            if (const auto* const logged = std::get_if<LogLine>(&message)) {
                log::info(log_prefix(host_index) + excerpt(logged->line, 1'000));
            } else {
                events.push_back({host_index, std::move(message)});
            }
        }
        if (link->open()) continue;
        link.reset();
        events.push_back({host_index, std::nullopt});
    }
    return events;
}

}  // namespace skittish::hosts
