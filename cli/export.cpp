#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/lives.hpp"
#include "cli/salvage.hpp"
#include "common/os/log.hpp"
#include "common/os/output_file.hpp"
#include "common/os/process.hpp"
#include "common/text.hpp"
#include "figure/glb/document.hpp"
#include "lab/exported_frames.hpp"
#include "server/replay.hpp"

namespace skittish::cli {
namespace {

using lab::time_field;

/// Appends `value` / 10^decimals exactly, and a comma.
void append_fixed(std::string& line, std::int32_t value, std::size_t decimals) {
    if (value < 0) line += '-';
    const fmt::format_int digits(std::abs(std::int64_t{value}));
    if (digits.size() <= decimals) line.append(decimals + 1 - digits.size(), '0');
    line.append(digits.data(), digits.size());
    line.insert(line.size() - decimals, 1, '.');
    line += ',';
}

void write_rows(const RecordingHead& head, const Frame& frame, OutputFile& out) {
    using enum Frame::Column;
    const std::string time = time_field(frame.tick / head.tick_rate_hz) + ',';
    std::string line;
    std::string kind_field;
    AnimalId end_of_kind = 0;
    for (std::size_t row = 0; row < frame.size(); ++row) {
        const AnimalId id = frame.ids[row];
        if (id >= end_of_kind) {
            const AnimalRange& range =
                *std::prev(std::ranges::upper_bound(head.animals, id, {}, &AnimalRange::first));
            kind_field = ',' + csv_field(range.kind) + ',';
            end_of_kind = range.first + range.count;
        }
        line = time;
        line += fmt::format_int(id).c_str();
        line += kind_field;
        for (const Frame::Column column : {x, y, z, vx, vy, vz})
            append_fixed(line, frame[column][row], 3);
        append_fixed(line, frame[heading][row], 2);
        line += name_of(static_cast<Action>(frame[action][row]));
        line += ',';
        append_fixed(line, frame[fear][row], 3);
        line += name_of(static_cast<Posture>(frame[posture][row]));
        line += '\n';
        out.write(line);
    }
}

constexpr std::string_view csv_header = "time,id,kind,x,y,z,vx,vy,vz,heading,action,fear,posture\n";

struct ExportCommand {
    std::string recording;
    std::string out;
    bool force = false;
    bool salvage = false;
    bool lives = false;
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
    out.write(csv_header);
    lab::for_each_exported_frame(recording, [&](const Frame& frame) {
        reached(frame.tick);
        write_rows(recording.head(), frame, out);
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

void export_whole(const ExportCommand& command) {
    Recording recording(command.recording);
    Warnings warnings;
    lab::warn_if_unfinished(recording, warnings);
    log::warn(warnings);
    if (command.lives) {
        export_lives(recording, command.out);
    } else if (has_extension(command.out, ".glb")) {
        export_glb(recording, command.out);
    } else {
        export_csv(recording, command.out);
    }
}

void salvage_csv(const Salvage& salvage, const ExportCommand& command) {
    const auto time_of = [&](Tick tick) { return time_field(tick / salvage.head().tick_rate_hz); };
    OutputFile out(command.out);
    out.write(csv_header);
    lab::ExportedFrames frames;
    std::optional<Tick> last;
    salvage.frames([&](const Frame& frame, bool after_loss) {
        if (interrupted()) throw std::runtime_error("interrupted; nothing was exported");
        if (after_loss) {
            log::warn(fmt::format(
                "{}: warning: the frames {}before {} s are lost", command.recording,
                last ? "after " + time_of(*last) + " s and " : "", time_of(frame.tick)));
        }
        write_rows(salvage.head(), frames.complete(salvage.head(), frame), out);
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
    options.text("out", "", command.out, "OUT.csv, OUT.glb, or - for CSV on standard output")
        .required();
    options.flag("--force", command.force, "Overwrite OUT if it exists");
    const Option salvage =
        options.flag("--salvage", command.salvage,
                     "Save what is sound of a damaged recording, as CSV or as a new OUT.herd");
    options
        .flag("--lives", command.lives,
              "Write a row for each animal that ever lived, with its parents and genes")
        .excludes(salvage);
}

int perform_export(const ExportCommand& command) {
    const std::string& out = command.out;
    if (command.lives && out != "-" && !has_extension(out, ".csv"))
        throw InputError({out},
                         "expected a name that ends in .csv for --lives, or - for standard output");
    const std::string_view other_kind = command.salvage ? ".herd" : ".glb";
    if (out != "-" && !has_extension(out, ".csv") && !has_extension(out, other_kind)) {
        throw InputError({out}, fmt::format("expected a name that ends in .csv or {}, or - for CSV "
                                            "on standard output",
                                            other_kind));
    }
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
    return command("export", "Write a recording as CSV, or as animated glTF",
                   "meadow.herd meadow.csv", declare_export, perform_export);
}

}  // namespace skittish::cli
