#include <fmt/core.h>

#include "cli/commands.hpp"
#include "cli/tracks/track_options.hpp"
#include "common/os/log.hpp"
#include "common/os/process.hpp"
#include "common/recording/recorder.hpp"
#include "common/text.hpp"
#include "lab/measures/analysis/analysis.hpp"
#include "lab/tracks/import.hpp"
#include "lab/tracks/read.hpp"

namespace skittish::cli {
namespace {

/// What `analyze` and `import` share.
struct TrackSelection {
    std::vector<std::string> files;
    lab::TrackHints hints;
    double from_s = 0;
    double until_s = std::numeric_limits<double>::infinity();

    void declare(Options& options) {
        options.number("--from", "S", from_s, 0, 1e12, "Start this long after the first sample");
        options.number("--until", "S", until_s, 0, 1e12, "Stop this long after the first sample");
        declare_hints(options, hints);
    }

    [[nodiscard]] std::vector<lab::TrackStream> read() const {
        if (until_s <= from_s) throw InputError({"--until"}, "expected a time after --from");
        Warnings warnings;
        std::vector<lab::TrackStream> streams = lab::read_track_streams(files, hints, warnings);
        log::warn(warnings);
        return streams;
    }
};

struct AnalyzeCommand {
    TrackSelection selection;
    lab::MeasureOptions options;
    bool no_complexity = false;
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
        check_not_a_source(out, command.selection.files, command.selection.hints);
        check_replaceable(out, command.overwrite);
    }
}

int analyze(const AnalyzeCommand& command) {
    check_outputs(command);
    TrackSelection selection = command.selection;
    selection.hints.default_kind = command.options.kind;
    lab::MeasureOptions options = command.options;
    options.from_s = selection.from_s;
    options.until_s = selection.until_s;
    options.complexity = !command.no_complexity;
    options.series = !command.series.empty() || !command.plot.empty();
    const lab::Analysis analysis = lab::analyse(selection.read(), options);
    if (analysis.whole.samples < 2)
        log::warn("warning: there are fewer than two samples, so nothing can be measured");

    if (command.options.kind.empty()) log::warn(lab::kinds_left_out(analysis));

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

lab::Fix parse_origin(const std::string& text) {
    const std::size_t comma = text.find(',');
    const auto x = parse_number(text.substr(0, comma));
    const auto y = comma == std::string::npos ? std::nullopt : parse_number(text.substr(comma + 1));
    if (!x || !y || std::abs(*x) + std::abs(*y) > 1e12)
        throw InputError({"--origin " + excerpt(text)}, "expected X,Y in metres, such as -40,-40");
    return {*x, *y};
}

void declare_analyze(Options& options, AnalyzeCommand& command) {
    lab::MeasureOptions& measure = command.options;
    options
        .texts("tracks", "", command.selection.files,
               "Recordings, tables of tracks, or folders of them")
        .required();
    options.text("--kind", "K", measure.kind, "The kind to measure (the most numerous)");
    options.text("--threat", "K", measure.threat,
                 "The kind to measure distance to (its predators)");
    options.flag("--json", command.json, "Print one JSON object");
    options.text("--series", "F.csv", command.series,
                 "Write every sample's measures; - prints them");
    options.text("--plot", "F", command.plot, "Draw a panel for each track: .png, .svg or .pdf");
    options.flag("--force", command.overwrite, "Overwrite the series and the plot if they exist");
    options.list("--show", "A,B", command.subjects,
                 "What to plot: measures against time (the first four), paths or singular_values");
    options.number("--step", "S", measure.step_s, 1e-6, 1e9,
                   "Use one sample in each S seconds (all)");
    options.value(
        "--origin", "X,Y", [&](const std::string& text) { measure.origin = parse_origin(text); },
        "The origin for complexity (0,0)");
    options.flag("--no-complexity", command.no_complexity, "Leave out the one slow measure");
    command.selection.declare(options);
}

struct ImportCommand {
    TrackSelection selection;
    std::string out;
    bool overwrite = false;
};

int import_real_tracks(const ImportCommand& command) {
    TrackSelection selection = command.selection;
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

    const std::vector<lab::TrackStream> streams = selection.read();
    if (streams.size() > 1) {
        throw InputError({streams[1].name},
                         fmt::format("a recording holds one herd, but here are {} separate tracks; "
                                     "import one, or give --files together if they are one herd",
                                     streams.size()));
    }
    lab::TrackStream stream = streams.front();
    stream.replay = [&](const lab::SampleSink& sink) {
        streams.front().replay([&](double time_s, std::span<const lab::Sighting> sightings) {
            if (time_s >= selection.from_s && time_s <= selection.until_s) sink(time_s, sightings);
        });
    };
    if (stream.length_unit != "m") log::warn("warning: each unit is recorded as a metre");
    if (stream.time_unit != "s") log::warn("warning: each frame is recorded as a second");
    Warnings warnings;
    lab::import_tracks(lab::tracks_of(stream), out, command.overwrite, warnings);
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
    options.text("--kind", "K", command.selection.hints.default_kind,
                 "The animals' kind, if the file has none; it chooses their figure");
    command.selection.declare(options);
}

}  // namespace

std::vector<Command> track_commands() {
    return {command("analyze", "Measure a herd, in recordings or real tracks",
                    "meadow.herd --plot meadow.png", declare_analyze, analyze),
            command("import", "Turn real tracks into a recording, for the viewer",
                    "collars.csv --out collars.herd", declare_import, import_real_tracks)};
}

}  // namespace skittish::cli
