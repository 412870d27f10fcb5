#include "lab/tracks/table/numbers.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <memory>
#include <ranges>

#include "common/text.hpp"

namespace skittish::lab {
namespace {

constexpr char other_mark(char mark) { return mark == '.' ? ',' : '.'; }

/// `between` is what may stand between groups of three digits.
std::optional<double> number_with(std::string_view cell, char mark, std::string_view between) {
    constexpr std::size_t longest = 400;
    if (cell.size() > longest) return std::nullopt;
    if (mark == '.' || cell.find('.') == std::string_view::npos) {
        double value = 0;
        const char* const end = std::to_address(cell.end());
        const auto [stop, error] = std::from_chars(std::to_address(cell.begin()), end, value);
        if (error == std::errc{} && stop == end && std::isfinite(value)) return value;
    }
    std::string text(cell);
    if (std::ranges::any_of(text, [](unsigned char byte) { return byte > 0x7F; })) {
        replace_every(text, "\u2212", "-");
        for (const std::string_view space : {"\u00a0", "\u202f", "\u2009"})
            replace_every(text, space, " ");
    }
    std::string plain;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const auto digit_at = [&](std::size_t at) {
            return at < text.size() && is_digit(text[at]);
        };
        const bool groups = between.find(text[i]) != std::string_view::npos && digit_at(i - 1) &&
                            digit_at(i + 1) && digit_at(i + 2) && digit_at(i + 3) &&
                            !digit_at(i + 4) && text.rfind(mark, i) == std::string::npos;
        if (groups) continue;
        if (text[i] == other_mark(mark)) return std::nullopt;
        plain += text[i] == mark ? '.' : text[i];
    }
    return parse_number(plain);
}

/// What one cell shows of the decimal mark.
struct MarkClue {
    char mark = 0;
    bool sure = false;
    bool grouped = false;
};

MarkClue clue_in(std::string_view cell) {
    const auto is_mark = [](char letter) { return letter == '.' || letter == ','; };
    const auto first = std::ranges::find_if(cell, is_mark);
    if (first == cell.end()) return {};
    const auto last = std::ranges::find_if(cell.rbegin(), cell.rend(), is_mark);
    if (&*first != &*last) return {*first == *last ? other_mark(*last) : *last, true, true};
    const auto start = std::ranges::find_if(cell.begin(), first, is_digit);
    const bool could_group = first - start >= 1 && first - start <= 3 && *start != '0' &&
                             cell.end() - first == 4 &&
                             std::all_of(first + 1, cell.end(), is_digit);
    return {*first, !could_group};
}

/// The decimal mark that the first rows show in any column.
std::optional<char> mark_anywhere(const Table& table) {
    for (const Cells::Row& row : table.cells.rows | std::views::take(100)) {
        for (std::size_t column = 0; column < row.width; ++column) {
            const std::string_view cell = table.cells.at(row, column);
            if (const MarkClue clue = clue_in(cell); clue.sure && looks_numeric(cell))
                return clue.mark;
        }
    }
    return std::nullopt;
}

/// What some columns show of their decimal mark.
struct MarkClues {
    std::optional<char> sure;
    bool grouped = false;
    /// The row and column of the first cell such as 1,234, and of the first such as 1.234.
    std::optional<std::pair<std::size_t, std::size_t>> doubtful_comma;
    std::optional<std::pair<std::size_t, std::size_t>> doubtful_point;
    bool whole_numbers = false;
    bool whole_hundreds = false;
    bool doubtful_hundreds = false;

    void add(std::string_view cell, std::size_t row, std::size_t column) {
        const MarkClue clue = clue_in(cell);
        if (clue.sure && !sure) sure = clue.mark;
        grouped = grouped || (clue.grouped && clue.mark == sure);
        whole_numbers = whole_numbers || clue.mark == 0;
        whole_hundreds = whole_hundreds ||
                         (clue.mark == 0 && cell.size() >= 3 && is_digit(cell[cell.size() - 3]));
        if (clue.sure || clue.mark == 0) return;
        doubtful_hundreds =
            doubtful_hundreds || (cell.size() >= 7 && is_digit(cell[cell.size() - 7]));
        auto& first = clue.mark == ',' ? doubtful_comma : doubtful_point;
        if (!first) first = {row, column};
    }
};

}  // namespace

