#include "lab/tracks/table/columns.hpp"

#include <fmt/core.h>

#include <ranges>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "common/text.hpp"
#include "lab/tracks/table/positions.hpp"
#include "lab/tracks/table/usual_names.hpp"
#include "lab/tracks/track_stream.hpp"

namespace skittish::lab {
namespace {

/// Such as Bonsai's Value.Item2.Timestamp.
Layout::Column time_by_last_word(const Header& header) {
    for (std::size_t i = 0; i < header.names().size(); ++i) {
        const ColumnName& name = header.names()[i];
        if (header.written()[i].find('.') == std::string::npos || name.words.empty()) continue;
        if (rank_in(usual::time_endings, lower_case(name.words.back())) ||
            name.key.ends_with("timeofday") ||
            (name.key.ends_with("total") && seconds_in(name.unit)))
            return i;
    }
    return std::nullopt;
}

/// Whether a column that has no known use could be the time.
bool has_rising_column(const Table& table, const Layout& layout) {
    std::vector<bool> is_position(table.header.size());
    for (const Layout::Position& position : layout.positions) {
        for (const Layout::Point& point : position.points)
            is_position[point.x] = is_position[point.y] = true;
    }
    for (std::size_t column = 0; column < table.header.size(); ++column) {
        if (is_position[column] || table.header[column].empty()) continue;
        const auto rises = [&](std::size_t row) {
            const std::string_view cell = table.at(row, column);
            const std::string_view before = table.at(row - 1, column);
            const auto number = parse_number(cell);
            return number ? number > parse_number(before) : cell > before;
        };
        if (table.size() > 1 && std::ranges::all_of(std::views::iota(1UL, table.size()), rises))
            return true;
    }
    return false;
}

void find_time(const Header& header, const TrackHints& hints, Layout& layout) {
    if (hints.time == "row" && !header.called("row")) return;
    const KnownLayout& known = *layout.known;
    layout.date = header.choose(hints.date, "--date", usual::dates);
    layout.time = header.choose(hints.time, "--time", known.times);
    if (hints.time.empty()) {
        for (const std::string_view keys : usual::calendar) {
            const Indices found = header.all(keys);
            if (found.empty()) break;
            layout.calendar.push_back(found.front());
        }
        if (layout.calendar.size() < 3) layout.calendar.clear();
        if (layout.time && index_of(layout.calendar, *layout.time)) layout.time.reset();
        if (!layout.time && layout.calendar.empty()) layout.time = time_by_last_word(header);
        layout.frame = header.best(known.frames, "--time");
        if (layout.frame && !layout.time && (hints.frames_per_s || layout.calendar.size() < 4))
            layout.time = layout.frame;
    } else if (const Indices frames = header.all(known.frames); !frames.empty()) {
        layout.frame = frames.front();
    }
    if (!layout.time && layout.calendar.size() < 4) layout.time = std::exchange(layout.date, {});
    if (!layout.time) return;
    const ColumnName& name = header.names()[*layout.time];
    layout.counts_frames = rank_in(known.frames, name.key) || rank_in(usual::frames, name.unit);
}

/// A table with no time is read as a frame to each row only where nothing speaks against it.
void check_rows_are_frames(const Table& table, const Header& header, const TrackHints& hints,
                           Layout& layout) {
    const bool likely = layout.known->rows_are_frames || hints.frames_per_s;
    if (layout.id || (hints.time.empty() && (!likely || has_rising_column(table, layout)))) {
        header.lack(
            std::string("expected a column for the time or the frame; name it with --time") +
            (layout.id ? "" : ", or give --time row if each row is a frame"));
    }
    layout.counts_frames = true;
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
    std::vector<Indices> tiers;
    for (const auto key : std::views::split(layout.known->ids, ' '))
        tiers.push_back(header.all({key.begin(), key.end()}));
    tiers.insert(tiers.end(), {header.all(usual::ids), others});
    for (Indices& found : tiers) {
        std::erase_if(found, [&](std::size_t column) {
            const auto is_empty = [&](std::size_t row) {
                return is_unnamed(table.at(row, column));
            };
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

/// Reading visits every column of every row, so a very long header over short rows is refused.
void check_rows_fill_header(const Table& table, const Header& header, const Layout& layout) {
    std::size_t cells = 0;
    for (const Cells::Row& row : table.cells.rows) cells += row.width;
    if (table.size() * table.header.size() > 1'000 * cells && layout.positions.size() > 1)
        header.fail("expected rows about as long as this header");
}

void find_animals(const Table& table, const Header& header, const TrackHints& hints,
                  Layout& layout) {
    layout.id =
        hints.id.empty() ? find_id(header, table, layout) : header.choose(hints.id, "--id", "");
    if (layout.positions.size() == 1 && !layout.id && !layout.geographic && hints.x.empty())
        add_numbered_positions(header, layout);
    if (layout.positions.size() == 1) {
        layout.kind = header.choose(hints.kind, "--kind-column", layout.known->kinds);
        if (!layout.kind) layout.kind = find_doubtful_kind(header, table);
        return;
    }
    if (layout.id && layout.time && !determines(table, *layout.time, *layout.id)) {
        header.lack(
            "each animal has several positions in a row; choose one with --part, or --x and --y");
    }
    layout.id.reset();
}

}  // namespace

bool names_a_position(std::span<const std::string> names, const TrackHints& hints) {
    if (names.size() < 2) return false;
    const Header header(names, {});
    const auto has = [&](const std::string& given, std::string_view keys) {
        return (!given.empty() && header.called(given)) || !header.all(keys).empty();
    };
    const auto& [globe, plane] = usual::axes;
    return (has(hints.longitude, globe.x) && has(hints.latitude, globe.y)) ||
           (has(hints.x, plane.x) && has(hints.y, plane.y)) || has_labelled_pair(header) ||
           (has("", usual::pairs) && (has(hints.time, usual::times) || has("", usual::frames))) ||
           !known_layout_of(names).advice.empty();
}

Layout layout_of(const Table& table, const TrackHints& hints) {
    const Header header(table.header, table.header_place);
    Layout layout{.known = &known_layout_of(table.header)};
    if (!layout.known->readable) header.fail(std::string(layout.known->advice));
    find_positions(header, hints, layout);
    check_rows_fill_header(table, header, layout);
    find_time(header, hints, layout);
    find_animals(table, header, hints, layout);
    if (!layout.time && layout.calendar.empty())
        check_rows_are_frames(table, header, hints, layout);
    choose_parts(table, header, hints, layout);

    if (hints.trial.empty()) {
        layout.trial = header.all(usual::trials);
    } else if (hints.trial != "none") {
        layout.trial = {header.choose(hints.trial, "--trial", "").value_or(0)};
    } else {
        for (Layout::Position& position : layout.positions) {
            if (!position.arena.empty())
                position.animal = std::exchange(position.arena, "") + '_' + position.animal;
        }
    }
    std::erase_if(layout.trial, [&](std::size_t i) { return i == layout.id || i == layout.time; });
    layout.true_if_bad = header.all(usual::flags);
    layout.visible = header.called("visible");
    layout.marked_valid = header.called("manually-marked-valid");
    layout.marked_outlier = header.all(usual::movebank_flags);
    layout.action = header.called("action");
    layout.fear = header.called("fear");
    layout.posture = header.called("posture");
    return layout;
}

std::string describe(const Layout& layout, const Table& table) {
    const auto name = [&](std::size_t column) { return excerpt(table.header[column], 40); };
    const std::vector<Layout::Point>& points = layout.positions.front().points;
    std::string text(layout.known->program);
    text += text.empty() ? "time from " : "'s layout: time from ";
    if (layout.time) text += name(*layout.time);
    if (!layout.time)
        text += layout.calendar.empty() ? "the rows' order" : "the calendar's columns";
    text += ", position from " + name(points[0].x);
    if (points[0].y != points[0].x) text += " and " + name(points[0].y);
    if (layout.positions.size() > 1 || points.size() > 1) text += " and so on";
    if (layout.id) text += ", animal from " + name(*layout.id);
    if (layout.kind) text += ", kind from " + name(*layout.kind);
    for (const std::size_t column : layout.trial) text += ", trial from " + name(column);
    for (const std::string& choice : layout.choices) text += "; " + choice;
    return text;
}

}  // namespace skittish::lab
