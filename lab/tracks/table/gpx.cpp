#include "lab/tracks/table/gpx.hpp"

#include <fmt/core.h>

#include <pugixml.hpp>

#include "common/text.hpp"
#include "common/xml/syntax_error.hpp"
#include "lab/tracks/table/stamp.hpp"
#include "lab/tracks/table/text.hpp"
#include "lab/tracks/track_stream.hpp"

namespace skittish::lab {
namespace {

using GpxNodes = std::vector<pugi::xml_node>;

/// Whatever prefix the file gives to GPX's namespace.
bool is_called(pugi::xml_node node, std::string_view name) {
    const std::string_view whole = node.name();
    return whole.substr(whole.find(':') + 1) == name;
}

GpxNodes children_called(pugi::xml_node parent, std::string_view name) {
    GpxNodes nodes;
    for (const pugi::xml_node child : parent.children()) {
        if (is_called(child, name)) nodes.push_back(child);
    }
    return nodes;
}

std::string_view text_of_child(pugi::xml_node parent, std::string_view name) {
    const auto has_name = [&](pugi::xml_node child) { return is_called(child, name); };
    return trimmed(parent.find_child(has_name).text().get());
}

struct GpxTrack {
    std::string name;
    std::string_view type;
    GpxNodes points;
};

/// Whether each track ends before the next begins, as a logger's days or sessions do.
bool follow_one_another(std::span<const GpxTrack> tracks) {
    std::vector<std::pair<double, double>> spans;
    for (const GpxTrack& track : tracks) {
        double first = undefined;
        double last = undefined;
        for (const pugi::xml_node point : track.points) {
            const auto stamp = parse_stamp(text_of_child(point, "time"));
            if (!stamp || !stamp->date) continue;
            const double time = 86'400.0 * stamp->date->day(DateOrder::ymd).value_or(0) +
                                stamp->clock_s.value_or(0) - stamp->zone_s;
            first = std::fmin(first, time);
            last = std::fmax(last, time);
        }
        if (!std::isnan(first)) spans.emplace_back(first, last);
    }
    std::ranges::sort(spans);
    const auto overlap = [](const auto& a, const auto& b) { return b.first < a.second || a == b; };
    return std::ranges::adjacent_find(spans, overlap) == spans.end();
}

std::vector<GpxTrack> tracks_in_gpx(pugi::xml_node root) {
    std::vector<GpxTrack> tracks;
    for (const pugi::xml_node node : children_called(root, "trk")) {
        GpxTrack track{std::string(text_of_child(node, "name")), text_of_child(node, "type"), {}};
        for (const pugi::xml_node segment : children_called(node, "trkseg"))
            std::ranges::copy(children_called(segment, "trkpt"), std::back_inserter(track.points));
        if (track.name.empty()) track.name = fmt::format("track {}", tracks.size() + 1);
        if (!track.points.empty()) tracks.push_back(std::move(track));
    }
    // One logger's tracks are named by day or by default, so the file's name says more.
    if (!tracks.empty() && follow_one_another(tracks)) {
        const std::string name = is_animal_name(tracks.front().name) ? tracks.front().name : "";
        for (GpxTrack& track : tracks) track.name = name;
        return tracks;
    }
    // Tracks that share a name and a time are different animals.
    std::ranges::stable_sort(tracks, {}, &GpxTrack::name);
    for (auto first = tracks.begin(); first != tracks.end();) {
        const auto end =
            std::ranges::upper_bound(first, tracks.end(), first->name, {}, &GpxTrack::name);
        const bool is_one_animal = follow_one_another({first, end});
        for (int number = 1; first != end; ++first, ++number) {
            if (!is_one_animal) first->name += fmt::format(" {}", number);
        }
    }
    return tracks;
}

}  // namespace

bool is_gpx(std::string_view text) {
    text = trimmed(text).substr(0, 4096);
    return text.starts_with("<?xml") || text.starts_with("<kml") ||
           (text.starts_with('<') && (text.find("<gpx") != std::string_view::npos));
}

Table gpx_table(const std::string& name, std::string_view text, const TrackHints& hints) {
    // An element takes the memory of about four cells, and an attribute of two.
    const auto count = [&](char mark) {
        return static_cast<std::size_t>(std::ranges::count(text, mark));
    };
    check_table_cells(name, 3 * count('<') + 2 * count('='), hints);
    std::vector<std::ptrdiff_t> line_ends;
    for (std::size_t at = 0; (at = text.find('\n', at)) != std::string::npos; ++at)
        line_ends.push_back(static_cast<std::ptrdiff_t>(at));
    const auto line_at = [&](std::ptrdiff_t offset) {
        return static_cast<int>(std::ranges::lower_bound(line_ends, offset) - line_ends.begin()) +
               1;
    };

    pugi::xml_document document;
    const pugi::xml_parse_result result =
        document.load_buffer(text.data(), text.size(),
                             pugi::parse_default | pugi::parse_embed_pcdata, pugi::encoding_utf8);
    if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
    if (!result) {
        const xml::SyntaxError error = xml::find_syntax_error(text);
        throw InputError({name, error.line}, "this XML is broken or cut short: " + error.message);
    }
    const pugi::xml_node root = document.document_element();
    const Location place{name, line_at(root.offset_debug())};
    if (!is_called(root, "gpx")) {
        throw InputError(place,
                         fmt::format("expected a table or GPX, but this is XML with the root "
                                     "<{}>; convert it to either",
                                     excerpt(root.name())));
    }

    Table table{place, ',', {"name", "type", "time (UTC)", "lon", "lat", "missing"}, {}};
    const auto add = [&](std::string_view animal, std::string_view type, pugi::xml_node point) {
        const std::array<std::string_view, 6> cells{
            animal,
            type,
            text_of_child(point, "time"),
            point.attribute("lon").value(),
            point.attribute("lat").value(),
            text_of_child(point, "fix") == "none" ? "true" : ""};
        table.cells.add_row(cells, line_at(point.offset_debug()));
    };
    for (const GpxTrack& track : tracks_in_gpx(root)) {
        const std::string animal = excerpt(track.name, 100);
        const std::string_view kind = is_animal_name(track.type) ? track.type : "";
        for (const pugi::xml_node point : track.points) add(animal, kind, point);
    }
    if (table.size() == 0) {
        for (const pugi::xml_node point : children_called(root, "wpt"))
            add(text_of_child(point, "name"), "", point);
    }
    const auto has_time = [&](const Cells::Row& row) { return !table.cells.at(row, 2).empty(); };
    if (std::ranges::none_of(table.cells.rows, has_time))
        throw InputError(place, "expected track points or waypoints that have a <time>");
    return table;
}

}  // namespace skittish::lab
