#include <fmt/core.h>

#include "common/text.hpp"
#include "lab/study/presets.hpp"
#include "lab/study/report/report.hpp"

namespace skittish::study {
namespace {

/// Without this mark, Excel reads typed answers in the local code page.
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// The last field of a row, and its end. It is empty for a study that shows only videos.
std::string model_field(std::int64_t model) {
    return model == 0 ? ",\n" : fmt::format(",{}\n", model);
}

std::string answer_row(const Study& study, const StepAnswers& sheet, const Question& question) {
    const std::string row = fmt::format("{},{},{},{},", sheet.participant, sheet.step + 1,
                                        csv_field(sheet.condition), csv_field(question.name));
    if (const auto* const number = sheet.find<double>(question.name))
        return row + fmt::format("{},", *number) + model_field(sheet.model);
    const auto* const text = sheet.find<std::string>(question.name);
    if (!text) return "";
    const auto shape = std::ranges::find(study.conditions, sheet.condition, &Condition::name);
    const bool scored = study.kind == Kind::shapes && shape != study.conditions.end();
    return row +
           fmt::format("{},{}", csv_field(*text),
                       scored ? match_names.at(index(match_of(*shape, *text))) : "") +
           model_field(sheet.model);
}

std::string statistics_rows(const Results& results, const std::string& row_end) {
    const auto name = [&](std::size_t i) { return csv_field(results.study->conditions[i].name); };
    std::string csv;
    for (const TrialResult& finding : results.findings()) {
        const std::string question = csv_field(finding.question->name);
        for (std::size_t i = 0; i < finding.scores.size(); ++i) {
            const std::vector<double>& scores = finding.scores[i];
            csv += fmt::format("{},median,{},,{},{},,,,", question, name(i), scores.size(),
                               scores.empty() ? "" : fmt::format("{}", quantile(scores, 0.5))) +
                   row_end;
        }
        const auto& overall = finding.overall;
        csv +=
            fmt::format("{},friedman,,,{},{},,", question, finding.complete,
                        overall ? fmt::format("{},,{}", overall->chi_squared, overall->p) : ",,") +
            row_end;
        for (const Comparison& pair : finding.comparisons) {
            const auto& test = pair.test;
            csv += fmt::format("{},wilcoxon,{},{},{},{},{}", question, name(pair.second),
                               name(pair.first), pair.pairs,
                               test ? fmt::format("{},{},{},{}", test->t, test->z, test->p,
                                                  pair.corrected_p)
                                    : ",,,",
                               verdict_names.at(index(pair.verdict))) +
                   row_end;
        }
    }
    return csv;
}

}  // namespace

std::string answers_csv(const Results& results) {
    std::string csv = std::string(byte_order_mark) +
                      "participant,step,condition,question,answer,match,model_version\n";
    for (const StepAnswers& sheet : results.sheets) {
        for (const Question& question : results.study->questions_at(sheet.step))
            csv += answer_row(*results.study, sheet, question);
    }
    return csv;
}

std::string statistics_csv(const Results& results) {
    std::string csv =
        std::string(byte_order_mark) +
        "question,statistic,condition,against,n,value,z,p,corrected_p,result,model_version\n";
    for (const auto& [model, part] : results.by_model())
        csv += statistics_rows(part, model_field(model));
    return csv;
}

std::string presets_xml(const Results& results) {
    const auto ratings = std::ranges::count_if(results.sheets, [](const StepAnswers& sheet) {
        return sheet.answers.contains(mood_rating);
    });
    return flight::to_xml(RatedPresets(*results.study, results.sheets).all(),
                          fmt::format("{}. Ratings: {}", results.study->title, ratings));
}

}  // namespace skittish::study
