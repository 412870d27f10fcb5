#pragma once

#include <string>
#include <string_view>
#include <vector>

/// Fitting users' names into a plot. Widths are in columns, each as wide as a Latin letter.
namespace skittish::lab {

std::size_t label_width(std::string_view label);

/// The names as labels of at most `width` columns, which is 16 or more. Different names give
/// different labels: a long one keeps its start and the part that tells it from the others or, if
/// that is not enough, is numbered. Control characters become spaces.
std::vector<std::string> distinct_labels(const std::vector<std::string>& names, std::size_t width);

/// With a line break wherever a line would pass `width` columns, at a space if there is one.
std::string wrapped_label(std::string_view label, std::size_t width);

}  // namespace skittish::lab
