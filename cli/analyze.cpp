#include <fmt/core.h>

#include <filesystem>

#include "cli/commands.hpp"
#include "common/file_kinds.hpp"
#include "common/os/log.hpp"
#include "common/os/process.hpp"
#include "common/recording/recorder.hpp"
#include "common/text.hpp"
#include "lab/measures/analysis/request.hpp"
#include "lab/tracks/files.hpp"
#include "lab/tracks/import.hpp"

namespace skittish::cli {
namespace {

/// Logs the warnings of `work`, and does so too if it then fails, since they may say why.
auto with_warnings_logged(const auto& work) {
    Warnings warnings;
    try {
        auto result = work(warnings);
        log::warn(warnings);
        return result;
    } catch (const InputError&) {
        log::warn(warnings);
        throw;
    }
}

/// Throws if writing `out` would replace one of the files that `sources` stand for.
void check_not_a_source(const std::string& out, const std::vector<std::string>& sources,
                        const lab::TrackHints& hints) {
    std::error_code absent;
    if (!std::filesystem::exists(out, absent)) return;
    Warnings ignored_warnings;
    for (const std::string& file : lab::track_files(sources, hints, ignored_warnings)) {
        if (std::filesystem::equivalent(file, out, absent))
            throw InputError({out}, "expected a name to write to, but this file is being read");
    }
}

struct AnalyzeCommand {
    lab::AnalysisRequest request;
    bool json = false;
    bool overwrite = false;
    std::string series;
    std::string plot;
    std::vector<std::string> subjects;
};

void check_outputs(const AnalyzeCommand& command) {
    if (command.series == "-" && command.json)
        throw InputError({"--series -"}, "expected a file, since --json has the standard output");
    if (!command.plot.empty() && command.plot == command.series)
        throw InputError({command.plot}, "expected one name for --series and another for --plot");
    if (command.plot.empty() && !command.subjects.empty())
        throw InputError({"--show"}, "expected --plot as well, with the name of a picture");
    if (!command.plot.empty()) lab::check_picture_name(command.plot);
    lab::check_subjects(command.subjects);
    for (const std::string& out : {command.series, command.plot}) {
        check_not_a_source(out, command.request.selection.files, command.request.selection.hints);
        check_replaceable(out, command.overwrite);
    }
}

int analyze(const AnalyzeCommand& command) {
    for (const std::string& file : command.request.selection.files)
        refuse_xml(file, "a recording or real tracks");
    check_outputs(command);
    lab::AnalysisRequest request = command.request;
    request.measure.series = !command.series.empty() || !command.plot.empty();
    const lab::Analysis analysis =
        with_warnings_logged([&](Warnings& warnings) { return request.perform(warnings); });

    // The series takes its place last, so that a plot which fails leaves both old files.
    std::optional<OutputFile> series;
    if (!command.series.empty()) lab::write_series(analysis, series.emplace(command.series));
    if (!command.plot.empty()) {
        const std::vector<std::string> usual{"speed", "polarisation", "cohesion",
                                             "nearest_neighbour"};
        lab::draw(lab::charts_of(analysis, command.subjects.empty() ? usual : command.subjects),
                  command.plot);
        log::info("wrote " + command.plot);
    }
    if (series) series->finish();
    if (series && command.series != "-") log::info("wrote " + command.series);
    if (command.series != "-")
        fmt::print("{}", command.json ? lab::as_json(analysis) + '\n' : lab::as_table(analysis));
    return exit_done;
}

void declare_analyze(Options& options, AnalyzeCommand& command) {
    options
        .texts("tracks", "", command.request.selection.files,
               "Recordings, tables of tracks, or folders of them")
        .required();
    options.flag("--json", command.json, "Print one JSON object");
    options.text("--series", "F.csv", command.series,
                 "Write every sample's measures; - prints them");
    options.text("--plot", "F", command.plot, "Draw a panel for each track: .png, .svg or .pdf");
    options.flag("--force", command.overwrite, "Overwrite the series and the plot if they exist");
    options.list("--show", "A,B", command.subjects,
                 "What to plot: measures against time (the first four), paths or singular_values");
    options.add(command.request.options());
}

struct ImportCommand {
    lab::TrackSelection selection;
    std::string out;
    std::string land;
    bool overwrite = false;
};

int import_real_tracks(const ImportCommand& command) {
    lab::TrackSelection selection = command.selection;
    for (const std::string& file : selection.files) refuse_xml(file, "real tracks");
    std::string out = command.out;
    // As with export, the last name may be the one to write.
    if (out.empty() && selection.files.size() > 1 &&
        has_extension(selection.files.back(), ".herd")) {
        out = selection.files.back();
        selection.files.pop_back();
    }
    if (out.empty()) throw InputError("expected a name for the recording, as in --out flock.herd");
    check_not_a_source(out, selection.files, selection.hints);
    Recorder::check_destination(out, command.overwrite);

    std::optional<lab::ImportLand> land;
    if (!command.land.empty()) {
        land = with_warnings_logged(
            [&](Warnings& warnings) { return lab::ImportLand::of(command.land, warnings); });
        if (const auto& site = land->scenario->land.site) selection.hints.origin = site->centre();
    }
    const std::vector<lab::TrackStream> streams =
        with_warnings_logged([&](Warnings& warnings) { return selection.read(warnings); });
    if (streams.size() > 1) {
        throw InputError({streams[1].name},
                         fmt::format("a recording holds one herd, but here are {} separate tracks; "
                                     "import one, or give --files together if they are one herd",
                                     streams.size()));
    }
    lab::TrackStream stream = streams.front();
    stream.replay = [&](const lab::SampleSink& sink) {
        streams.front().replay([&](double time_s, std::span<const lab::Sighting> sightings) {
            if (selection.covers(time_s)) sink(time_s, sightings);
        });
    };
    if (stream.length_unit != "m") log::warn("warning: each unit is recorded as a metre");
    if (stream.time_unit != "s") log::warn("warning: each frame is recorded as a second");
    Warnings warnings;
    if (land) land->start_utc_s = stream.start_utc_s;
    lab::import_tracks(lab::tracks_of(stream), land, out, command.overwrite, warnings);
    log::warn(warnings);
    fmt::print("{}Wrote {} animals to {}\n", lab::account_of(streams),
               with_commas(stream.animals.size()), out);
    return exit_done;
}

void declare_import(Options& options, ImportCommand& command) {
    options
        .texts("tracks", "", command.selection.files,
               "A table of tracks, or a file for each animal")
        .required();
    options.text("--out", "FILE.herd", command.out, "The recording to write");
    options.flag("--force", command.overwrite, "Overwrite the recording if it exists");
    options.text("--land", "SCENARIO", command.land,
                 "Lay the tracks on the land of this scenario, or of this recording");
    options.text("--kind", "K", command.selection.hints.default_kind,
                 "The animals' kind, if the file has none; it chooses their figure");
    options.add(command.selection.options());
}

}  // namespace

std::vector<Command> track_commands() {
    return {command("analyze", "Measure a herd, in recordings or real tracks",
                    "meadow.herd --plot meadow.png", declare_analyze, analyze),
            command("import", "Turn real tracks into a recording, for the viewer",
                    "collars.csv --out collars.herd", declare_import, import_real_tracks)};
}

}  // namespace skittish::cli
