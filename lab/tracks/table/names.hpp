#pragma once

#include <optional>
#include <string>
#include <vector>

namespace skittish::lab {

/// A column's name, taken apart: "Pos_X (cm)" has the key "posx" and the unit "cm".
struct ColumnName {
    explicit ColumnName(std::string_view name);

    std::vector<std::string> words;  ///< as written, without the unit
    std::string key;
    std::string unit;
};

std::optional<double> metres_in(std::string_view unit);
std::optional<double> seconds_in(std::string_view unit);
bool is_pixels(std::string_view unit);
bool is_degrees(std::string_view unit);

/// The place of `word` among the space-separated `words`.
std::optional<std::size_t> rank_in(std::string_view words, std::string_view word);

}  // namespace skittish::lab
