#pragma once

#include "lab/tracks/table/table.hpp"

/// Numbers as people and spreadsheets write them.
namespace skittish::lab {

constexpr bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

void replace_every(std::string& text, std::string_view from, std::string_view to);

/// Empty, NA, nan, a spreadsheet's #N/A and their like.
bool is_missing(std::string_view cell);
/// Whether a cell that should hold a name has none. Nan and Nat are names, but NaN is not.
bool is_unnamed(std::string_view cell);
/// Whether it is a number with one decimal mark or the other.
bool looks_numeric(std::string_view cell);

/// How some columns of a table write their numbers.
class Notation {
  public:
    /// Throws if the table cannot show whether 1,234 is a thousand or one.
    Notation(const Table& table, std::span<const std::size_t> columns, const TrackHints& hints);

    [[nodiscard]] std::optional<double> number(std::string_view cell) const;
    /// Also as 22.38°S or 22°22'46.5"S.
    [[nodiscard]] std::optional<double> degrees(std::string_view cell) const;

  private:
    char mark_ = '.';
    bool grouped_ = false;  ///< whether the other mark may stand between thousands
};

}  // namespace skittish::lab
