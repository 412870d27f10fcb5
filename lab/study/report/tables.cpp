#include <fmt/core.h>

#include "common/text.hpp"
#include "lab/study/presets.hpp"
#include "lab/study/report/report.hpp"

namespace skittish::study {
namespace {

/// Without this mark, Excel reads typed answers in the local code page.
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

std::string answer_row(const Study& study, const Sheet& sheet, const Question& question) {
    const std::string row = fmt::format("{},{},{},{},", sheet.participant, sheet.step + 1,
                                        csv_field(sheet.condition), csv_field(question.name));
    if (const auto* const number = sheet.find<double>(question.name))
        return row + fmt::format("{},\n", *number);
    const auto* const text = sheet.find<std::string>(question.name);
    if (!text) return "";
    const auto shape = std::ranges::find(study.conditions, sheet.condition, &Condition::name);
    const bool scored = study.kind == Kind::shapes && shape != study.conditions.end();
    return row + fmt::format("{},{}\n", csv_field(*text),
                             scored ? match_names.at(index(match_of(*shape, *text))) : "");
}

}  // namespace

std::string answers_csv(const Results& results) {
    std::string csv =
        std::string(byte_order_mark) + "participant,step,condition,question,answer,match\n";
    for (const Sheet& sheet : results.sheets) {
        for (const Question& question : results.study->questions_at(sheet.step))
            csv += answer_row(*results.study, sheet, question);
    }
    return csv;
}

std::string statistics_csv(const Results& results) {
    const auto name = [&](std::size_t i) { return csv_field(results.study->conditions[i].name); };
    std::string csv = std::string(byte_order_mark) +
                      "question,statistic,condition,against,n,value,z,p,corrected_p,result\n";
    for (const Finding& finding : results.findings()) {
        const std::string question = csv_field(finding.question->name);
        for (std::size_t i = 0; i < finding.scores.size(); ++i) {
            const std::vector<double>& scores = finding.scores[i];
            csv += fmt::format("{},median,{},,{},{},,,,\n", question, name(i), scores.size(),
                               scores.empty() ? "" : fmt::format("{}", quantile(scores, 0.5)));
        }
        const auto& overall = finding.overall;
        csv +=
            fmt::format("{},friedman,,,{},{},,\n", question, finding.complete,
                        overall ? fmt::format("{},,{}", overall->chi_squared, overall->p) : ",,");
        for (const Comparison& pair : finding.comparisons) {
            const auto& test = pair.test;
            csv += fmt::format(
                "{},wilcoxon,{},{},{},{},{}\n", question, name(pair.second), name(pair.first),
                pair.pairs,
                test ? fmt::format("{},{},{},{}", test->t, test->z, test->p, pair.corrected_p)
                     : ",,,",
                verdict_names.at(index(pair.verdict)));
        }
    }
    return csv;
}

std::string presets_xml(const Results& results) {
    const auto ratings = std::ranges::count_if(
        results.sheets, [](const Sheet& sheet) { return sheet.answers.contains(mood_rating); });
    return flight::to_xml(RatedPresets(*results.study, results.sheets).all(),
                          fmt::format("{}. Ratings: {}", results.study->title, ratings));
}

}  // namespace skittish::study
