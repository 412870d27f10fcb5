#pragma once

#include <cstdint>
#include <vector>

#include "lab/report/html.hpp"

namespace skittish::lab {

/// A table that never scrolls on a phone, where each row becomes a block. Cells are given in order,
/// and fill one row after another.
class HtmlTable {
  public:
    struct Column {
        /// In a block, the labels come first. Each value then has a line, with any count beside it.
        enum class Role : std::uint8_t { label, value, count, prose };

        std::string heading;
        Role role = Role::label;
    };

    HtmlTable(Html& html, std::vector<Column> columns);

    /// Opens the next cell, for the caller to fill. `classes` are added to the column's own.
    Html& cell(std::string_view classes = "", std::size_t columns = 1);
    /// A cell with "5.9 ± 0.3". It has no margin if that is NaN, and is empty if the value is.
    void estimate(double value, double margin);
    /// The same with a sign, and in bold if it is clear.
    void change(double value, double margin, bool is_clear);
    void finish();

  private:
    void fill(double value, double margin);

    Html* html_;
    std::vector<Column> columns_;
    std::size_t cells_ = 0;
};

}  // namespace skittish::lab
