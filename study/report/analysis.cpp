#include "study/report/analysis.hpp"

#include <algorithm>

#include "common/text.hpp"

namespace skittish::study {
namespace {

/// By participant, then condition.
using ScoreTable = std::map<std::uint32_t, std::vector<std::optional<double>>>;

/// In lower case, with one space before, between and after the words.
std::string spaced_words(std::string_view text) {
    std::string plain = lower_case(text);
    // A phone's keyboard puts in curly quotes and dashes.
    for (const std::string_view mark : {"‘", "’", "“", "”", "–", "—", "…", "\u00A0"}) {
        for (std::size_t at = 0; (at = plain.find(mark, at)) != std::string::npos;)
            plain.replace(at, mark.size(), " ");
    }
    std::string words = " ";
    for (const char letter : plain + ' ') {
        const auto byte = static_cast<unsigned char>(letter);
        if (byte >= 0x80 || std::isalnum(byte) != 0) {
            words += letter;
        } else if (words.back() != ' ') {
            words += ' ';
        }
    }
    return words;
}

std::optional<double> score_of(const Sheet& sheet, const Question& question,
                               const Condition& condition) {
    if (const auto* const name = sheet.find<std::string>(question.name))
        return static_cast<double>(match_of(condition, *name));
    if (const auto* const rating = sheet.find<double>(question.name)) return *rating;
    return std::nullopt;
}

ScoreTable scores_of(const Results& results, const Question& question) {
    const std::vector<Condition>& conditions = results.study->conditions;
    ScoreTable table;
    for (const Sheet& sheet : results.sheets) {
        const auto condition = std::ranges::find(conditions, sheet.condition, &Condition::name);
        if (condition == conditions.end()) continue;
        auto& row = table.try_emplace(sheet.participant, conditions.size()).first->second;
        row[static_cast<std::size_t>(condition - conditions.begin())] =
            score_of(sheet, question, *condition);
    }
    return table;
}

Comparison compare(const ScoreTable& table, std::size_t first, std::size_t second,
                   std::size_t family) {
    std::vector<double> differences;
    for (const auto& [participant, row] : table) {
        const std::optional<double> before = row[first];
        const std::optional<double> after = row[second];
        if (before && after) differences.push_back(*after - *before);
    }
    const auto test = wilcoxon(differences);
    return {first, second, differences.size(), test,
            test ? std::min(test->p * static_cast<double>(family), 1.0) : 1};
}

Finding finding_of(const Results& results, const Question& question) {
    const Study& study = *results.study;
    const ScoreTable table = scores_of(results, question);
    Finding finding{&question, std::vector<std::vector<double>>(study.conditions.size())};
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

Match match_of(const Condition& shape, std::string_view answer) {
    const std::string said = spaced_words(answer);
    const auto is_said = [&](const std::string& name) {
        std::string words = spaced_words(name);
        words.pop_back();
        if (words.empty()) return trimmed(answer) == name;  // such as "+"
        return std::ranges::any_of(std::array{" ", "s ", "es "}, [&](const char* ending) {
            return said.find(words + ending) != std::string::npos;
        });
    };
    if (is_said(shape.name) || std::ranges::any_of(shape.exact, is_said)) return Match::exact;
    return std::ranges::any_of(shape.reasonable, is_said) ? Match::reasonable : Match::none;
}

std::vector<Finding> Results::findings() const {
    std::vector<Finding> all;
    for (const Question& question : study->questions) {
        if (question.form == Question::Form::rating ||
            (study->kind == Kind::shapes && question.name == shape_guess)) {
            all.push_back(finding_of(*this, question));
        }
    }
    return all;
}

}  // namespace skittish::study
