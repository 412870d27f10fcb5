#include "lab/tracks/table/columns.hpp"

#include <fmt/core.h>

#include <map>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "common/text.hpp"
#include "lab/tracks/survey.hpp"
#include "lab/tracks/table/header.hpp"
#include "lab/tracks/table/usual_names.hpp"

namespace skittish::lab {
namespace {

/// x1 and y1, or Queen_lon and Queen_lat.
std::vector<Layout::Position> wide_positions(const Header& header, const usual::Axes& axes) {
    std::map<std::string, std::array<Layout::Column, 2>> animals;
    for (std::size_t i = 0; i < header.names().size(); ++i) {
        const std::vector<std::string>& words = header.names()[i].words;
        std::string animal;
        std::optional<std::size_t> axis;
        for (const std::string& word : words) {
            const std::string lower = lower_case(word);
            if (!axis && (rank_in(axes.x, lower) || rank_in(axes.y, lower))) {
                axis = rank_in(axes.x, lower) ? 0 : 1;
            } else {
                animal += word;
            }
        }
        const auto is_no_animal = [](const std::string& word) {
            return word.size() > 1 && rank_in(usual::not_animals, lower_case(word));
        };
        if (axis && !animal.empty() && std::ranges::none_of(words, is_no_animal))
            animals[animal].at(*axis) = i;
    }
    std::vector<Layout::Position> positions;
    for (const auto& [animal, columns] : animals) {
        const auto& [x, y] = columns;
        if (x && y) positions.push_back({*x, *y, animal});
    }
    return positions;
}

void find_positions(const Header& header, const TrackHints& hints, Layout& layout) {
    const bool given_plane = !hints.x.empty() || !hints.y.empty();
    const bool given_globe = !hints.longitude.empty() || !hints.latitude.empty();
    for (const auto& [xs, ys, geographic] : usual::axes) {
        if (geographic ? given_plane : given_globe) continue;
        const auto x = geographic ? header.choose(hints.longitude, "--lon", xs)
                                  : header.choose(hints.x, "--x", xs);
        const auto y = geographic ? header.choose(hints.latitude, "--lat", ys)
                                  : header.choose(hints.y, "--y", ys);
        if (!x || !y) continue;
        layout.positions = {{*x, *y, ""}};
        layout.geographic = geographic || is_degrees(header.names()[*x].unit);
        return;
    }
    for (const usual::Axes& axes : usual::axis_words) {
        if (given_plane || given_globe) break;
        layout.positions = wide_positions(header, axes);
        layout.geographic = axes.geographic;
        if (!layout.positions.empty()) return;
    }
    header.lack(
        "expected columns for the position; name them with --x and --y, or --lon and --lat");
}

/// pandas and R rename repeated columns x, y, x.1, y.1 and so on.
void add_numbered_positions(const Header& header, Layout& layout) {
    if (!layout.positions.front().animal.empty()) return;
    for (const Layout::Position& position : wide_positions(header, usual::axis_words.back())) {
        if (parse_count(position.animal) > 0U) layout.positions.push_back(position);
    }
    layout.positions.front().animal = "0";
}

void find_time(const Header& header, const TrackHints& hints, Layout& layout) {
    layout.date = header.choose(hints.date, "--date", usual::dates);
    layout.time = header.choose(hints.time, "--time", usual::times);
    if (hints.time.empty()) {
        for (const std::string_view keys : usual::calendar) {
            const Indices found = header.all(keys);
            if (found.empty()) break;
            layout.calendar.push_back(found.front());
        }
        if (layout.calendar.size() < 3) layout.calendar.clear();
        if (layout.time && index_of(layout.calendar, *layout.time)) layout.time.reset();
        const auto frame = header.best(usual::frames, "--time");
        if (frame && (hints.frames_per_s || (!layout.time && layout.calendar.size() < 4)))
            layout.time = frame;
    }
    if (!layout.time && layout.calendar.size() < 4) layout.time = std::exchange(layout.date, {});
    if (!layout.time && layout.calendar.empty())
        header.lack("expected a column for the time or the frame; name it with --time");
    if (!layout.time) return;
    const ColumnName& name = header.names()[*layout.time];
    layout.counts_frames = rank_in(usual::frames, name.key) || rank_in(usual::frames, name.unit);
}

/// Whether each value of one column always stands beside the same value of another.
bool determines(const Table& table, std::size_t from, std::size_t to) {
    std::unordered_map<std::string_view, std::string_view> seen;
    for (std::size_t row = 0; row < table.size(); ++row) {
        const std::string_view value = table.at(row, to);
        if (seen.try_emplace(table.at(row, from), value).first->second != value) return false;
    }
    return true;
}

/// An id that is new in every row, while time goes on, only numbers the rows.
bool numbers_the_rows(const Table& table, std::size_t column, const Layout& layout) {
    if (table.size() < 3 ||
        (layout.time && table.at(0, *layout.time) == table.at(table.size() - 1, *layout.time)))
        return false;
    std::unordered_set<std::string_view> seen;
    for (std::size_t row = 0; row < table.size(); ++row) {
        if (!seen.insert(table.at(row, column)).second) return false;
    }
    return true;
}

Layout::Column find_id(const Header& header, const Table& table, const Layout& layout) {
    Indices others;
    for (std::size_t i = 0; i < header.names().size(); ++i) {
        const ColumnName& name = header.names()[i];
        if (name.words.size() > 1 && lower_case(name.words.back()) == "id" &&
            !rank_in(usual::not_animal_ids, name.key) && !rank_in(usual::ids, name.key))
            others.push_back(i);
    }
    for (Indices found : {header.all(usual::sure_ids), header.all(usual::ids), others}) {
        std::erase_if(found, [&](std::size_t column) {
            const auto is_empty = [&](std::size_t row) { return table.at(row, column).empty(); };
            return std::ranges::all_of(std::views::iota(std::size_t{0}, table.size()), is_empty) ||
                   numbers_the_rows(table, column, layout);
        });
        if (found.empty()) continue;
        for (const std::size_t other : found | std::views::drop(1)) {
            if (determines(table, found[0], other) && determines(table, other, found[0])) continue;
            header.fail(
                fmt::format("either {0} or {1} could name the animal; give --id {0} or --id {1}",
                            excerpt(table.header[found[0]]), excerpt(table.header[other])));
        }
        return found.front();
    }
    return std::nullopt;
}

/// A column called "type" may as well be the type of the fix, or a behaviour.
Layout::Column find_doubtful_kind(const Header& header, const Table& table) {
    for (const std::size_t column : header.all(usual::maybe_kinds)) {
        for (std::size_t row = 0; row < table.size(); ++row) {
            if (is_animal_name(table.at(row, column))) return column;
        }
    }
    return std::nullopt;
}

}  // namespace

bool names_a_position(std::span<const std::string> names, const TrackHints& hints) {
    if (names.size() < 3) return false;
    const Header header(names, {});
    const auto has = [&](const std::string& given, std::string_view keys) {
        return (!given.empty() && header.called(given)) || !header.all(keys).empty();
    };
    const auto& [globe, plane] = usual::axes;
    return (has(hints.longitude, globe.x) && has(hints.latitude, globe.y)) ||
           (has(hints.x, plane.x) && has(hints.y, plane.y)) ||
           std::ranges::any_of(usual::axis_words, [&](const usual::Axes& axes) {
               return !wide_positions(header, axes).empty();
           });
}

Layout layout_of(const Table& table, const TrackHints& hints) {
    const Header header(table.header, table.header_place);
    Layout layout;
    find_positions(header, hints, layout);
    find_time(header, hints, layout);
    bool wide = layout.positions.size() > 1;
    layout.id =
        hints.id.empty() ? find_id(header, table, layout) : header.choose(hints.id, "--id", "");
    if (!wide && !layout.id && !layout.geographic && hints.x.empty())
        add_numbered_positions(header, layout);
    wide = layout.positions.size() > 1;
    if (wide && layout.id && table.size() > 0 && layout.time &&
        !determines(table, *layout.time, *layout.id)) {
        header.lack("each animal has several positions in a row; choose one with --x and --y");
    }
    if (wide) layout.id.reset();
    // Each cell is visited, so a long header over short rows must not be.
    std::size_t cells = 0;
    for (const Cells::Row& row : table.cells.rows) cells += row.width;
    if (table.size() * layout.positions.size() > 1'000 * cells)
        header.fail("expected rows about as long as this header");

    if (!wide) layout.kind = header.choose(hints.kind, "--kind-column", usual::kinds);
    if (!wide && !layout.kind) layout.kind = find_doubtful_kind(header, table);

    if (hints.trial.empty()) {
        layout.trial = header.all(usual::trials);
    } else if (hints.trial != "none") {
        layout.trial = {header.choose(hints.trial, "--trial", "").value_or(0)};
    }
    std::erase_if(layout.trial, [&](std::size_t i) { return i == layout.id || i == layout.time; });
    layout.true_if_bad = header.all(usual::flags);
    layout.false_if_bad = header.called("visible");
    layout.action = header.called("action");
    layout.fear = header.called("fear");
    layout.posture = header.called("posture");
    return layout;
}

std::string describe(const Layout& layout, const Table& table) {
    const auto name = [&](std::size_t column) { return excerpt(table.header[column], 40); };
    const Layout::Position& first = layout.positions.front();
    std::string text =
        fmt::format("time from {}, position from {} and {}{}",
                    layout.time ? name(*layout.time) : "the calendar's columns", name(first.x),
                    name(first.y), layout.positions.size() > 1 ? " and so on" : "");
    if (layout.id) text += ", animal from " + name(*layout.id);
    if (layout.kind) text += ", kind from " + name(*layout.kind);
    for (const std::size_t column : layout.trial) text += ", trial from " + name(column);
    return text;
}

}  // namespace skittish::lab
