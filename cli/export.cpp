#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/glb/document.hpp"
#include "common/os/log.hpp"
#include "common/os/output_file.hpp"
#include "common/os/process.hpp"
#include "common/recording/recording.hpp"
#include "common/text.hpp"

namespace skittish::cli {
namespace {

/// Appends `value` / 10^decimals exactly, and a comma.
void append_fixed(std::string& line, std::int32_t value, std::size_t decimals) {
    if (value < 0) line += '-';
    const fmt::format_int digits(std::abs(std::int64_t{value}));
    if (digits.size() <= decimals) line.append(decimals + 1 - digits.size(), '0');
    line.append(digits.data(), digits.size());
    line.insert(line.size() - decimals, 1, '.');
    line += ',';
}

/// To a microsecond, without the zeros at the end.
std::string time_field(double seconds) {
    std::string text = fmt::format("{:.6f}", seconds);
    text.erase(std::max(text.find_last_not_of('0'), text.find('.') + 1) + 1);
    return text;
}

void write_rows(const RecordingHead& head, const Frame& frame, OutputFile& out) {
    using enum Frame::Column;
    const std::string time = time_field(frame.tick / head.tick_rate_hz) + ',';
    std::string line;
    for (const AnimalRange& range : head.animals) {
        const std::string kind = ',' + csv_field(range.kind) + ',';
        for (std::size_t id = range.first;
             id < std::min<std::size_t>(range.first + range.count, frame.size()); ++id) {
            line = time;
            line += fmt::format_int(id).c_str();
            line += kind;
            for (const Frame::Column column : {x, y, z, vx, vy, vz})
                append_fixed(line, frame[column][id], 3);
            append_fixed(line, frame[heading][id], 2);
            line += name_of(static_cast<Action>(frame[action][id]));
            line += ',';
            append_fixed(line, frame[fear][id], 3);
            line += name_of(static_cast<Posture>(frame[posture][id]));
            line += '\n';
            out.write(line);
        }
    }
}

void write_csv(Recording& recording, Tick last, const std::function<void(Tick)>& reached,
               OutputFile& out) {
    out.write("time,id,kind,x,y,z,vx,vy,vz,heading,action,fear,posture\n");
    for (std::optional<Tick> tick = 0; tick && *tick <= last; tick = recording.tick_after(*tick)) {
        reached(*tick);
        write_rows(recording.head(), recording.frame_at(*tick), out);
    }
}

void write_glb(const std::string& path, Recording& recording,
               const std::function<void(Tick)>& reached, OutputFile& out) {
    const auto scenario = load_scenario(recording.head().recipe);
    const figure::Cast cast(scenario->settings.conditions().species, scenario->recipe.files,
                            scenario->seed);
    glb::write(*scenario, cast, glb::perform(path, recording, *scenario, cast, reached), out);
}

int export_recording(const std::string& path, const std::string& out_path) {
    if (out_path != "-" && !has_extension(out_path, ".csv") && !has_extension(out_path, ".glb")) {
        throw InputError(
            {out_path},
            "expected a name that ends in .csv or .glb, or - for CSV on standard output");
    }
    Recording recording(path);
    std::error_code absent;
    if (std::filesystem::equivalent(path, out_path, absent))
        throw InputError({out_path}, "this is the recording itself");
    const Tick last = recording.last_tick();
    if (!recording.closed()) {
        log::warn(fmt::format(
            "{}: warning: the run has not ended in good order; this holds its first {} s", path,
            time_field(last / recording.head().tick_rate_hz)));
    }
    catch_interrupts();
    double next_progress_s = wall_time_s() + 2;
    const auto reached = [&](Tick tick) {
        if (interrupted()) throw std::runtime_error("interrupted; nothing was exported");
        if (wall_time_s() < next_progress_s) return;
        next_progress_s = wall_time_s() + (log::is_terminal() ? 0.25 : 10);
        log::progress(fmt::format("{:.0f}% exported", 100.0 * tick / std::max(last, Tick{1})));
    };
    OutputFile out(out_path);
    if (has_extension(out_path, ".glb")) {
        write_glb(path, recording, reached, out);
    } else {
        write_csv(recording, last, reached, out);
    }
    out.finish();
    if (out_path != "-") log::info("wrote " + out_path);
    return exit_done;
}

struct ExportCommand {
    std::string recording;
    std::string out;
};

void declare_export(Options& options, ExportCommand& command) {
    options.text("recording", "", command.recording, "A recording").required();
    options.text("out", "", command.out, "OUT.csv, OUT.glb, or - for CSV on standard output")
        .required();
}

int perform_export(const ExportCommand& command) {
    return export_recording(command.recording, command.out);
}

}  // namespace

Command export_command() {
    return command("export", "Write a recording as CSV, or as animated glTF",
                   "meadow.herd meadow.csv", declare_export, perform_export);
}

}  // namespace skittish::cli
