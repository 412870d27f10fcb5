#include "lab/study/report/chart.hpp"

namespace skittish::study {
namespace {

/// A box from quartile to quartile with a bar at the median, and whiskers to the extremes.
void add_box(lab::Chart& chart, std::size_t place, const std::vector<double>& scores) {
    const auto x = static_cast<double>(place);
    const double left = x - 0.25;
    const double right = x + 0.25;
    const double low = quantile(scores, 0.25);
    const double median = quantile(scores, 0.5);
    const double high = quantile(scores, 0.75);
    chart.lines.insert(
        chart.lines.end(),
        {{"", {{left, low}, {right, low}, {right, high}, {left, high}, {left, low}}, 0, 1.5},
         {"", {{x, scores.front()}, {x, low}}, 0, 1.5},
         {"", {{x, high}, {x, scores.back()}}, 0, 1.5},
         {"", {{left, median}, {right, median}}, 1, 4}});
}

/// A bar for the exact matches, and beside it one for those that are at least reasonable.
void add_bars(lab::Chart& chart, std::size_t place, const std::vector<double>& scores) {
    const bool first = chart.lines.size() == 1;
    for (const Match match : {Match::exact, Match::reasonable}) {
        const bool exact = match == Match::exact;
        const double x = static_cast<double>(place) + (exact ? -0.12 : 0.12);
        const std::string label = exact ? "exact" : "exact or reasonable";
        chart.lines.push_back({first ? label : "",
                               {{x, 0}, {x, percent_matching(scores, match)}},
                               exact ? 0U : 5U,
                               14});
    }
}

}  // namespace

lab::Chart chart_of(const Study& study, const TrialResult& finding) {
    const Question& question = *finding.question;
    const bool named = question.typed();
    lab::Chart chart{.y_label = named ? "% of answers" : question.name, .tight = true};
    // Not drawn: it makes the axes span the whole scale.
    const auto last = static_cast<double>(study.conditions.size() - 1);
    chart.lines.push_back(
        {.points = {{0, question.from}, {last, named ? 100 : question.to}}, .joined = false});
    for (std::size_t i = 0; i < study.conditions.size(); ++i) {
        chart.categories.push_back(study.conditions[i].name);
        if (!finding.scores[i].empty()) (named ? add_bars : add_box)(chart, i, finding.scores[i]);
    }
    return chart;
}

}  // namespace skittish::study
