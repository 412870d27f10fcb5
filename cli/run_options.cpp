#include "cli/run_options.hpp"

#include "common/limits.hpp"

namespace skittish::cli {

void declare_simulation(Options& options, SimulationOptions& simulation) {
    options.overrides(simulation.overrides);
    declare_execution(options, simulation);
}

void declare_execution(Options& options, SimulationOptions& simulation) {
    options.count("--threads", simulation.threads, 1, limits::threads,
                  "Use this many threads, in each rank if there are ranks (one a usable core)");
    options.text("--simd", "NAME", simulation.simd, "Vector instructions: auto, scalar, avx2, ...");
    options.flag("--json", simulation.json, "Print the result as one JSON object");
}

void declare_serving(Options& options, RunRequest& command, const std::string& default_brains) {
    RunOptions& run = command.options;
    options
        .text("scenario", "", command.simulation.scenario,
              "A scenario file, or the name of a shipped one, such as meadow")
        .required();
    declare_simulation(options, command.simulation);
    options.shorthand("duration", "S", command.simulation.overrides, "Simulate this many seconds");
    options.text("--out", "FILE.herd", run.recording, "Record the run");
    options.number("--record-rate", "HZ", run.record_rate_hz, 0.001, 1e6,
                   "Frames to record a simulated second (10)");
    options.list("--outside", "ANIMALS", command.outside,
                 "Keep these for brains of your own: species, ids, ranges such as 3-7, or all");
    declare_hosting(options, command, default_brains);
}

void declare_hosting(Options& options, RunRequest& command, const std::string& default_brains) {
    RunOptions& run = command.options;
    options.text("--brains", "process|pool:N|inline|external", command.brains,
                 "Where the brains run (" + default_brains + ")");
    options.text("--listen", "HOST:PORT", run.listen,
                 "Where to listen for brains and viewers (a free port on loopback)");
    options.text("--address-file", "F", command.address_file,
                 "Once listening, write HOST:PORT to this file");
    options.flag("--force", run.overwrite, "Overwrite the files that this writes, if they exist");
    options.key_file(run.key_file);
    options.number("--wait", "S", run.wait_s, 0, 1e9,
                   "Seconds to wait for brains to join, or to answer (60)");
    options.number("--warm-up", "S", run.warm_up_s, 0, limits::duration_s,
                   "Leave the first S simulated seconds out of the reported rate");
    options.flag("--view", command.view, "Watch in a window, at --speed 1 unless told");
    options.flag("--paused", run.paused, "Start paused, until a viewer plays the run");
    options.number("--speed", "X", run.speed, 0.001, 1e6,
                   "Pace to X times the clock; the result is unchanged");
    options.flag("--no-control", run.refuse_control,
                 "Let clients watch, but not pause, intervene, seize animals or change brains");
    options.flag("--realtime", run.real_time, "Pace to the clock, and never wait for a brain");
}

void declare_ranks(Options& options, RunRequest& command) {
    options.count("--ranks", command.ranks, 1, limits::ranks,
                  "Split the world over this many MPI processes; brains then default to inline");
}

void declare_hosts(Options& options, hosts::HostOptions& hosts) {
    const Option list = options.list("--hosts", "A,B", hosts.names,
                                     "Run on these hosts, through mpirun. A:4 has 4 slots");
    const Option listed =
        options.text("--hostfile", "F", hosts.file, "Run on the hosts in this file, one a line");
    const Option allocated =
        options.flag("--slurm", hosts.slurm, "Run on the nodes of this Slurm job");
    listed.excludes(list);
    allocated.excludes(list);
    allocated.excludes(listed);
    options.text("--program", "PATH", hosts.program,
                 "Where skittish is on the hosts (where it is here)");
}

}  // namespace skittish::cli
