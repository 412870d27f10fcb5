#include "lab/sweep/sweep.hpp"

#include <fmt/format.h>

#include <ranges>

#include "cli/commands.hpp"
#include "cli/run_options.hpp"
#include "common/host/parallel.hpp"
#include "common/os/log.hpp"
#include "common/os/process.hpp"
#include "common/text.hpp"
#include "lab/report/replays.hpp"
#include "lab/report/report.hpp"
#include "lab/sweep/experiment_file.hpp"
#include "lab/sweep/remote_workers.hpp"

namespace skittish::cli {
namespace {

struct SweepCommand {
    std::string experiment;
    std::string folder;
    bool report_only = false;
    std::vector<std::uint64_t> replayed_rows;
    std::uint32_t jobs = 0;
    hosts::HostOptions hosts;
    double wait_s = 60;
};

lab::SweepCount make_runs(const SweepCommand& command, lab::Results& results) {
    if (command.hosts.given()) {
        lab::RemoteWorkers workers(command.hosts, command.jobs, command.wait_s);
        return lab::sweep(results, workers);
    }
    lab::LocalWorkers workers(command.jobs);
    return lab::sweep(results, workers);
}

/// A row that cannot be replayed must not cost the report. Returns the worst exit status.
int write_replays(const SweepCommand& command, const lab::Results& results) {
    int status = exit_done;
    for (const std::uint64_t row : command.replayed_rows) {
        status = std::max(status, guarded_main([&] {
                              log::info(fmt::format("wrote {}, for row {}",
                                                    lab::write_replay(results, row), row));
                              return exit_done;
                          }));
    }
    return status;
}

int report_stored(const SweepCommand& command, const lab::Results& results) {
    catch_interrupts();
    const lab::Sensitivities sensitivities = lab::sensitivities_of(results);
    const std::vector<std::string> tables = lab::write_tables(results, sensitivities);
    const int replayed = write_replays(command, results);
    const bool drawn = lab::write_page(results, sensitivities);
    log::info(fmt::format("wrote {} and {}", fmt::join(tables, ", "), results.path("report.html")));
    return drawn ? replayed : exit_failed;
}

int sweep(const SweepCommand& command) {
    Sources sources;
    Warnings warnings;
    const lab::Experiment experiment = lab::load_experiment(
        sources.open(key_of_argument(command.experiment, "experiments"), {}), warnings);
    for (const std::uint64_t row : command.replayed_rows) {
        if (row > experiment.runs())
            throw InputError(
                fmt::format("--replay {}: expected a row from 1 to {}", row, experiment.runs()));
    }
    if (command.report_only)
        return report_stored(command,
                             lab::Results(command.folder, experiment, lab::Results::Access::read));
    if (command.hosts.given()) std::ignore = command.hosts.hosts();
    lab::Results results(command.folder, experiment);
    log::warn(warnings);

    catch_interrupts();
    const lab::SweepCount count = make_runs(command, results);
    const lab::Sensitivities sensitivities = lab::sensitivities_of(results);
    lab::write_tables(results, sensitivities);
    const int replayed = interrupted() ? exit_done : write_replays(command, results);
    const bool drawn = lab::write_page(results, sensitivities);

    const std::uint64_t done = count.kept + count.made;
    fmt::print("{}: {} of {} runs done ({} now), {} failed\n  {}\n  {}\n", excerpt(experiment.name),
               with_commas(done), with_commas(experiment.runs()), with_commas(count.made),
               with_commas(count.failed), results.path("results.csv"), results.path("report.html"));
    if (done < experiment.runs()) log::warn("interrupted; the same command carries on from here");
    return done == experiment.runs() && count.failed == 0 && drawn ? replayed : exit_failed;
}

void declare_sweep(Options& options, SweepCommand& command) {
    options
        .text("experiment", "", command.experiment,
              "An experiment file, or the name of a shipped one, such as thesis")
        .required();
    options
        .text("--out", "DIR", command.folder,
              "The folder for results.csv and report.html. A sweep that was cut short carries on")
        .required();
    options.flag("--report", command.report_only,
                 "Write the tables and report from the runs that DIR holds, and run nothing");
    options.value(
        "--replay", "ROWS",
        [&command](std::string_view rows) {
            for (const auto part : std::views::split(rows, ',')) {
                const auto row = parse_count(trimmed({part.begin(), part.end()}));
                if (!row || *row == 0)
                    throw InputError(fmt::format(
                        "--replay {}: expected rows of results.csv from 1, such as 3 or 3,14",
                        excerpt(rows)));
                command.replayed_rows.push_back(*row);
            }
        },
        "Link a replay page from the report for each of these rows of results.csv, such as 3,14");
    options.count("--jobs", command.jobs, 1, 1024,
                  "How many runs at once, on each host (one a usable core)");
    declare_hosts(options, command.hosts);
    options.number("--wait", "S", command.wait_s, 0, 1e9,
                   "Seconds to wait for a host to start, or to answer (60)");
}

}  // namespace

std::vector<Command> experiment_commands() {
    return {command("sweep", "Run every combination of an experiment, and write a report",
                    "thesis --out thesis-results", declare_sweep, sweep),
            launch_command(), supervise_command()};
}

}  // namespace skittish::cli
