#pragma once

#include "lab/study/design/study.hpp"

namespace skittish::study {

/// How near a typed name comes to a shape's, as Dadova scores it.
enum class Match : std::uint8_t { none, reasonable, exact };
inline constexpr auto match_names =
    std::to_array<std::string_view>({"none", "reasonable", "exact"});

/// A name matches where whole words of the answer spell it, or its English plural. Letter case,
/// spaces, punctuation and symbols do not count, in any script.
Match match_of(const Condition& shape, std::string_view answer);

}  // namespace skittish::study
