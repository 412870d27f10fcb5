#include "lab/tracks/table/table.hpp"

#include <fmt/core.h>

#include "common/text.hpp"
#include "common/xml/encoding.hpp"
#include "lab/tracks/table/columns.hpp"
#include "lab/tracks/table/numbers.hpp"

namespace skittish::lab {
namespace {

using Words = std::vector<std::string>;

constexpr std::string_view separators = "\t;,| ";

/// As UTF-8, with LF line ends.
std::string table_text(const std::string& name, std::string bytes) {
    const std::string advice = "expected a table as text, but this is ";
    if (bytes.starts_with("PK\3\4") || bytes.starts_with("\xD0\xCF\x11\xE0"))
        throw InputError({name}, advice + "a workbook or an archive; save the table as CSV");
    if (bytes.starts_with("\x1F\x8B")) throw InputError({name}, advice + "compressed; gunzip it");
    if (bytes.size() > most_table_bytes)
        throw InputError({name}, "expected at most 1 GiB; split it, and give --files together");

    const bool wide =
        bytes.find('\0') < 4 || bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
    // Fixed-width exports pad their text with zeros.
    if (!wide) std::erase(bytes, '\0');
    if (wide || std::ranges::any_of(bytes, [](unsigned char byte) { return byte > 0x7F; })) {
        try {
            return xml::decoded({name, name, bytes});
        } catch (const InputError&) {
            throw InputError({name}, advice + "not UTF-8, UTF-16 or Windows-1252");
        }
    }
    for (std::size_t i = bytes.find('\r'); i != std::string::npos; i = bytes.find('\r', i + 1)) {
        if (bytes[i + 1] != '\n') bytes[i] = '\n';
    }
    std::erase(bytes, '\r');
    return bytes;
}

Words words_of_line(std::string_view line, char separator) {
    Words words;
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
        if (says_something(units[i])) table.header[i] += " (" + units[i] + ")";
    }
    table.cells.rows.erase(table.cells.rows.begin());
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
        return is_comment || is_header || is_note;
    });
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
    const std::string text = table_text(name, std::move(bytes));
    std::optional<Heading> heading;
    if (hints.header.empty()) heading = named_heading(text, hints);
    if (!heading) heading = heading_by_shape(name, text, hints);
    Table table{{name, std::max(heading->line, 1)},
                heading->separator,
                heading->names,
                {heading->below, heading->separator, {name, heading->line + 1}}};
    drop_what_is_not_data(table);
    take_units_row(table);
    if (has_unnamed_row_numbers(table)) table.header.insert(table.header.begin(), "");
    check_widths(table);
    return table;
}

}  // namespace skittish::lab
