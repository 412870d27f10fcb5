#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/lives.hpp"
#include "cli/salvage.hpp"
#include "common/os/log.hpp"
#include "common/os/output_file.hpp"
#include "common/os/process.hpp"
#include "common/text.hpp"
#include "figure/glb/document.hpp"
#include "lab/exports/frames.hpp"
#include "lab/exports/maps.hpp"
#include "lab/exports/replay_page.hpp"
#include "lab/exports/table.hpp"
#include "server/replay.hpp"

namespace skittish::cli {
namespace {

using lab::time_field;

struct ExportCommand {
    std::string recording;
    std::string out;
    bool force = false;
    bool salvage = false;
    bool lives = false;
    std::uint32_t cell_m = 0;
    double megabytes = 0;
};

/// Shows how far an export has got, and ends it on Ctrl-C.
std::function<void(Tick)> progress_to(Tick last) {
    catch_interrupts();
    return [last, next_progress_s = wall_time_s() + 2](Tick tick) mutable {
        if (interrupted()) throw std::runtime_error("interrupted; nothing was exported");
        if (wall_time_s() < next_progress_s) return;
        next_progress_s = wall_time_s() + (log::is_terminal() ? 0.25 : 10);
        log::progress(fmt::format("{:.0f}% exported", 100.0 * tick / std::max(last, Tick{1})));
    };
}

void check_and_warn(Recording& recording) {
    Warnings warnings;
    lab::check_for_export(recording, warnings);
    log::warn(warnings);
}

void export_csv(Recording& recording, const std::string& out_path) {
    check_and_warn(recording);
    const auto reached = progress_to(recording.last_tick());
    OutputFile out(out_path);
    lab::ExportedTable table(recording.head(), out);
    lab::for_each_exported_frame(recording, [&](const Frame& frame) {
        reached(frame.tick);
        table.add(frame);
    });
    out.finish();
}

void export_lives(Recording& recording, const std::string& out_path) {
    check_and_warn(recording);
    catch_interrupts();
    OutputFile out(out_path);
    write_lives(recording, out);
    out.finish();
}

void export_glb(Recording& recording, const std::string& out_path) {
    const auto scenario = stored_scenario(recording);
    const figure::FigureSet figure_set(scenario->settings.conditions().species,
                                       scenario->recipe.files, scenario->seed);
    figure::glb::check_size(recording, *scenario, figure_set);
    recording.check_whole();
    const auto reached = progress_to(recording.last_tick());
    OutputFile out(out_path);
    figure::glb::write(*scenario, figure_set,
                       figure::glb::animate(recording, *scenario, figure_set, reached), out);
    out.finish();
}

void export_page(Recording& recording, const ExportCommand& command) {
    recording.check_whole();
    constexpr Tick steps = 1'000;
    const auto reached = progress_to(steps);
    OutputFile out(command.out);
    lab::export_replay_page(
        recording, command.megabytes > 0 ? command.megabytes : figure::page::usual_megabytes, out,
        [&](double share) { reached(static_cast<Tick>(share * steps)); });
    out.finish();
}

void export_map(Recording& recording, const ExportCommand& command) {
    check_and_warn(recording);
    const auto reached = progress_to(recording.last_tick());
    OutputFile out(command.out);
    if (has_extension(command.out, ".cut")) {
        lab::export_cuts(recording, out);
    } else if (has_extension(command.out, ".tif")) {
        lab::export_grazing(recording, command.cell_m, out, reached);
    } else {
        lab::export_points(recording, has_extension(command.out, ".gpkg") ? ".gpkg" : ".geojson",
                           out, reached);
    }
    out.finish();
}

void export_whole(const ExportCommand& command) {
    Recording recording(command.recording);
    Warnings warnings;
    lab::warn_if_unfinished(recording, warnings);
    log::warn(warnings);
    if (command.lives) {
        export_lives(recording, command.out);
    } else if (has_extension(command.out, ".glb")) {
        export_glb(recording, command.out);
    } else if (has_extension(command.out, ".html")) {
        export_page(recording, command);
    } else if (command.out == "-" || has_extension(command.out, ".csv")) {
        export_csv(recording, command.out);
    } else {
        export_map(recording, command);
    }
}

void salvage_csv(const Salvage& salvage, const ExportCommand& command) {
    const auto time_of = [&](Tick tick) { return time_field(tick / salvage.head().tick_rate_hz); };
    OutputFile out(command.out);
    lab::ExportedTable table(salvage.head(), out);
    lab::ExportedFrames frames;
    std::optional<Tick> last;
    salvage.frames([&](const Frame& frame, bool after_loss) {
        if (interrupted()) throw std::runtime_error("interrupted; nothing was exported");
        if (after_loss) {
            log::warn(fmt::format(
                "{}: warning: the frames {}before {} s are lost", command.recording,
                last ? "after " + time_of(*last) + " s and " : "", time_of(frame.tick)));
        }
        table.add(frames.complete(salvage.head(), frame));
        last = frame.tick;
        return true;
    });
    if (!last) throw InputError({command.recording}, "the recording is damaged: no frame is sound");
    out.finish();
    log::info(fmt::format("the last sound frame is at {} s", time_of(*last)));
}

void export_what_is_sound(const ExportCommand& command) {
    try {
        Recording recording(command.recording);
        check_and_warn(recording);
    } catch (const DamagedRecording& error) {
        log::warn("warning: " + error.finding());
    } catch (const InputError& error) {
        log::warn(fmt::format("warning: {}", error.what()));
    }
    const Salvage salvage(command.recording);
    catch_interrupts();
    if (has_extension(command.out, ".herd")) {
        salvage_recording(salvage, command.out);
    } else {
        salvage_csv(salvage, command);
    }
}

void declare_export(Options& options, ExportCommand& command) {
    options.text("recording", "", command.recording, "A recording").required();
    options
        .text("out", "", command.out,
              "OUT.html, which plays in a browser; OUT.csv, or - for standard output; OUT.glb; "
              "points in OUT.gpkg or OUT.geojson; "
              "where the herd grazed in OUT.tif; or the scenario's maps in OUT.cut")
        .required();
    options.flag("--force", command.force, "Overwrite OUT if it exists");
    const Option salvage =
        options.flag("--salvage", command.salvage,
                     "Save what is sound of a damaged recording, as CSV or as a new OUT.herd");
    options
        .flag("--lives", command.lives,
              "Write a row for each animal that ever lived, with its parents and genes")
        .excludes(salvage);
    options.count("--cell", command.cell_m, 1, 10'000,
                  "The side of a cell of OUT.tif, in metres (5)");
    options.number("--max-size", "MB", command.megabytes, figure::page::fewest_megabytes,
                   figure::page::most_megabytes,
                   "The size that OUT.html is thinned to, if it would be larger (25)");
}

int perform_export(const ExportCommand& command) {
    const std::string& out = command.out;
    if (command.lives && out != "-" && !has_extension(out, ".csv"))
        throw InputError({out},
                         "expected a name that ends in .csv for --lives, or - for standard output");
    std::vector<std::string_view> kinds{".csv",     ".html", ".glb", ".gpkg",
                                        ".geojson", ".tif",  ".cut"};
    if (command.salvage) kinds = {".csv", ".herd"};
    if (out != "-" &&
        std::ranges::none_of(kinds, [&](auto kind) { return has_extension(out, kind); })) {
        throw InputError({out}, fmt::format("expected a name that ends in {}, or - for CSV on "
                                            "standard output",
                                            one_of(kinds)));
    }
    if (command.cell_m > 0 && !has_extension(out, ".tif"))
        throw InputError({out}, "expected a name that ends in .tif for --cell");
    if (command.megabytes > 0 && !has_extension(out, ".html"))
        throw InputError({out}, "expected a name that ends in .html for --max-size");
    std::error_code absent;
    if (std::filesystem::equivalent(command.recording, out, absent))
        throw InputError({out}, "this is the recording itself");
    check_replaceable(out, command.force);
    if (command.salvage) {
        export_what_is_sound(command);
    } else {
        export_whole(command);
    }
    if (out != "-") log::info("wrote " + out);
    return exit_done;
}

}  // namespace

Command export_command() {
    return command("export", "Write a recording as a web page, CSV, a map or animated glTF",
                   "meadow.herd meadow.csv", declare_export, perform_export);
}

}  // namespace skittish::cli
