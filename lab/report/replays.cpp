#include "lab/report/replays.hpp"

#include <fmt/core.h>

#include "common/os/process.hpp"
#include "common/os/tool.hpp"
#include "common/text.hpp"
#include "figure/with_figures.hpp"
#include "lab/exports/replay_page.hpp"
#include "lab/report/html_table.hpp"
#include "server/run/run_recorder.hpp"

namespace skittish::lab {
namespace {

constexpr double replay_frames_per_s = 10;
constexpr std::string_view replay_folder = "replays";

struct ResultRow {
    std::uint64_t number = 0;
    std::size_t cell = 0;
    std::uint32_t seed = 0;
    TrialResult result;
};

/// Returns how many there are.
std::uint64_t for_each_row(const Results& results,
                           const std::function<void(const ResultRow&)>& visit) {
    std::uint64_t count = 0;
    for (std::size_t cell = 0; cell < results.experiment().cells.size(); ++cell) {
        for (auto& [seed, result] : results.findings(cell))
            visit({++count, cell, seed, std::move(result)});
    }
    return count;
}

/// A page is named for its run's hash, which stays the same when the sweep grows and the rows move.
std::string replay_name(const TrialResult& result) {
    return fmt::format("{}/{}.html", replay_folder, result.hash);
}

bool has_replay(const Results& results, const TrialResult& result) {
    std::error_code absent;
    return result.ok() && result.hash.find_first_not_of("0123456789abcdef") == std::string::npos &&
           std::filesystem::exists(results.path(replay_name(result)), absent);
}

void stop_replay_if_interrupted(double /*share*/ = 0) {
    if (interrupted()) throw std::runtime_error("interrupted; the replay was not written");
}

/// Returns its hash.
std::string record_again(const Experiment& experiment, const ResultRow& row,
                         const std::string& path) {
    Recipe recipe = experiment.sources;
    recipe.overrides = experiment.overrides_of(row.cell, row.seed);
    World world(figure::with_textures(load_scenario(recipe)), Machine{Threads(0)});
    RunRecorder recorder(world, path, replay_frames_per_s, false);
    while (!world.over()) {
        stop_replay_if_interrupted();
        world.step();
        recorder.follow(wall_time_s());
    }
    recorder.close();
    return world.hash();
}

}  // namespace

std::string write_replay(const Results& results, std::uint64_t row) {
    const Location table{results.path("results.csv")};
    ResultRow chosen;
    const std::uint64_t rows = for_each_row(results, [&](const ResultRow& one) {
        if (one.number == row) chosen = one;
    });
    if (chosen.number == 0)
        throw InputError(table, fmt::format("--replay {}: expected a row from 1 to {}", row, rows));
    if (!chosen.result.ok())
        throw InputError(table,
                         fmt::format("--replay {}: that run {}", row, chosen.result.status()));

    const TemporaryFolder workshop;
    if (record_again(results.experiment(), chosen, workshop.path("run.herd")) !=
        chosen.result.hash) {
        throw InputError(
            table,
            fmt::format("--replay {}: that run no longer comes out the same, since {}", row,
                        chosen.result.model == model_version
                            ? "one of its files has changed"
                            : fmt::format("version {} of the model made it", chosen.result.model)));
    }
    Recording recording(workshop.path("run.herd"));
    std::filesystem::create_directories(results.path(replay_folder));
    std::string path = results.path(replay_name(chosen.result));
    OutputFile out(path);
    export_replay_page(recording, figure::page::usual_megabytes, out, stop_replay_if_interrupted);
    out.finish();
    return path;
}

void link_replays(const Results& results, Html& html) {
    std::vector<ResultRow> rows;
    std::error_code absent;
    if (!std::filesystem::exists(results.path(replay_folder), absent)) return;
    for_each_row(results, [&](const ResultRow& row) {
        if (has_replay(results, row.result)) rows.push_back(row);
    });
    if (rows.empty()) return;

    const Experiment& experiment = results.experiment();
    html.element(R"(h2 id="replays")", "Replays").markup("<figure>");
    std::vector<HtmlTable::Column> columns{{"replay"}, {"seed"}};
    for (const Factor& factor : experiment.factors) columns.push_back({factor.name});
    HtmlTable table(html, std::move(columns));
    for (const ResultRow& row : rows) {
        table.cell().element(fmt::format(R"(a href="{}")", replay_name(row.result)),
                             fmt::format("Play row {}", row.number));
        table.cell().text(std::to_string(row.seed));
        for (std::size_t factor = 0; factor < experiment.factors.size(); ++factor)
            table.cell().text(experiment.label_of(row.cell, factor));
    }
    table.finish();
    html.markup("</figure>\n");
}

}  // namespace skittish::lab
