// skittish: the command line. Each command's work is in a file of its own.
#include "cli/children.hpp"
#include "cli/commands.hpp"
#include "common/command_line.hpp"
#include "common/limits.hpp"
#include "common/tool.hpp"

namespace skittish::cli {
namespace {

/// An option that is another way to say `--set scenario.<attribute>=...`.
void add_shorthand(CLI::App& app, std::vector<Override>& overrides, const std::string& attribute,
                   const std::string& type, const std::string& help) {
    const auto take = [&overrides, attribute](const std::string& value) {
        overrides.push_back({"scenario." + attribute, value});
    };
    app.add_option_function<std::string>("--" + attribute, take, help)->type_name(type);
}

void add_overrides(CLI::App& app, std::vector<Override>& overrides) {
    const auto take = [&overrides](const std::vector<std::string>& assignments) {
        for (const std::string& assignment : assignments)
            overrides.push_back(parse_override("--set", assignment));
    };
    app.add_option_function<std::vector<std::string>>(
           "--set", take, "Change a value of the scenario, a species or a brain")
        ->type_name("PATH=VALUE")
        ->allow_extra_args(false);
    add_shorthand(app, overrides, "seed", "N", "Use this seed, not the scenario's");
}

void add_plot_options(CLI::App& app, PlotCommand& command) {
    lab::Trace& trace = command.trace;
    app.add_option("sources", command.sources,
                   "Recordings, a world's HOST:PORT, or a scenario to run; a panel for each")
        ->type_name("")
        ->required();
    app.add_option("--out", command.out, "The picture: .png, .svg or .pdf (plot.png)")
        ->type_name("F");
    CLI::Option* const paths = app.add_flag("--paths", trace.paths, "Draw where every animal went");
    add_count(app, "--animal", trace.animal, 0, limits::animals - 1,
              "Whose signals (the first animal with a brain)")
        ->excludes(paths);
    app.add_option(
           "--signals", trace.signals,
           "Sensors, drives, emotions, nodes, speed, x, y or z (those marked plot in the brain)")
        ->type_name("A,B")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->excludes(paths);
    app.add_option("--against", trace.against, "The signal along the bottom (time)")
        ->type_name("SIGNAL")
        ->excludes(paths);
    add_number(app, "--from", trace.from_s, 0, limits::duration_s, "Start at this simulated second")
        ->type_name("S");
    add_number(app, "--until", trace.until_s, 0, limits::duration_s,
               "Stop at this simulated second")
        ->type_name("S");
    add_overrides(app, command.overrides);
    app.add_option("--panel", command.panels,
                   "A panel with the scenario changed so; may be repeated")
        ->type_name("'TITLE: PATH=VALUE ...'")
        ->allow_extra_args(false);
    add_key_file(app, command.key_file);
    add_number(app, "--wait", command.wait_s, 0, 1e9, "Seconds to wait for a world (60)")
        ->type_name("S");
}

void add_simulation(CLI::App& app, Simulation& simulation) {
    add_overrides(app, simulation.overrides);
    add_count(app, "--threads", simulation.threads, 1, 1024,
              "Use at most this many threads (one a core)");
    app.add_option("--simd", simulation.simd, "Vector instructions: auto, scalar, avx2, ...")
        ->type_name("NAME");
    app.add_flag("--json", simulation.json, "Print the result as one JSON object");
}

void add_run_options(CLI::App& app, RunCommand& command, const std::string& default_brains) {
    RunOptions& options = command.options;
    app.add_option("scenario", command.simulation.scenario,
                   "A scenario file, or the name of a shipped one, such as meadow")
        ->type_name("")
        ->required();
    app.add_option("--brains", command.brains, "Where the brains run (" + default_brains + ")")
        ->type_name("process|pool:N|inline|external");
    add_simulation(app, command.simulation);
    add_shorthand(app, command.simulation.overrides, "duration", "S", "Simulate this many seconds");
    app.add_option("--out", options.recording, "Record the run")->type_name("FILE.herd");
    app.add_flag("--force", options.overwrite, "Overwrite the recording if it exists");
    add_number(app, "--record-rate", options.record_rate_hz, 0.001, 1e6,
               "Frames to record a simulated second (10)")
        ->type_name("HZ");
    app.add_option("--listen", options.listen,
                   "Where to listen for brains and viewers (a free port on loopback)")
        ->type_name("HOST:PORT");
    add_key_file(app, options.key_file);
    add_number(app, "--wait", options.wait_s, 0, 1e9,
               "Seconds to wait for brains to join, or to answer (60)")
        ->type_name("S");
    add_number(app, "--warm-up", options.warm_up_s, 0, limits::duration_s,
               "Leave the first S simulated seconds out of the reported rate")
        ->type_name("S");
    app.add_flag("--view", command.view, "Watch in a window, at --speed 1 unless told");
    add_number(app, "--speed", options.speed, 0.001, 1e6,
               "Pace to X times the clock; the result is unchanged")
        ->type_name("X");
    app.add_flag("--no-control", options.refuse_control,
                 "Let viewers watch, but not pause or intervene");
    app.add_flag("--realtime", options.real_time, "Pace to the clock, and never wait for a brain");
}

CLI::App& add_command(CLI::App& app, const std::string& name, const std::string& help,
                      const std::string& example) {
    return *app.add_subcommand(name, help)->footer("Example: skittish " + name + " " + example);
}

/// `--set` takes the assignments that follow it, but must leave a scenario's name alone.
std::vector<std::string> with_set_repeated(const std::vector<std::string>& words) {
    std::vector<std::string> repeated;
    for (const std::string& word : words) {
        const bool follows_a_set = repeated.size() > 1 && repeated[repeated.size() - 2] == "--set";
        if (follows_a_set && !word.starts_with('-') && word.find('=') != std::string::npos)
            repeated.emplace_back("--set");
        repeated.push_back(word);
    }
    return repeated;
}

int dispatch(int argc, char** argv) {
    const std::vector<std::string> words = with_set_repeated({argv, argv + argc});
    if (words.size() > 1 && (words[1] == "brain" || words[1] == "view")) {
        hand_over("skittish-" + words[1], {words.begin() + 2, words.end()});
    }

    CLI::App app("Skittish simulates herds of animals that feel fear and pass it on by scent.",
                 "skittish");
    app.require_subcommand(1);

    RunCommand run_command;
    CLI::App& run_app = add_command(app, "run", "Run a scenario on this host", "meadow --view");
    add_run_options(run_app, run_command, "process up to 200 animals, else inline");

    RunCommand world_command{.brains = "external"};
    CLI::App& world_app =
        add_command(app, "world", "Run the world server alone, for brains to join",
                    "meadow --listen 127.0.0.1:7400");
    add_run_options(world_app, world_command, "external");

    add_command(app, "brain", "Run animals' brains for a world", "");
    add_command(app, "view", "Watch a world or a recording", "");

    std::vector<std::string> files;
    CLI::App& check_app = add_command(
        app, "check", "Check scenario, species, brain or figure files", "my-meadow.xml");
    check_app.add_option("files", files, "XML files")->type_name("")->required();

    std::string recording;
    std::string out;
    CLI::App& export_app = add_command(
        app, "export", "Write a recording as CSV, or as animated glTF", "meadow.herd meadow.csv");
    export_app.add_option("recording", recording, "A recording")->type_name("")->required();
    export_app.add_option("out", out, "OUT.csv, OUT.glb, or - for CSV on standard output")
        ->type_name("")
        ->required();

    PlotCommand plot_command;
    CLI::App& plot_app = add_command(app, "plot", "Draw an animal's signals, or the herd's paths",
                                     "scare --signals flight-zone,fear --out fear.png");
    add_plot_options(plot_app, plot_command);

    BenchCommand bench_command;
    CLI::App& bench_app =
        add_command(app, "bench", "Time each phase of a tick", "--animals 100000 --threads 2");
    bench_app
        .add_option("scenario", bench_command.simulation.scenario,
                    "A scenario (sheep at 30 m² each, and a wolf to 200 of them)")
        ->type_name("");
    add_count(bench_app, "--animals", bench_command.animals, 1, limits::animals,
              "How many, if no scenario is given (10000)");
    add_count(bench_app, "--ticks", bench_command.ticks, 1, 1'000'000,
              "How many ticks to time (300)");
    add_number(bench_app, "--warm-up", bench_command.warm_up_s, 0, 86'400,
               "Simulated seconds to run first (60)")
        ->type_name("S");
    add_simulation(bench_app, bench_command.simulation);

    if (words.size() > 1 && !words[1].starts_with('-')) {
        std::vector<std::string_view> names;
        for (const CLI::App* command : app.get_subcommands({}))
            names.emplace_back(command->get_name());
        if (!index_of(names, words[1]))
            throw InputError({excerpt(words[1])},
                             "no such command: " + expected_one_of(words[1], names));
    }
    if (words.size() == 1) throw InputError(app.help());
    const ArgumentList arguments(words);
    if (const auto status =
            parse_command_line(app, static_cast<int>(words.size()), arguments.data()))
        return *status;

    if (run_app) return run(run_command);
    if (world_app) return run(world_command);
    if (plot_app) return plot(plot_command);
    if (check_app) return check(files);
    if (export_app) return export_recording(recording, out);
    return bench(bench_command);
}

}  // namespace
}  // namespace skittish::cli

int main(int argc, char** argv) {
    return skittish::guarded_main([&] { return skittish::cli::dispatch(argc, argv); });
}
