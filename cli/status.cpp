#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "common/net/connection.hpp"
#include "common/net/uplink.hpp"
#include "common/os/process.hpp"
#include "common/text.hpp"
#include "server/net/report.hpp"

namespace skittish::cli {
namespace {

struct StatusCommand {
    std::string world;
    std::string key_file;
    double wait_s = 5;
    bool json = false;
};

Report ask_for_report(const StatusCommand& command) {
    net::Uplink uplink(command.world, command.key_file);
    net::Connection connection(
        {.nonce = net::unpredictable_number(), .role = net::Role::monitor}, {},
        [&](ByteView datagram) { uplink.send(datagram); }, wall_time_s());
    const double began_s = wall_time_s();
    while (wall_time_s() - began_s < std::max(command.wait_s, 0.5)) {
        const double now_s = wall_time_s();
        const double next_s = connection.advance(now_s);
        if (const auto briefing = connection.take_briefing()) {
            connection.leave();
            return decode_report(*briefing);
        }
        if (const auto datagram = uplink.receive(std::max(next_s - now_s, 0.001)))
            connection.receive(*datagram, wall_time_s());
    }
    throw std::runtime_error(uplink.no_answer(command.wait_s));
}

std::string_view kind_of(const Report::Daemon& daemon) {
    return daemon.role == net::Role::outside ? "outside" : "built-in";
}

std::string report_as_json(const Report& report) {
    using Json = nlohmann::ordered_json;
    Json json{{"scenario", report.scenario},
              {"state", report.state},
              {"tick", report.tick},
              {"ticks", report.ticks},
              {"ticks_per_s", report.ticks_per_s},
              {"living", report.living},
              {"unassigned", report.unassigned},
              {"viewers", report.viewers},
              {"resends", report.traffic.resends},
              {"late_intents", report.traffic.late_intents},
              {"dropped", Json::object()},
              {"daemons", Json::array()}};
    for (const auto& [reason, count] : report.dropped) json["dropped"][reason] = count;
    for (const Report::Daemon& daemon : report.daemons) {
        json["daemons"].push_back(
            {{"address", daemon.address},
             {"kind", kind_of(daemon)},
             {"pid", daemon.process > 0 ? Json(daemon.process) : Json()},
             {"animals", daemon.animals},
             {"ids", daemon.ids},
             {"round_trip_s", daemon.round_trip_s > 0 ? Json(daemon.round_trip_s) : Json()},
             {"silent_s", daemon.silent_s},
             {"resends", daemon.traffic.resends},
             {"late_intents", daemon.traffic.late_intents}});
    }
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string report_as_text(const Report& report) {
    std::string text = fmt::format(
        "{}: {}, at tick {} of {}, {:.1f} ticks a second\n"
        "animals: {} alive, {} waiting for a brain\n"
        "viewers: {}\nresends: {}\nlate intents: {}\ndropped datagrams:",
        report.scenario, report.state, with_commas(report.tick), with_commas(report.ticks),
        report.ticks_per_s, with_commas(report.living), with_commas(report.unassigned),
        report.viewers, with_commas(report.traffic.resends),
        with_commas(report.traffic.late_intents));
    for (auto [reason, count] : report.dropped) {
        std::ranges::replace(reason, '_', ' ');
        text += fmt::format("{} {} {}", text.ends_with(':') ? "" : ",", with_commas(count), reason);
    }
    std::size_t width = 0;
    for (const Report::Daemon& daemon : report.daemons)
        width = std::max(width, daemon.address.size());
    const auto row = [&](const auto&... cells) {
        text +=
            fmt::format("\n{1:<{0}}  {2:<8}  {3:>7}  {4:>10}  {5:>7}  {6:>9}  {7:>7}  {8:>7}  {9}",
                        width, cells...);
    };
    if (report.daemons.empty()) return text;
    text += '\n';
    row("daemon", "brains", "pid", "round trip", "silent", "resends", "late", "animals", "ids");
    for (const Report::Daemon& daemon : report.daemons) {
        row(daemon.address, kind_of(daemon),
            daemon.process > 0 ? std::to_string(daemon.process) : "-",
            daemon.round_trip_s > 0 ? fmt::format("{:.2f} ms", 1000 * daemon.round_trip_s) : "-",
            fmt::format("{:.1f} s", daemon.silent_s), with_commas(daemon.traffic.resends),
            with_commas(daemon.traffic.late_intents), with_commas(daemon.animals), daemon.ids);
    }
    return text;
}

int show_status(const StatusCommand& command) {
    const Report report = ask_for_report(command);
    fmt::print("{}\n", command.json ? report_as_json(report) : report_as_text(report));
    return exit_done;
}

void declare_status(Options& options, StatusCommand& command) {
    options.text("world", "HOST:PORT", command.world, "Where the world listens").required();
    options.key_file(command.key_file);
    options.number("--wait", "S", command.wait_s, 0, 1e9, "Seconds to wait for an answer (5)");
    options.flag("--json", command.json, "Print the result as one JSON object");
}

}  // namespace

Command status_command() {
    return command("status", "Show how a world and its daemons are getting on", "127.0.0.1:7400",
                   declare_status, show_status);
}

}  // namespace skittish::cli
