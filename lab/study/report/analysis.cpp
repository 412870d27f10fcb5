#include "lab/study/report/analysis.hpp"

#include <algorithm>
#include <cmath>

namespace skittish::study {
namespace {

/// By participant, then condition.
using ScoreTable = std::map<std::uint32_t, std::vector<std::optional<double>>>;

std::optional<double> score_of(const StepAnswers& sheet, const Question& question,
                               const Condition& condition) {
    if (const auto* const name = sheet.find<std::string>(question.name))
        return static_cast<double>(match_of(condition, *name));
    if (const auto* const rating = sheet.find<double>(question.name)) return *rating;
    return std::nullopt;
}

ScoreTable scores_of(const Results& results, const Question& question) {
    const std::vector<Condition>& conditions = results.study->conditions;
    ScoreTable table;
    for (const StepAnswers& sheet : results.sheets) {
        const auto condition = std::ranges::find(conditions, sheet.condition, &Condition::name);
        if (condition == conditions.end()) continue;
        auto& row = table.try_emplace(sheet.participant, conditions.size()).first->second;
        row[static_cast<std::size_t>(condition - conditions.begin())] =
            score_of(sheet, question, *condition);
    }
    return table;
}

Verdict verdict_of(const Comparison& pair, std::size_t family) {
    const std::size_t fewest = fewest_to_tell(family);
    if (pair.pairs < fewest) return Verdict::too_few;
    if (!pair.test || pair.corrected_p >= significance) return Verdict::no_difference;
    // A p that comes from z is too small when only a few people make a difference.
    if (pair.above + pair.below < fewest) return Verdict::too_few;
    return pair.test->z > 0 ? Verdict::higher : Verdict::lower;
}

Comparison compare(const ScoreTable& table, std::size_t first, std::size_t second,
                   std::size_t family) {
    Comparison pair{first, second};
    std::vector<double> differences;
    for (const auto& [participant, row] : table) {
        const std::optional<double> before = row[first];
        const std::optional<double> after = row[second];
        if (!before || !after) continue;
        differences.push_back(*after - *before);
        pair.above += *after > *before ? 1U : 0U;
        pair.below += *after < *before ? 1U : 0U;
    }
    pair.pairs = differences.size();
    pair.test = wilcoxon(differences);
    if (pair.test) pair.corrected_p = std::min(pair.test->p * static_cast<double>(family), 1.0);
    pair.verdict = verdict_of(pair, family);
    return pair;
}

TrialResult finding_of(const Results& results, const Question& question) {
    const Study& study = *results.study;
    const ScoreTable table = scores_of(results, question);
    TrialResult finding{&question, std::vector<std::vector<double>>(study.conditions.size())};
    std::vector<std::vector<double>> complete;
    for (const auto& [participant, row] : table) {
        std::vector<double> given;
        for (std::size_t i = 0; i < row.size(); ++i) {
            if (const std::optional<double> score = row[i]) {
                given.push_back(*score);
                finding.scores[i].push_back(*score);
            }
        }
        if (given.size() == row.size()) complete.push_back(std::move(given));
    }
    for (std::vector<double>& scores : finding.scores) std::ranges::sort(scores);
    finding.complete = complete.size();
    finding.overall = friedman(complete);
    for (const auto& [first, second] : study.comparisons)
        finding.comparisons.push_back(compare(table, first, second, study.comparisons.size()));
    return finding;
}

}  // namespace

// By chance, n people all agree one way or the other with probability 2 / 2ⁿ.
std::size_t fewest_to_tell(std::size_t family) {
    int count = 1;
    while (std::ldexp(static_cast<double>(family), 1 - count) >= significance) ++count;
    return static_cast<std::size_t>(count);
}

double percent_matching(const std::vector<double>& scores, Match least) {
    const auto matches =
        scores.end() - std::ranges::lower_bound(scores, static_cast<double>(least));
    return 100.0 * static_cast<double>(matches) / static_cast<double>(scores.size());
}

std::map<std::int64_t, Results> Results::by_model() const {
    const Results unanswered{study, joined, finishers};
    if (sheets.empty()) return {{study->model(), unanswered}};
    std::map<std::int64_t, Results> parts;
    for (const StepAnswers& sheet : sheets)
        parts.try_emplace(sheet.model, unanswered).first->second.sheets.push_back(sheet);
    return parts;
}

std::vector<TrialResult> Results::findings() const {
    std::vector<TrialResult> all;
    for (const Question& question : study->questions) {
        if (question.form == Question::Form::rating ||
            (study->kind == Kind::shapes && question.name == shape_guess)) {
            all.push_back(finding_of(*this, question));
        }
    }
    return all;
}

}  // namespace skittish::study
