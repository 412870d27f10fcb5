#include "lab/tracks/table/table.hpp"

#include <fmt/core.h>

#include <map>
#include <ranges>

#include "common/text.hpp"
#include "lab/tracks/table/columns.hpp"
#include "lab/tracks/table/gpx.hpp"
#include "lab/tracks/table/names.hpp"
#include "lab/tracks/table/numbers.hpp"
#include "lab/tracks/table/text.hpp"

namespace skittish::lab {
namespace {

using Words = std::vector<std::string>;

constexpr std::string_view separators = "\t;,| ";

Words words_of_line(std::string_view line, char separator) {
    Words words;
    constexpr std::size_t longest_header = std::size_t{4} << 20U;
    if (line.size() > longest_header) return words;
    try {
        const Cells cells(line, separator, {"", 1});
        for (const Cells::Row& row : cells.rows) {
            for (std::size_t i = 0; i < row.width; ++i) words.emplace_back(cells.at(row, i));
        }
    } catch (const InputError&) {
        return {};  // a title may well have one quote
    }
    return words;
}

std::size_t numbers_among(const Words& words) {
    return static_cast<std::size_t>(std::ranges::count_if(words, looks_numeric));
}

struct Heading {
    Words names;
    char separator = ',';
    int line = 0;
    std::string_view below;
    bool is_comment = false;
};

/// Only dashes and their like, as databases and Markdown put under a header.
bool is_rule(std::string_view text) {
    return text.find_first_not_of("-=+:") == std::string_view::npos;
}

/// Prose splits at spaces too, so there most of the words must be numbers.
bool is_row_under(const Heading& heading, std::string_view line) {
    const Words words = words_of_line(line, heading.separator);
    return numbers_among(words) > (heading.separator == ' ' ? words.size() / 2 : 1);
}

/// Calls `visit(line, number, below)` for each line near the top, until it returns true.
template <class Visit>
void for_top_lines(std::string_view text, const Visit& visit) {
    constexpr int most_lines = 1'000;
    for (int number = 1; number <= most_lines && !text.empty(); ++number) {
        const std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        if (visit(line, number, text)) return;
    }
}

/// The last line before the numbers begin that names a pair of coordinates. NumPy writes it as a
/// comment.
std::optional<Heading> named_heading(std::string_view text, const TrackHints& hints) {
    std::optional<Heading> found;
    for_top_lines(text, [&](std::string_view line, int number, std::string_view below) {
        const std::size_t comment_marks = std::min(line.find_first_not_of("#%"), line.size());
        if (found && comment_marks == 0 && is_row_under(*found, line)) return true;
        line.remove_prefix(comment_marks);
        for (const char separator : separators) {
            if (separator != ' ' && line.find(separator) == std::string_view::npos) continue;
            Words names = words_of_line(line, separator);
            const bool is_prose = found && ((separator == ' ' && found->separator != ' ') ||
                                            (comment_marks > 0 && !found->is_comment));
            if (is_prose || !names_a_position(names, hints)) continue;
            found = {std::move(names), separator, number, below, comment_marks > 0};
            break;
        }
        return false;
    });
    return found;
}

/// The first row of numbers, and the line above it. It is for a file that has no known header.
Heading heading_by_shape(const std::string& name, std::string_view text, const TrackHints& hints) {
    std::optional<Heading> found;
    Heading above{.below = text};
    std::string_view above_text;
    for_top_lines(text, [&](std::string_view line, int number, std::string_view below) {
        for (const char separator : separators) {
            const Words words = words_of_line(line, separator);
            if (words.size() < std::max<std::size_t>(hints.header.size(), 3) ||
                numbers_among(words) < 2 || line.starts_with('#'))
                continue;
            found = {words_of_line(above_text, separator), separator, above.line, above.below};
            return true;
        }
        if (!trimmed(line).empty()) above_text = line;
        above = {.line = number, .below = below};
        return false;
    });
    if (!found) {
        throw InputError({name, 1},
                         trimmed(text).empty()
                             ? "expected a table of tracks, but the file is empty"
                             : "expected a table with a time and a position in each row, "
                               "under a header such as time,id,x,y");
    }
    if (!hints.header.empty()) found->names = hints.header;
    if (found->names.size() < 3) {
        throw InputError({name, found->line + 1},
                         "expected a header above this row; or name the columns, as in --columns "
                         "time,id,x,y");
    }
    return *found;
}

/// The cells of the last two lines above the heading that hold anything, the nearer first.
std::vector<Words> rows_above(std::string_view text, const Heading& heading) {
    std::array<std::string_view, 2> lines;
    for_top_lines(text, [&](std::string_view line, int number, std::string_view /*below*/) {
        if (number < heading.line && line.find_first_not_of(separators) != std::string_view::npos)
            lines = {line, lines[0]};
        return number >= heading.line;
    });
    return {words_of_line(lines[0], heading.separator), words_of_line(lines[1], heading.separator)};
}

/// Where x comes more than once, or under DeepLabCut's labels, the rows above say whose it is. The
/// names become ash/nose/x and so on.
Words joined_header(std::string_view text, const Heading& heading) {
    Words names = heading.names;
    Words keys;
    for (const std::string& name : names) keys.push_back(ColumnName(name).key);
    const auto first_x = std::ranges::find_if(
        keys, [](const std::string& key) { return rank_in("x lon longitude", key).has_value(); });
    if (first_x == keys.end()) return names;
    const std::string& x = names[static_cast<std::size_t>(first_x - keys.begin())];
    const auto label = index_of(keys, "coords");
    for (Words& above : rows_above(text, heading)) {
        above.resize(names.size());
        const bool is_labelled =
            label && rank_in("bodyparts individuals", lower_case(above[*label]));
        if (!is_labelled && std::ranges::count(names, x) == 1) break;
        if (std::ssize(above) - std::ranges::count(above, "") < 2) break;
        for (std::size_t i = 0; i < names.size(); ++i) {
            // A spreadsheet's merged cell is written once.
            if (above[i].empty() && i > 0) above[i] = above[i - 1];
            if (!above[i].empty() && rank_in("x y likelihood lon lat longitude latitude", keys[i]))
                names[i] = excerpt(above[i], 100) + '/' + names[i];
        }
    }
    return names;
}

/// Under a header such as sqlcmd's, runs of dashes show where the columns are, and a cell may hold
/// spaces. Gives the rows with tabs between their cells.
std::optional<std::string> split_by_rule(const Heading& heading) {
    const std::string_view rule = heading.below.substr(0, heading.below.find('\n'));
    const Words runs = words_of_line(rule, ' ');
    if (heading.separator != ' ' || runs.size() != heading.names.size() ||
        !std::ranges::all_of(runs, is_rule))
        return std::nullopt;
    std::string text(heading.below);
    std::size_t column = 0;
    for (char& byte : text) {
        if (byte == ' ' && column > 0 && column + 1 < rule.size() && rule[column] == ' ' &&
            rule[column + 1] != ' ')
            byte = '\t';
        const bool continues_a_character = (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
        column = byte == '\n' ? 0 : column + (continues_a_character ? 0 : 1);
    }
    return text;
}

/// A column that only repeats an earlier one of its name is no rival to it.
void unname_copied_columns(Table& table) {
    std::map<std::string, std::size_t> firsts;
    for (std::size_t column = 0; column < table.header.size(); ++column) {
        const std::size_t first = firsts.try_emplace(table.header[column], column).first->second;
        const auto is_same = [&](const Cells::Row& row) {
            const std::string_view a = table.cells.at(row, first);
            const std::string_view b = table.cells.at(row, column);
            return a == b || (parse_number(a) && parse_number(a) == parse_number(b));
        };
        if (first != column && column < table.cells.rows.front().width &&
            std::ranges::all_of(table.cells.rows, is_same))
            table.header[column].clear();
    }
}

/// A row such as "s,,m,m" joins the header.
void take_units_row(Table& table) {
    if (table.size() == 0) return;
    Words units;
    for (std::size_t i = 0; i < table.header.size(); ++i) units.emplace_back(table.at(0, i));
    const auto says_something = [](const std::string& unit) { return !is_missing(unit); };
    const auto is_data = [](const std::string& unit) {
        return looks_numeric(unit) || is_digit(unit[0]);
    };
    if (std::ranges::any_of(units, is_data) || std::ranges::count_if(units, says_something) < 2)
        return;
    for (std::size_t i = 0; i < units.size(); ++i) {
        if (says_something(units[i]) && ColumnName(table.header[i]).unit.empty())
            table.header[i] += " (" + units[i] + ")";
    }
    table.cells.rows.erase(table.cells.rows.begin());
}

/// The dashes under a header, whatever remark stands beside them.
bool is_ruled_row(const Cells& cells, const Cells::Row& row) {
    std::size_t others = 0;
    for (std::size_t i = 0; i < row.width && others < 2; ++i) {
        if (!is_rule(cells.at(row, i))) others += is_digit(cells.at(row, i).back()) ? 2 : 1;
    }
    return others == 0 || (others == 1 && row.width > 3);
}

/// Such as sqlcmd's (18 rows affected), in one cell or split at its spaces.
bool is_count_of_rows(const Cells& cells, const Cells::Row& row) {
    std::string text;
    for (std::size_t i = 0; i < row.width; ++i) text += cells.at(row, i);
    const std::size_t end = text.find_first_not_of("0123456789 ", text.find('(') + 1);
    return text.find('(') != std::string::npos && end != std::string::npos &&
           text.substr(end).starts_with("row");
}

void drop_what_is_not_data(Table& table) {
    Cells& cells = table.cells;
    const std::size_t width = table.header.size();
    std::erase_if(cells.rows, [&](const Cells::Row& row) {
        const std::string_view first = cells.at(row, 0);
        // A tag's name may start with # as well.
        const bool is_comment = first.starts_with("# ") || first == "#" ||
                                first.starts_with("//") ||
                                (first.starts_with('#') && row.width < 3);
        const bool is_header = row.width == width && cells.at(row, 1) == table.header[1] &&
                               cells.at(row, width - 1) == table.header.back();
        const bool is_note = row.width == 1 && !looks_numeric(first);
        return is_comment || is_header || is_note || is_ruled_row(cells, row);
    });
    if (cells.rows.size() > 1 && is_count_of_rows(cells, cells.rows.back())) cells.rows.pop_back();
    const auto is_summary = [&](const Cells::Row& row) {
        constexpr auto labels = std::to_array<std::string_view>(
            {"total", "totals", "total:", "grand total", "sum", "mean", "average"});
        return std::ranges::any_of(std::views::iota(0U, row.width), [&](std::size_t i) {
            return index_of(labels, lower_case(cells.at(row, i))).has_value();
        });
    };
    // Unless the first row has such a word too, and it is only a value.
    while (cells.rows.size() > 1 && is_summary(cells.rows.back()) && !is_summary(cells.rows[0]))
        cells.rows.pop_back();
}

/// R's write.table numbers the rows, and gives that column no place in the header.
bool has_unnamed_row_numbers(const Table& table) {
    std::optional<std::uint64_t> last;
    for (std::size_t row = 0; row < table.size(); ++row) {
        const auto number = parse_count(table.at(row, 0));
        if (table.cells.rows[row].width != table.header.size() + 1 || number <= last) return false;
        last = number;
    }
    return last.has_value();
}

/// A number beyond the last column means that the cells before it are out of place.
void check_widths(const Table& table) {
    for (const Cells::Row& row : table.cells.rows) {
        for (std::size_t i = table.header.size(); i < row.width; ++i) {
            if (!looks_numeric(table.cells.at(row, i))) continue;
            throw InputError({table.header_place.source, row.line},
                             fmt::format("expected {} cells, as in the header, but found {}; a "
                                         "cell that holds the separator needs quotes",
                                         table.header.size(), row.width));
        }
    }
}

}  // namespace

void Table::fail(std::size_t row, std::size_t column, const std::string& message) const {
    throw InputError(
        {header_place.source, cells.rows[row].line},
        fmt::format("{} \"{}\": {}", excerpt(header[column]), excerpt(at(row, column)), message));
}

Table parse_table(const std::string& name, std::string bytes, const TrackHints& hints) {
    const std::string text = table_text(name, std::move(bytes), hints);
    if (is_gpx(text)) return gpx_table(name, text, hints);
    std::optional<Heading> heading;
    if (hints.header.empty()) heading = named_heading(text, hints);
    if (!heading) heading = heading_by_shape(name, text, hints);
    const auto ruled = split_by_rule(*heading);
    Table table{{name, std::max(heading->line, 1)},
                heading->separator,
                heading->names,
                {ruled ? *ruled : heading->below,
                 ruled ? '\t' : heading->separator,
                 {name, heading->line + 1}}};
    drop_what_is_not_data(table);
    if (hints.header.empty()) table.header = joined_header(text, *heading);
    for (std::string& column : table.header) {
        replace_every(column, "\uff08", "(");  // as East Asian keyboards type them
        replace_every(column, "\uff09", ")");
    }
    take_units_row(table);
    if (has_unnamed_row_numbers(table)) table.header.insert(table.header.begin(), "");
    check_widths(table);
    if (table.size() > 0) unname_copied_columns(table);
    return table;
}

bool is_table_of_other_things(std::string start, const TrackHints& hints) {
    // The start of a file may end in the middle of a character.
    if (table_encoding(start, hints) == "UTF-8") {
        while (!start.empty() && static_cast<unsigned char>(start.back()) > 0x7F) start.pop_back();
    }
    std::string text;
    try {
        text = table_text("", std::move(start), hints);
    } catch (const InputError&) {
        return false;  // reading it whole will say what is wrong
    }
    if (!hints.header.empty() || trimmed(text).empty() || is_gpx(text) ||
        named_heading(text, hints))
        return false;
    // Numbers with no header at all may well be tracks.
    const std::string_view first = trimmed(text).substr(0, trimmed(text).find('\n'));
    return std::ranges::none_of(separators, [&](char separator) {
        return numbers_among(words_of_line(first, separator)) > 1;
    });
}

}  // namespace skittish::lab
