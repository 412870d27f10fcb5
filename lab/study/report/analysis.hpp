#pragma once

#include "lab/study/design/study.hpp"
#include "lab/study/report/matching.hpp"
#include "lab/study/report/statistics.hpp"

namespace skittish::study {

inline constexpr double significance = 0.05;

/// What a comparison shows of its second condition.
enum class Verdict : std::uint8_t { too_few, no_difference, higher, lower };
inline constexpr auto verdict_names =
    std::to_array<std::string_view>({"too few to tell", "no clear difference", "higher", "lower"});

/// How many people must score two conditions differently before their agreement could be more than
/// chance, when `family` comparisons are made.
std::size_t fewest_to_tell(std::size_t family);

struct Comparison {
    std::size_t first;
    std::size_t second;
    std::size_t pairs = 0;  ///< the participants who answered for both
    std::size_t above = 0;  ///< those who scored the second above the first
    std::size_t below = 0;
    std::optional<Wilcoxon> test;  ///< of the second less the first
    double corrected_p = 1;        ///< Bonferroni's, for all of one question's comparisons
    Verdict verdict = Verdict::too_few;
};

/// The percentage of these scores, which are sorted and not empty, that match at least so well.
double percent_matching(const std::vector<double>& scores, Match least);

/// What the answers to one question say. A shape's name counts as its Match: 0, 1 or 2.
struct TrialResult {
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
    std::vector<StepAnswers> sheets;

    /// The same with only one model's sheets in each, oldest first, since no statistic may pool two
    /// models. There is one even if there are no sheets.
    [[nodiscard]] std::map<std::int64_t, Results> by_model() const;
    /// For each question about the conditions whose answers can be ranked.
    [[nodiscard]] std::vector<TrialResult> findings() const;
};

}  // namespace skittish::study
