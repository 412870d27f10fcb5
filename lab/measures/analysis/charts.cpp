#include <fmt/core.h>

#include <filesystem>
#include <utility>

#include "common/error.hpp"
#include "common/text.hpp"
#include "lab/measures/accumulator.hpp"
#include "lab/measures/analysis/analysis.hpp"

namespace skittish::lab {
namespace {

constexpr std::string_view paths_subject = "paths";
constexpr std::string_view spectrum_subject = "singular_values";
constexpr std::size_t most_points_in_line = 2'000;

/// A long series is drawn as the means of its stretches.
Line line_of_series(std::span<const Reading> series, std::size_t measure) {
    Line line{.colour = measure, .width = 1.5F};
    const std::size_t stretch = series.size() / most_points_in_line + 1;
    for (std::size_t begin = 0; begin < series.size(); begin += stretch) {
        Moments time;
        Moments value;
        for (const Reading& reading :
             series.subspan(begin, std::min(stretch, series.size() - begin))) {
            time.add(reading.time_s);
            value.add(reading.values.at(measure));
        }
        if (value.spread().count > 0)
            line.points.push_back({time.spread().mean, value.spread().mean});
    }
    return line;
}

Chart chart_of_series(const TrackStream& stream, const Measures& measures,
                      std::span<const std::string> subjects) {
    Chart chart{.x_label = fmt::format("time ({})", stream.time_unit)};
    for (const std::string& subject : subjects) {
        const std::size_t measure = index_of(measure_names, subject).value_or(0);
        const std::string unit = unit_of(static_cast<Measure>(measure), stream);
        Line& line = chart.lines.emplace_back(line_of_series(measures.series, measure));
        line.label = unit.empty() ? subject : fmt::format("{} ({})", subject, unit);
        std::ranges::replace(line.label, '_', ' ');
    }
    if (chart.lines.size() == 1) chart.y_label = std::exchange(chart.lines.front().label, "");
    return chart;
}

Chart chart_of_spectrum(const Measures& measures) {
    double sum = 0;
    for (const double value : measures.singular_values) sum += value;
    Line line;
    for (const double value : measures.singular_values) {
        if (value > 0)
            line.points.push_back({static_cast<double>(line.points.size() + 1), value / sum});
    }
    return {.x_label = "rank",
            .y_label = "singular value, as a share of their sum",
            .lines = {line},
            .tight = true,
            .log_y = true};
}

/// For a large herd, the paths of an evenly spaced sample of it, and of every animal of another
/// kind.
Chart chart_of_paths(const TrackStream& stream, const Measures& measures,
                     const MeasureOptions& options) {
    constexpr std::size_t most_animals = 200;
    Chart chart{.x_label = fmt::format("x ({})", stream.length_unit),
                .y_label = fmt::format("y ({})", stream.length_unit),
                .map = true};
    std::vector<std::optional<std::size_t>> line_of(stream.animals.size());
    std::vector<std::string> kinds{lower_case(measures.kind)};
    std::vector<std::size_t> labelled;
    for (std::size_t id = 0; id < line_of.size() && chart.lines.size() < 2 * most_animals; ++id) {
        const std::string& kind = stream.animals[id].kind;
        const std::size_t colour = intern(kinds, lower_case(kind));
        if (colour == 0 && id % (measures.animals / most_animals + 1) != 0) continue;
        line_of[id] = chart.lines.size();
        chart.lines.push_back({.label = index_of(labelled, colour) ? "" : kind,
                               .colour = colour,
                               .width = colour == 0 ? 0.7F : 1.6F});
        intern(labelled, colour);
    }
    const std::size_t stride = measures.samples / most_points_in_line + 1;
    std::size_t sample = 0;
    stream.replay([&](double time_s, std::span<const Sighting> sightings) {
        if (time_s < options.from_s || time_s > options.until_s || sample++ % stride != 0) return;
        for (const Sighting& sighting : sightings) {
            const auto line = line_of[sighting.animal];
            if (line && sighting.fix.present())
                chart.lines[*line].points.push_back({sighting.fix.x, sighting.fix.y});
        }
    });
    return chart;
}

/// A file's own name, or its whole path if another file has that name too.
std::string panel_title(const TrackStream& stream, std::span<const TrackStream> all) {
    const auto own_name = [](const TrackStream& one) {
        return std::filesystem::path(one.name).filename().string();
    };
    return std::ranges::count(all, own_name(stream), own_name) > 1 ? stream.name : own_name(stream);
}

}  // namespace

void check_subjects(std::span<const std::string> subjects) {
    std::vector<std::string_view> known(measure_names.begin(), measure_names.end());
    known.insert(known.end(), {paths_subject, spectrum_subject});
    for (const std::string& subject : subjects) {
        const Location option{"--show " + excerpt(subject)};
        if (!index_of(known, subject)) throw InputError(option, expected_one_of(subject, known));
        if (subjects.size() > 1 && !index_of(measure_names, subject))
            throw InputError(option, "expected this alone, since it has axes of its own");
    }
}

std::vector<Chart> charts_of(const Analysis& analysis, std::span<const std::string> subjects) {
    constexpr std::size_t most_panels = 64;
    if (analysis.streams.size() > most_panels)
        throw InputError({"--plot"}, fmt::format("expected at most {} tracks", most_panels));
    std::vector<Chart> charts;
    for (std::size_t i = 0; i < analysis.streams.size(); ++i) {
        const TrackStream& stream = analysis.streams[i];
        Chart chart;
        if (subjects.front() == paths_subject) {
            chart = chart_of_paths(stream, analysis.parts[i], analysis.options);
        } else if (subjects.front() == spectrum_subject) {
            chart = chart_of_spectrum(analysis.parts[i]);
        } else {
            chart = chart_of_series(stream, analysis.parts[i], subjects);
        }
        chart.title = panel_title(stream, analysis.streams);
        if (std::ranges::any_of(chart.lines, [](const Line& line) { return !line.points.empty(); }))
            charts.push_back(std::move(chart));
    }
    if (charts.empty())
        throw InputError({"--plot"},
                         "there is nothing to draw: this is undefined for these tracks");
    return charts;
}

}  // namespace skittish::lab
