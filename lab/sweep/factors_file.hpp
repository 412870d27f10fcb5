#pragma once

#include <filesystem>

#include "common/xml/reader.hpp"
#include "lab/sweep/experiment.hpp"

/// Reads what an <experiment> sets, and what it varies in a grid.
namespace skittish::lab {

inline constexpr std::size_t most_cells = 100'000;

/// The absolute path of a file that is named in the element's own file.
std::filesystem::path named_beside(const xml::Element& element, std::string_view name);

/// The element's `path`, set to this value.
Setting read_setting(const xml::Element& element, const std::string& written);
std::vector<Setting> read_sets(const xml::Element& parent);

/// The conditions together are one factor, which stands where the first of them does.
std::vector<Factor> read_factors(const xml::Element& root);
/// Throws if the grid would have more than `most_cells`.
std::size_t count_cells(const xml::Element& root, std::span<const Factor> factors);

}  // namespace skittish::lab
