#pragma once

#include "study/design/study.hpp"
#include "study/report/statistics.hpp"

namespace skittish::study {

/// How near a typed name comes to a shape's, as Dadova scores it.
enum class Match : std::uint8_t { none, reasonable, exact };
inline constexpr auto match_names =
    std::to_array<std::string_view>({"none", "reasonable", "exact"});

/// A name matches where its words stand together in the answer, in any letter case, or plural.
Match match_of(const Condition& shape, std::string_view answer);

struct Comparison {
    std::size_t first;
    std::size_t second;
    std::size_t pairs;             ///< the participants who answered for both
    std::optional<Wilcoxon> test;  ///< of the second less the first
    double corrected_p;            ///< Bonferroni's, for all of one question's comparisons
};

/// What the answers to one question say. A shape's name counts as its Match: 0, 1 or 2.
struct Finding {
    const Question* question;
    std::vector<std::vector<double>> scores;  ///< by condition, each sorted
    std::size_t complete = 0;                 ///< the participants who answered for all
    std::optional<Friedman> overall;
    std::vector<Comparison> comparisons;
};

struct Results {
    const Study* study;
    std::uint32_t joined;
    std::vector<std::uint32_t> finishers;
    std::vector<Sheet> sheets;

    /// For each question about the conditions whose answers can be ranked.
    [[nodiscard]] std::vector<Finding> findings() const;
};

}  // namespace skittish::study
