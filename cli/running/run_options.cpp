#include "cli/running/run_options.hpp"

#include <filesystem>

#include "common/error.hpp"
#include "common/limits.hpp"
#include "common/os/output_file.hpp"

namespace skittish::cli {

void declare_serving(Options& options, RunCommand& command, const std::string& default_brains) {
    RunOptions& run = command.options;
    options
        .text("scenario", "", command.simulation.scenario,
              "A scenario file, or the name of a shipped one, such as meadow")
        .required();
    command.simulation.declare(options);
    options.shorthand("duration", "S", command.simulation.overrides, "Simulate this many seconds");
    options.text("--out", "FILE.herd", run.recording, "Record the run");
    options.number("--record-rate", "HZ", run.record_rate_hz, 0.001, 1e6,
                   "Frames to record a simulated second (10)");
    options.list("--outside", "ANIMALS", command.outside,
                 "Keep these for brains of your own: species, ids, ranges such as 3-7, or all");
    declare_hosting(options, command, default_brains);
}

void declare_hosting(Options& options, RunCommand& command, const std::string& default_brains) {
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
    options.number("--speed", "X", run.speed, 0.001, 1e6,
                   "Pace to X times the clock; the result is unchanged");
    options.flag("--no-control", run.refuse_control,
                 "Let clients watch, but not pause, intervene, seize animals or change brains");
    options.flag("--realtime", run.real_time, "Pace to the clock, and never wait for a brain");
}

void check_address_file(const RunCommand& command) {
    if (command.address_file.empty()) return;
    const auto in_full = [](const std::string& path) {
        return std::filesystem::weakly_canonical(std::filesystem::absolute(path));
    };
    const std::string& recording = command.options.recording;
    if (!recording.empty() && in_full(command.address_file) == in_full(recording))
        throw InputError({"--address-file"}, "expected another name than the recording's");
    check_replaceable(command.address_file, command.options.overwrite);
}

}  // namespace skittish::cli
