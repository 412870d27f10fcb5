#include "lab/tracks/table/positions.hpp"

namespace skittish::lab {
namespace {

Indices coordinate_columns(const Layout& layout) {
    Indices columns;
    for (const Layout::Position& position : layout.positions) {
        for (const Layout::Point& point : position.points) {
            if (point.x != point.y) columns.insert(columns.end(), {point.x, point.y});
        }
    }
    return columns;
}

}  // namespace

PointReader::PointReader(const Table& table, const Layout& layout, const TrackHints& hints)
    : table_(&table),
      known_(layout.known),
      geographic_(layout.geographic),
      least_likelihood_(hints.least_likelihood),
      notation_(table, coordinate_columns(layout), hints) {}

double PointReader::coordinate(std::size_t row, std::size_t column, double most_degrees) const {
    const std::string_view text = table_->at(row, column);
    if (is_missing(text)) return undefined;
    const auto value = geographic_ ? notation_.degrees(text) : notation_.number(text);
    if (!value && looks_numeric(text)) {
        table_->fail(row, column,
                     "expected the decimal mark of the other rows; if this marks thousands, give "
                     "--decimal");
    }
    if (!value && text.starts_with('[') && !known_->advice.empty())
        table_->fail(row, column, "a list is in no fixed order; " + std::string(known_->advice));
    if (!value) table_->fail(row, column, "expected a number");
    if (geographic_ && std::abs(*value) > most_degrees) {
        table_->fail(row, column,
                     fmt::format("expected degrees from -{0} to {0}; check --lon and --lat, or "
                                 "give --x and --y",
                                 most_degrees));
    }
    return *value;
}

/// (1.5, 2), [1.5 2] or their like, with or without a third number.
Fix PointReader::pair_at(std::size_t row, std::size_t column) const {
    std::string_view text = table_->at(row, column);
    if (is_missing(text)) return {};
    text.remove_prefix(text.find_last_of("([") + 1);
    text = text.substr(0, text.find_first_of(")]"));
    std::vector<double> numbers;
    while (!(text = trimmed(text)).empty() && numbers.size() <= 3) {
        const std::string_view word = text.substr(0, text.find_first_of(",; "));
        text.remove_prefix(std::min(word.size() + 1, text.size()));
        const auto number = is_missing(word) ? undefined : parse_number(word);
        if (!number) break;
        if (!word.empty()) numbers.push_back(*number);
    }
    if (numbers.size() < 2 || numbers.size() > 3 || !text.empty())
        table_->fail(row, column, "expected a pair of numbers, such as (1.5, 2)");
    return {numbers[0], numbers[1]};
}

Fix PointReader::at(std::size_t row, const Layout::Point& point) const {
    const Fix fix = point.x == point.y
                        ? pair_at(row, point.x)
                        : Fix{coordinate(row, point.x, 360), coordinate(row, point.y, 90)};
    // A receiver with no fix writes 0, 0.
    const std::optional<double> lost = geographic_ ? 0.0 : known_->lost;
    return std::isnan(fix.x + fix.y) || (fix.x == lost && fix.y == lost) ? Fix{} : fix;
}

bool PointReader::is_unlikely(std::size_t row, const Layout::Point& point) const {
    if (!point.likelihood) return false;
    std::string text(table_->at(row, *point.likelihood));
    std::ranges::replace(text, ',', '.');
    return parse_number(text).value_or(1) < least_likelihood_;
}

}  // namespace skittish::lab
