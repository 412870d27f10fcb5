#include "server/hosts/host_list.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <sstream>

#include "common/text.hpp"
#include "common/xml/encoding.hpp"

namespace skittish::hosts {
namespace {

constexpr std::size_t most_hosts = 512;
constexpr std::uint32_t most_slots = 1'024;

std::uint32_t slots_in(std::string_view text, const Location& where) {
    const auto slots = parse_count(text);
    if (!slots || *slots < 1 || *slots > most_slots) {
        throw InputError(where, fmt::format("expected a number of slots from 1 to {}, found \"{}\"",
                                            most_slots, excerpt(text)));
    }
    return static_cast<std::uint32_t>(*slots);
}

/// NAME, NAME:SLOTS, an IPv6 address, or [IPv6]:SLOTS.
Host host_in(std::string_view word, const Location& where) {
    Host host{std::string(word)};
    const std::size_t colon = word.rfind(':');
    if (colon != std::string_view::npos && colon > 0 &&
        (colon == word.find(':') || word[colon - 1] == ']'))
        host = {std::string(word.substr(0, colon)), slots_in(word.substr(colon + 1), where)};
    if (host.name.starts_with('[') && host.name.ends_with(']'))
        host.name = host.name.substr(1, host.name.size() - 2);
    // The name goes on to mpirun and ssh, which must not take it for an option or a command.
    constexpr std::string_view allowed = "abcdefghijklmnopqrstuvwxyz0123456789.-_:@";
    if (host.name.empty() || host.name.starts_with('-') ||
        lower_case(host.name).find_first_not_of(allowed) != std::string::npos) {
        throw InputError(
            where, fmt::format("expected a host's name or address, found \"{}\"", excerpt(word)));
    }
    return host;
}

void add_hostfile_line(std::string line, const Location& where, std::vector<Host>& hosts) {
    std::ranges::replace(line, ',', ' ');
    for (const std::string_view loose : {" =", "= "}) {
        for (auto at = line.find(loose); at != std::string::npos; at = line.find(loose))
            line.replace(at, loose.size(), "=");
    }
    const std::size_t before = hosts.size();
    std::istringstream words(line);
    for (std::string word; words >> word;) {
        const std::size_t equals = word.find('=');
        if (equals == std::string::npos || hosts.size() == before) {
            hosts.push_back(host_in(word, where));
            continue;
        }
        // Open MPI's spellings: the first three say the same, and the others set a limit.
        constexpr auto keys = std::to_array<std::string_view>(
            {"slots", "cpu", "count", "max_slots", "max-slots", "slots_max", "slots-max"});
        const std::string key = lower_case(word.substr(0, equals));
        const auto known = index_of(keys, key);
        if (!known) throw InputError(where, excerpt(key) + ": " + expected_one_of(key, keys));
        const std::uint32_t slots = slots_in(word.substr(equals + 1), where);
        if (*known < 3) hosts.back().slots = slots;
    }
}

std::vector<Host> read_hostfile(const std::string& path) {
    Sources sources;
    const Source source = sources.open(path, {});
    std::istringstream lines(
        xml::decoded_from(xml::stated_encoding(source.bytes), source, "save the file as UTF-8"));
    std::vector<Host> hosts;
    Location where{path};
    for (std::string line; std::getline(lines, line);) {
        ++where.line;
        add_hostfile_line(std::string(trimmed(line.substr(0, line.find('#')))), where, hosts);
    }
    return hosts;
}

/// As for mpirun, each mention of a host that is repeated adds to its slots.
std::vector<Host> merged(const std::vector<Host>& mentions) {
    std::vector<Host> hosts;
    for (const Host& mention : mentions) {
        const auto same = std::ranges::find(hosts, lower_case(mention.name),
                                            [](const Host& host) { return lower_case(host.name); });
        if (same == hosts.end()) {
            hosts.push_back(mention);
        } else {
            same->slots =
                std::min(std::max(same->slots, 1U) + std::max(mention.slots, 1U), most_slots);
        }
    }
    return hosts;
}

std::vector<Host> allocation() {
    const char* const nodes = secure_getenv("SLURM_JOB_NUM_NODES");
    const auto count = parse_count(nodes != nullptr ? nodes : "");
    if (!count) throw InputError({"--slurm"}, "expected to be inside sbatch or salloc");
    return std::vector<Host>(std::min<std::size_t>(*count, most_hosts + 1));
}

}  // namespace

bool is_loopback_name(const std::string& name) {
    return lower_case(name.substr(0, name.find(':'))) == "localhost" || name.starts_with("127.") ||
           name == "::1" || name.starts_with("[::1]");
}

std::vector<Host> HostOptions::hosts() const {
    if (!given()) throw InputError("expected --hosts A,B, --hostfile F or --slurm");
    std::vector<Host> all = file.empty() ? std::vector<Host>{} : read_hostfile(file);
    for (const std::string& name : names) {
        if (!trimmed(name).empty()) all.push_back(host_in(trimmed(name), {"--hosts"}));
    }
    all = slurm ? allocation() : merged(all);
    if (all.empty() || all.size() > most_hosts) {
        const std::string option = slurm ? "--slurm" : "--hosts";
        throw InputError({file.empty() ? option : file},
                         fmt::format("expected from 1 to {} hosts", most_hosts));
    }
    return all;
}

}  // namespace skittish::hosts
