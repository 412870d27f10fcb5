#include <fmt/core.h>

#include <ranges>

#include "cli/commands.hpp"
#include "common/limits.hpp"
#include "common/os/log.hpp"
#include "common/os/output_file.hpp"
#include "common/os/process.hpp"
#include "common/os/tool.hpp"
#include "common/text.hpp"
#include "figure/with_figures.hpp"
#include "lab/traces.hpp"
#include "server/map_program.hpp"
#include "server/run/run_recorder.hpp"
#include "world/memory_estimate.hpp"

namespace skittish::cli {
namespace {

struct PlotCommand {
    std::vector<std::string> sources;
    std::string out = "plot.png";
    bool force = false;
    lab::Trace trace;
    std::vector<Override> overrides;
    std::vector<std::string> panels;
    std::string key_file;
    double wait_s = 60;
};

bool is_scenario(const std::string& source) {
    std::error_code absent;
    return has_extension(source, ".xml") ||
           (is_bare_name(source) && source.find(':') == std::string::npos &&
            !std::filesystem::is_regular_file(source, absent));
}

/// Runs the scenario in this process, and charts its recording.
lab::Chart chart_run(const std::string& name, const std::vector<Override>& overrides,
                     const lab::Trace& trace) {
    Warnings warnings;
    const auto model = figure::with_figures(load_scenario(name, overrides, warnings, map_reader()));
    require_memory(model, {.recorded = true});
    World world(model);
    log::warn(warnings);
    const Model& scenario = world.model();
    const double duration_s = std::min(scenario.ticks / scenario.tick_rate_hz, trace.until_s);
    const TemporaryFolder folder;
    RunRecorder run_recorder(world, folder.path("run.herd"), 4000 / std::max(duration_s, 1.0),
                             false);
    while (!world.over() && world.time_s() < duration_s) {
        if (interrupted()) throw std::runtime_error("interrupted");
        world.step();
        run_recorder.follow(wall_time_s());
    }
    run_recorder.close();
    return lab::chart_of(*open_feed(folder.path("run.herd"), "", 0), trace);
}

/// From "TITLE: PATH=VALUE PATH=VALUE".
lab::Chart chart_panel(const PlotCommand& command, const std::string& source,
                       const std::string& panel) {
    const std::size_t colon = panel.rfind(':');
    std::vector<Override> overrides = command.overrides;
    const std::string changes = panel.substr(colon + 1);
    for (const auto word : std::views::split(changes, ' ')) {
        if (!word.empty())
            overrides.push_back(parse_override("--panel", {word.begin(), word.end()}));
    }
    lab::Chart chart = chart_run(source, overrides, command.trace);
    chart.title = panel.substr(0, colon);
    return chart;
}

int plot(const PlotCommand& command) {
    lab::check_picture_name(command.out);
    check_replaceable(command.out, command.force);
    catch_interrupts();
    std::vector<lab::Chart> charts;
    for (const std::string& source : command.sources) {
        if (!is_scenario(source)) {
            if (!command.overrides.empty() || !command.panels.empty()) {
                throw InputError({source},
                                 "expected a scenario, since --set, --seed and --panel change what "
                                 "is simulated");
            }
            charts.push_back(
                lab::chart_of(*open_feed(source, command.key_file, command.wait_s), command.trace));
            if (command.sources.size() > 1) charts.back().title = source;
        } else if (command.panels.empty()) {
            charts.push_back(chart_run(source, command.overrides, command.trace));
        }
        for (const std::string& panel : command.panels)
            charts.push_back(chart_panel(command, source, panel));
    }
    lab::draw(charts, command.out);
    log::info("wrote " + command.out);
    return exit_done;
}

void declare_plot(Options& options, PlotCommand& command) {
    lab::Trace& trace = command.trace;
    options
        .texts("sources", "", command.sources,
               "Recordings, a world's HOST:PORT, or a scenario to run; a panel for each")
        .required();
    options.text("--out", "F", command.out, "The picture: .png, .svg or .pdf (plot.png)");
    options.flag("--force", command.force, "Replace the picture if it exists");
    const auto choose = [&trace](const std::string& text) {
        if (const auto id = parse_count(text); id && *id < limits::animals) {
            trace.animal = static_cast<AnimalId>(*id);
        } else {
            trace.species = text;
        }
    };
    std::vector<Option> of_the_world{
        options.flag("--paths", trace.paths, "Draw where every animal went"),
        options.flag("--populations", trace.populations,
                     "Draw how many of each species are alive (the default where any breeds)"),
        options.flag("--genes", trace.genes, "Draw how far the mean of each gene has moved"),
        options.text("--gene", "NAME", trace.gene, "Draw one gene's mean and spread")};
    const std::vector<Option> of_an_animal{
        options.value("--animal", "N|SPECIES", choose,
                      "Whose signals (the first animal with a brain)"),
        options.list(
            "--signals", "A,B", trace.signals,
            "Sensors, drives, emotions, nodes, speed, x, y or z (those marked plot in the brain)"),
        options.text("--against", "SIGNAL", trace.against, "The signal along the bottom (time)")};
    for (auto one = of_the_world.begin(); one != of_the_world.end(); ++one) {
        for (auto other = of_the_world.begin(); other != one; ++other) one->excludes(*other);
        for (const Option& other : of_an_animal) one->excludes(other);
    }
    options.number("--from", "S", trace.from_s, 0, limits::duration_s,
                   "Start at this simulated second");
    options.number("--until", "S", trace.until_s, 0, limits::duration_s,
                   "Stop at this simulated second");
    options.overrides(command.overrides);
    options.texts("--panel", "'TITLE: PATH=VALUE ...'", command.panels,
                  "A panel with the scenario changed so; may be repeated");
    options.key_file(command.key_file);
    options.number("--wait", "S", command.wait_s, 0, 1e9, "Seconds to wait for a world (60)");
}

}  // namespace

Command plot_command() {
    return command("plot", "Draw an animal's signals, or paths, populations or genes",
                   "scare --signals flight-zone,fear --out fear.png", declare_plot, plot);
}

}  // namespace skittish::cli
