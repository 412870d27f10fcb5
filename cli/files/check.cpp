#include <fmt/core.h>

#include <ranges>

#include "body/species_file.hpp"
#include "brain/files/format.hpp"
#include "brain/files/thesis.hpp"
#include "cli/commands.hpp"
#include "cli/files/catalogue.hpp"
#include "common/os/log.hpp"
#include "common/os/output_file.hpp"
#include "common/os/process.hpp"
#include "common/os/tool.hpp"
#include "common/text.hpp"
#include "figure/figure_file.hpp"
#include "figure/land/scenery.hpp"
#include "figure/model.hpp"
#include "figure/with_figures.hpp"
#include "lab/sweep/experiment_file.hpp"
#include "server/map_program.hpp"
#include "world/model.hpp"
#include "world/modules/swarms/moods.hpp"
#include "world/scenario/settings_loader.hpp"

namespace skittish::cli {
namespace {

std::string check_brain(const xml::Node& root, Sources& sources, Warnings& warnings) {
    const brain::Program program = brain::load(root, sources, warnings, sense_names());
    const auto count = [&](brain::Part part) {
        return static_cast<std::size_t>(
            std::ranges::count(program.units, part, &brain::Program::Unit::part));
    };
    using enum brain::Part;
    if (program.script)
        return fmt::format("a BAMUVA brain with {} and {}", counted(count(top), "pattern"),
                           counted(count(bottom), "step"));
    return fmt::format("a brain with {}, {}, {} and {}", counted(count(sensor), "sensor"),
                       counted(count(drive), "drive"), counted(count(emotion), "emotion"),
                       counted(count(top) + count(intermediate) + count(bottom), "node"));
}

std::string check_figure(const std::string& key, Sources& sources) {
    figure::Figure figure = figure::load_figure(sources, key, {});
    figure::import_models(figure, sources);
    return "a figure with " + counted(figure.joints.size(), "joint");
}

/// A broken model stops only a picture, and not a run, so it gets a warning.
void check_models(const Model& scenario, Warnings& warnings) {
    if (!figure::can_import_models()) return;
    try {
        Sources sources;
        for (const Species& species : scenario.settings.conditions().species) {
            if (!is_bare_name(species.figure)) check_figure(species.figure, sources);
        }
        figure::land::scenery_meshes(scenario);
    } catch (const InputError& error) {
        warnings.add(fmt::format("this cannot be drawn: {}", error.what()));
    }
}

/// Studies are read by a program of their own.
std::string check_study(const std::string& argument) {
    const ToolResult result =
        run_tool({program_folder() / "skittish-study", "--check", "--", argument});
    if (result.end != ToolResult::End::succeeded) throw InputError(result.last_error);
    return std::string(trimmed(result.out.substr(result.out.rfind(" is ") + 4)));
}

/// Loads the file as a run would, and says what it is.
std::string check_file(const std::string& argument, std::vector<std::string>& details,
                       Warnings& warnings) {
    const auto sources = std::make_shared<Sources>();
    std::string_view folder = "scenarios";
    for (const Category& category : categories | std::views::reverse) {
        if (index_of(shipped_names(category.folder), argument)) folder = category.folder;
    }
    const Source source = sources->open(key_of_argument(argument, folder), {});
    if (has_extension(argument, ".geom")) return check_figure(source.key, *sources);
    const xml::Node root = xml::parse(source);
    if (root.name == "figure") return check_figure(source.key, *sources);
    if (root.name == "scenario") {
        const auto scenario = figure::with_figures(
            parse_scenario(source.key, std::string(source.bytes), {}, warnings, map_reader()));
        details = scenario->map_summaries;
        check_models(*scenario, warnings);
        return fmt::format("a scenario with {} for {}", counted(scenario->animals, "animal"),
                           counted(scenario->ticks, "tick"));
    }
    if (root.name == "experiment") {
        const lab::Experiment experiment = lab::load_experiment(source, warnings);
        return fmt::format("an experiment with {} on {}",
                           counted(experiment.cells.size(), "combination"),
                           counted(experiment.seeds, "seed"));
    }
    if (root.name == "study") return check_study(argument);
    if (root.name == "tuning") return "a tuning of " + counted(read_tunings(root).size(), "value");
    if (root.name == "species") {
        SettingsLoader loader({.name = "scenario", .place = root.place}, sources);
        loader.add_species(source);
        const Settings settings = std::move(loader).load({}, warnings);
        return "the species " + settings.conditions().species.front().name;
    }
    if (root.name == "presets") {
        std::ignore = flight::load_presets(*sources, "", source.key, {});
        return "presets for a swarm's moods";
    }
    if (root.name == "brain" || root.name == "bamuva" || brain::thesis::is_whole_brain(root))
        return check_brain(root, *sources, warnings);
    if (is_thesis_nose(root)) {
        Nose nose;
        read_thesis_nose(root, nose);
        return "a receptor matrix in the thesis's format";
    }
    if (brain::thesis::is_thesis_file(root)) {
        brain::thesis::check_part(root, warnings);
        return "part of a brain in the thesis's format";
    }
    constexpr auto roots =
        std::to_array<std::string_view>({"scenario", "species", "brain", "bamuva", "tuning",
                                         "figure", "experiment", "presets", "study", "contents"});
    throw InputError(root.place.location(), fmt::format("<{}>: {}", excerpt(root.name),
                                                        expected_one_of(root.name, roots)));
}

int check(const std::vector<std::string>& files) {
    int status = exit_done;
    for (const std::string& file : files) {
        status = std::max(
            status, guarded_main([&] {
                Warnings warnings;
                std::vector<std::string> details;
                const std::string what = check_file(file, details, warnings);
                log::warn(warnings);
                const std::size_t count = warnings.lines().size();
                fmt::print("{} is {}{}\n", file, what,
                           count == 0 ? "" : fmt::format(" ({})", counted(count, "warning")));
                for (const std::string& detail : details) fmt::print("  {}\n", detail);
                return exit_done;
            }));
    }
    return status;
}

void declare_check(Options& options, std::vector<std::string>& files) {
    options.texts("files", "", files, "XML files").required();
}

}  // namespace

Command check_command() {
    return command("check", "Check any of Skittish's XML files", "my-meadow.xml", declare_check,
                   check);
}

}  // namespace skittish::cli
