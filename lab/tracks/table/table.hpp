#pragma once

#include <span>

#include "common/error.hpp"
#include "lab/tracks/hints.hpp"

namespace skittish::lab {

/// Rows of text, in one block of memory.
class Cells {
  public:
    /// Splits lines that end in LF, the first of which is `first.line`. The separator ' ' stands
    /// for any run of spaces and tabs. Cells are trimmed, and empty rows are left out.
    Cells(std::string_view text, char separator, const Location& first);
    /// With no rows as yet.
    Cells() = default;
    void add_row(std::span<const std::string_view> cells, int line);

    struct Row {
        std::uint32_t first_cell;
        std::uint32_t width;  ///< without the empty cells at its end
        int line;
    };
    std::vector<Row> rows;
    /// The lines that hold separators and nothing else.
    std::vector<int> vacant_lines;

    /// Empty beyond the end of the row.
    [[nodiscard]] std::string_view at(const Row& row, std::size_t column) const {
        if (column >= row.width) return {};
        const std::size_t cell = row.first_cell + column;
        return std::string_view(text_).substr(starts_[cell], starts_[cell + 1] - starts_[cell]);
    }

  private:
    void add_cell(std::string_view cell);
    void end_row();

    std::string text_;
    std::vector<std::uint32_t> starts_{0};
    Row open_{};
    char separator_ = ',';
};

/// The header and the data of a file, without its titles, comments and totals.
struct Table {
    Location header_place;
    char separator;
    std::vector<std::string> header;
    Cells cells;

    [[nodiscard]] std::size_t size() const { return cells.rows.size(); }
    [[nodiscard]] std::string_view at(std::size_t row, std::size_t column) const {
        return cells.at(cells.rows[row], column);
    }
    /// FILE:LINE: column "cell": message
    [[noreturn]] void fail(std::size_t row, std::size_t column, const std::string& message) const;
};

Table parse_table(const std::string& name, std::string bytes, const TrackHints& hints);

/// Whether the start of a file shows it to be a table of something other than positions.
bool is_table_of_other_things(std::string start, const TrackHints& hints);

}  // namespace skittish::lab
