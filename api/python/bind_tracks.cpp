#include <fmt/core.h>

#include "api/python/binding.hpp"
#include "common/text.hpp"
#include "lab/exports/frames.hpp"
#include "lab/exports/georeference.hpp"
#include "lab/measures/analysis/request.hpp"
#include "lab/tracks/files.hpp"

namespace skittish::python {
namespace {

/// Each option's name, such as "--fps", with the text of its value or of each item.
using Keywords = std::vector<std::pair<std::string, std::vector<std::string>>>;

std::string joined_by_commas(const std::vector<std::string>& items) {
    std::string text;
    for (const std::string& item : items) text += (text.empty() ? "" : ",") + item;
    return text;
}

void take_keywords(const std::vector<TextOption>& options, const Keywords& keywords) {
    std::vector<std::string_view> known(options.size());
    std::ranges::transform(options, known.begin(), &TextOption::name);
    for (const auto& [name, items] : keywords) {
        const auto number = index_of(known, name);
        if (!number)
            throw InputError({excerpt(name)}, "no such option: " + expected_one_of(name, known));
        const TextOption& option = options[*number];
        if (option.kind == TextOption::Kind::flag && !items.empty())
            throw InputError({name}, "expected True or False");
        if (option.kind == TextOption::Kind::list) {
            std::ranges::for_each(items, option.take);
        } else {
            option.take(joined_by_commas(items));
        }
    }
}

/// Returns the time and the rows of each frame, each row's id, the kinds as (name, count), a buffer
/// for each plain Frame::Column, and the warnings. Last come each row's longitude and latitude, and
/// each frame's milliseconds since 1970, which are empty unless the field has a site.
py::tuple read_recording(const std::string& path) {
    Warnings warnings;
    std::vector<double> times_s;
    std::vector<std::int64_t> rows;
    std::vector<AnimalId> ids;
    std::vector<Frame::Values> columns(Frame::plain_columns);
    std::vector<double> degrees;
    std::vector<std::int64_t> utc_ms;
    const RecordingHead head = without_gil([&] {
        Recording recording(path);
        lab::warn_if_unfinished(recording, warnings);
        lab::check_for_export(recording, warnings);
        const auto georeference = lab::georeference_of(recording.head());
        lab::for_each_exported_frame(recording, [&](const Frame& frame) {
            const std::string time = lab::time_field(frame.tick / recording.head().tick_rate_hz);
            times_s.push_back(parse_number(time).value_or(0));
            rows.push_back(std::ssize(frame.ids));
            std::ranges::copy(frame.ids, std::back_inserter(ids));
            for (std::size_t i = 0; i < columns.size(); ++i)
                std::ranges::copy(frame.columns[i], std::back_inserter(columns[i]));
            if (!georeference) return;
            utc_ms.push_back(georeference->utc_ms_at(frame.tick));
            for (std::size_t row = 0; row < frame.size(); ++row) {
                const GlobePoint place = georeference->place_of(frame, row);
                degrees.insert(degrees.end(), {place.longitude, place.latitude});
            }
        });
        return recording.head();
    });
    py::list kinds;
    for (const AnimalRange& range : head.animals)
        kinds.append(py::make_tuple(text_for_python(range.kind), range.count));
    py::list buffers;
    for (std::vector<std::int32_t>& column : columns)
        buffers.append(buffer_of(std::exchange(column, {})));
    return py::make_tuple(buffer_of(times_s), buffer_of(rows), buffer_of(ids), kinds, buffers,
                          lines_of(warnings), buffer_of(degrees), buffer_of(utc_ms));
}

lab::TrackSelection selection_of(const std::vector<std::string>& files,
                                 const std::optional<std::string>& table) {
    return {.files = files, .table = table};
}

/// Returns each track as (name, its animals' names and kinds, rows of time, animal, x and y), then
/// how the files were understood, and the warnings.
py::tuple read_tables(const std::vector<std::string>& files, const Keywords& keywords) {
    lab::TrackSelection selection = selection_of(files, {});
    std::vector<TextOption> options = selection.options();
    options.push_back(text_option("--kind", "", selection.hints.default_kind, ""));
    take_keywords(options, keywords);
    Warnings warnings;
    const auto streams = without_gil([&] { return selection.read(warnings); });
    py::list tracks;
    for (const lab::TrackStream& stream : streams) {
        std::vector<double> rows;
        without_gil([&] {
            stream.replay([&](double time_s, std::span<const lab::Sighting> sightings) {
                for (const lab::Sighting& seen : sightings) {
                    if (selection.covers(time_s) && seen.fix.present())
                        rows.insert(rows.end(), {time_s, static_cast<double>(seen.animal),
                                                 seen.fix.x, seen.fix.y});
                }
            });
        });
        py::list animals;
        for (const lab::Tracks::Animal& animal : stream.animals)
            animals.append(
                py::make_tuple(text_for_python(animal.name), text_for_python(animal.kind)));
        tracks.append(py::make_tuple(text_for_python(stream.name), animals, buffer_of(rows)));
    }
    return py::make_tuple(tracks, text_for_python(lab::account_of(streams)), lines_of(warnings));
}

/// Returns the JSON of `analyze`, each track's rows of time, animals and MEASURES, and the
/// warnings.
py::tuple analyze_tracks(const std::vector<std::string>& files,
                         const std::optional<std::string>& table, const Keywords& keywords,
                         bool with_series) {
    lab::AnalysisRequest request{selection_of(files, table), {.series = with_series}};
    take_keywords(request.options(), keywords);
    Warnings warnings;
    const lab::Analysis analysis = without_gil([&] { return request.perform(warnings); });
    py::list series;
    for (const lab::Measures& part : analysis.parts) {
        std::vector<double> rows;
        for (const lab::Reading& reading : part.series) {
            rows.insert(rows.end(), {reading.time_s, static_cast<double>(reading.animals)});
            rows.insert(rows.end(), reading.values.begin(), reading.values.end());
        }
        series.append(buffer_of(rows));
    }
    return py::make_tuple(lab::as_json(analysis), series, lines_of(warnings));
}

}  // namespace

void bind_tracks(py::module_& module) {
    module.def("is_recording", lab::is_recording_file)
        .def("read_recording", read_recording)
        .def("read_tables", read_tables)
        .def("analyze", analyze_tracks);
    module.attr("MEASURES") =
        std::vector<std::string>(lab::measure_names.begin(), lab::measure_names.end());
}

}  // namespace skittish::python
