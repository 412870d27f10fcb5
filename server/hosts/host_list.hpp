#pragma once

#include <cstdint>
#include <string>
#include <vector>

/// Running on many hosts. A launcher has mpirun or srun start a supervisor on each host, and then
/// tells the supervisors what to do over TCP connections of its own.
namespace skittish::hosts {

struct Host {
    std::string name;
    std::uint32_t slots = 0;  ///< how many processes to run there; 0 for one a core

    friend bool operator==(const Host&, const Host&) = default;
};

/// Whether this HOST, or HOST:PORT, plainly means the host that uses it.
bool is_loopback_name(const std::string& name);

/// The options that say which hosts to use.
struct HostOptions {
    std::vector<std::string> names;
    std::string file;
    bool slurm = false;
    std::string program;

    [[nodiscard]] bool given() const { return !names.empty() || !file.empty() || slurm; }
    /// Each host once, in the order given. Slurm's have no names until they call. Throws
    /// InputError.
    [[nodiscard]] std::vector<Host> hosts() const;
};

}  // namespace skittish::hosts
