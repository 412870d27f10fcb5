#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace skittish {

/// Which of the `known` words is ours for an everyday one in lower case, as "water" is for "pond".
std::optional<std::string_view> synonym_among(std::string_view word,
                                              std::span<const std::string_view> known);

}  // namespace skittish
