#include "lab/study/report/wording.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/text.hpp"

namespace skittish::study {
namespace {

std::string people(std::size_t count) {
    return count == 1 ? "1 person" : with_commas(count) + " people";
}

/// “A”, “B” and “C”, of the conditions for whose position `chosen` is true.
template <class Predicate>
std::string names_where(const Study& study, const Predicate& chosen) {
    std::vector<std::string> names;
    for (std::size_t i = 0; i < study.conditions.size(); ++i) {
        if (chosen(i)) names.push_back("“" + study.conditions[i].name + "”");
    }
    std::string list;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (i > 0) list += i + 1 == names.size() ? " and " : ", ";
        list += names[i];
    }
    return list;
}

std::size_t count_of(const TrialResult& finding, Verdict verdict) {
    return static_cast<std::size_t>(
        std::ranges::count(finding.comparisons, verdict, &Comparison::verdict));
}

std::size_t differing(const TrialResult& finding) {
    return count_of(finding, Verdict::higher) + count_of(finding, Verdict::lower);
}

bool differ_overall(const TrialResult& finding) {
    return finding.overall && finding.overall->p < significance;
}

std::string why_no_friedman(const Study& study, const TrialResult& finding) {
    if (study.conditions.size() < 3) return "it takes three conditions or more.";
    if (finding.complete > 0) {
        return fmt::format(
            "it takes those who answered for every condition ({}), and none of them "
            "scored one condition above another.",
            people(finding.complete));
    }
    const std::string unrated =
        names_where(study, [&](std::size_t i) { return finding.scores[i].empty(); });
    return "it takes those who answered for every condition, and nobody has" +
           (unrated.empty() ? " yet." : " answered for " + unrated + ".");
}

}  // namespace

std::string shown_p(double p) { return p < 0.001 ? "< 0.001" : fmt::format("{:.3f}", p); }

std::string friedman_in_words(const Study& study, const TrialResult& finding) {
    if (!finding.overall) return "Friedman's test was not made: " + why_no_friedman(study, finding);
    const Friedman& test = *finding.overall;
    const std::string result = fmt::format(
        "Friedman's test asks whether the {} conditions differ at all, among those who answered "
        "for every one: n = {}, χ²({}) = {:.2f}, p {}{}, Kendall's W = {:.2f}. ",
        finding.scores.size(), finding.complete, finding.scores.size() - 1, test.chi_squared,
        test.p < 0.001 ? "" : "= ", shown_p(test.p), test.kendall_w);
    if (test.least_p >= significance) return result + "There are too few people to tell.";
    if (!differ_overall(finding)) return result + "It finds no clear difference.";
    const auto ranked = [&](double sum) {
        return names_where(study, [&](std::size_t i) { return test.rank_sums[i] == sum; });
    };
    return result + fmt::format("They do: {} ranked highest, and {} lowest.",
                                ranked(std::ranges::max(test.rank_sums)),
                                ranked(std::ranges::min(test.rank_sums)));
}

std::string pairs_in_brief(const TrialResult& finding) {
    const std::size_t untold = count_of(finding, Verdict::too_few);
    const std::size_t tested = finding.comparisons.size() - untold;
    if (tested == 0) return "Pair by pair: too few people to tell";
    return fmt::format(
        "Pair by pair: a clear difference in {} of {} tested{}", differing(finding), tested,
        untold > 0 ? fmt::format(", and too few people to tell in {} more", untold) : "");
}

std::vector<std::string> pairs_in_words(const Study& study, const TrialResult& finding) {
    std::vector<std::string> sentences;
    for (std::size_t winner = 0; winner < study.conditions.size(); ++winner) {
        const std::string beaten = names_where(study, [&](std::size_t other) {
            return std::ranges::any_of(finding.comparisons, [&](const Comparison& pair) {
                return pair.second == winner
                           ? pair.first == other && pair.verdict == Verdict::higher
                           : pair.first == winner && pair.second == other &&
                                 pair.verdict == Verdict::lower;
            });
        });
        if (beaten.empty()) continue;
        sentences.push_back(
            fmt::format("“{}” scored higher than {}.", study.conditions[winner].name, beaten));
    }
    const std::size_t family = finding.comparisons.size();
    if (count_of(finding, Verdict::too_few) > 0) {
        sentences.push_back(fmt::format(
            "With {} {}, a pair can be told apart only once at least {} have scored its two "
            "conditions differently. Among fewer, even full agreement could be chance.",
            family, family == 1 ? "comparison" : "comparisons", people(fewest_to_tell(family))));
    }
    if (differ_overall(finding) && differing(finding) == 0) {
        sentences.emplace_back(
            "Friedman's test finds a difference among the conditions, but no one pair is shown "
            "to differ. That is no contradiction: it weighs all conditions at once, and needs "
            "fewer "
            "people than a corrected test of two.");
    } else if (finding.overall && !differ_overall(finding) && differing(finding) > 0) {
        sentences.emplace_back(
            "Friedman's test of all conditions at once finds no clear difference, so take this "
            "with "
            "caution unless the comparison was planned.");
    }
    return sentences;
}

}  // namespace skittish::study