void replace_every(std::string& text, std::string_view from, std::string_view to) {
    std::string result;
    std::string_view rest = text;
    for (std::size_t at = 0; (at = rest.find(from)) != std::string_view::npos;) {
        result.append(rest.substr(0, at)).append(to);
        rest.remove_prefix(at + from.size());
    }
    text = result.append(rest);
}

bool is_missing(std::string_view cell) {
    if (cell.empty() || cell.front() == '#') return true;
    if (is_digit(cell.back())) return false;
    constexpr auto words = std::to_array<std::string_view>(
        {"na",        "n/a", "n.a.",    "<na>",   "nan",    "-nan", "nat",  "null",
         "none",      "nil", "missing", "\\n",    "inf",    "-inf", "+inf", "infinity",
         "-infinity", "-",   "--",      "\u2013", "\u2014", ".",    "?"});
    return index_of(words, lower_case(cell)).has_value();
}

bool is_unnamed(std::string_view cell) {
    constexpr auto words =
        std::to_array<std::string_view>({"", "NA", "nan", "NaN", "NULL", "None", "#N/A", "<NA>"});
    return index_of(words, cell).has_value();
}

bool looks_numeric(std::string_view cell) {
    return number_with(cell, '.', ",") || number_with(cell, ',', ".");
}

Notation::Notation(const Table& table, std::span<const std::size_t> columns,
                   const TrackHints& hints) {
    MarkClues clues{.sure = hints.decimal_mark, .grouped = hints.decimal_mark.has_value()};
    for (std::size_t row = 0; row < table.size() && !clues.grouped; ++row) {
        for (const std::size_t column : columns) {
            if (!is_missing(table.at(row, column))) clues.add(table.at(row, column), row, column);
        }
    }
    grouped_ = clues.grouped;
    mark_ = clues.sure.value_or(clues.doubtful_comma ? ',' : '.');
    const auto doubtful = clues.doubtful_comma ? clues.doubtful_comma : clues.doubtful_point;
    if (clues.sure || !doubtful) return;

    // Among numbers such as 998 and 999, 1.000 is likely a thousand.
    const bool may_be_thousands = clues.whole_hundreds && !clues.doubtful_hundreds &&
                                  (mark_ == ',' || table.separator != ',');
    const auto shown = may_be_thousands ? mark_anywhere(table) : std::nullopt;
    if (shown) {
        grouped_ = shown != mark_;
        mark_ = *shown;
    } else if (may_be_thousands || (mark_ == ',' && table.separator != ';' &&
                                    (clues.whole_numbers || table.separator == ','))) {
        table.fail(doubtful->first, doubtful->second,
                   "this mark could be for decimals or thousands; give --decimal comma or "
                   "--decimal point");
    }
}

std::optional<double> Notation::number(std::string_view cell) const {
    const std::array between{' ', '\'', other_mark(mark_)};
    return number_with(cell, mark_, {between.data(), grouped_ ? 3U : 2U});
}

std::optional<double> Notation::degrees(std::string_view cell) const {
    if (const auto plain = number(cell)) return plain;
    std::string text(cell);
    for (const std::string_view sign : {"°", "º", "'", "\"", "\u2032", "\u2033"})
        replace_every(text, sign, " ");
    const std::size_t letter = text.find_first_of("NSEW");
    const bool reversed =
        letter != std::string::npos && (text[letter] == 'S' || text[letter] == 'W');
    if (letter != std::string::npos) text[letter] = ' ';

    std::vector<double> parts;
    for (const auto word : std::views::split(text, ' ')) {
        if (word.empty()) continue;
        const auto part = number({word.begin(), word.end()});
        if (!part || parts.size() == 3 || (!parts.empty() && (*part < 0 || *part >= 60))) return {};
        parts.push_back(*part);
    }
    if (parts.empty()) return std::nullopt;
    parts.resize(3);
    const double size = std::abs(parts[0]) + parts[1] / 60 + parts[2] / 3600;
    return reversed || std::signbit(parts[0]) ? -size : size;
}

}  // namespace skittish::lab
