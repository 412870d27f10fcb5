#include <fmt/core.h>

#include "cli/commands.hpp"
#include "common/log.hpp"
#include "common/output_file.hpp"
#include "common/text.hpp"
#include "common/tool.hpp"

namespace skittish::cli {
namespace {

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
    World world(load_scenario(name, overrides, warnings));
    log::warn(warnings);
    const Scenario& scenario = world.scenario();
    const double duration_s = std::min(scenario.ticks / scenario.tick_rate_hz, trace.until_s);
    const TemporaryFolder folder;
    Taping taping(world, folder.path("run.herd"), 4000 / std::max(duration_s, 1.0), false);
    while (world.time_s() < duration_s) {
        if (interrupted()) throw std::runtime_error("interrupted");
        world.step();
        taping.follow(wall_time_s());
    }
    taping.close();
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

}  // namespace

int plot(const PlotCommand& command) {
    lab::check_picture_name(command.out);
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

}  // namespace skittish::cli
