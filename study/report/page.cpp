#include <fmt/core.h>
#include <fmt/format.h>

#include <algorithm>

#include "common/text.hpp"
#include "lab/chart.hpp"
#include "lab/report/html.hpp"
#include "study/design/order.hpp"
#include "study/presets.hpp"
#include "study/report/report.hpp"

namespace skittish::study {
namespace {

constexpr double significance = 0.05;
/// Of typed answers in one table. answers.csv has them all.
constexpr std::size_t most_listed = 200;

std::string shown_p(double p) { return p < 0.001 ? "< 0.001" : fmt::format("{:.3f}", p); }

/// From how many finished in each order of the Latin square.
std::string balance_of(const std::vector<int>& by_order) {
    const auto [least, most] = std::ranges::minmax(by_order);
    if (least == most)
        return fmt::format("Each of the {} orders was taken equally often.", by_order.size());
    return fmt::format(
        "The orders are not yet balanced: each of the {} was taken from {} to {} times.",
        by_order.size(), least, most);
}

/// The question about a mood has a blank for its name.
std::string heading_of(const Study& study, const Question& question) {
    std::string text = question.text;
    const std::size_t blank = text.find("MOOD");
    return study.kind == Kind::moods && question.name == mood_rating && blank != std::string::npos
               ? text.replace(blank, 4, "like this mood")
               : text;
}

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

double percent_matching(const std::vector<double>& scores, Match least) {
    const auto matches =
        scores.end() - std::ranges::lower_bound(scores, static_cast<double>(least));
    return 100.0 * static_cast<double>(matches) / static_cast<double>(scores.size());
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

lab::Chart chart_of(const Study& study, const Finding& finding) {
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

class ReportPage {
  public:
    explicit ReportPage(const Results& results)
        : results_(&results), study_(results.study), html_(study_->title) {}

    std::string write() {
        introduce();
        for (const Finding& finding : results_->findings()) tell(finding);
        if (study_->kind == Kind::shapes) list_guesses();
        if (study_->kind == Kind::moods) list_presets();
        for (const Question& question : study_->closing) tell_closing(question);
        return html_.finish();
    }

  private:
    using Row = std::vector<std::string>;

    /// The first `words` columns hold words, and the rest numbers.
    void table(const Row& head, const std::vector<Row>& rows, std::size_t words = 1) {
        html_.markup(R"(<div class="scroll"><table><tr>)");
        for (std::size_t i = 0; i < head.size(); ++i)
            html_.element(i < words ? "th" : R"(th class="number")", head[i]);
        for (const Row& row : rows | std::views::take(most_listed)) {
            html_.markup("</tr>\n<tr>");
            for (std::size_t i = 0; i < row.size(); ++i) {
                const std::string_view text = row[i].size() > 30 ? R"(td class="prose")" : "td";
                html_.element(i < words ? text : R"(td class="number")", row[i]);
            }
        }
        html_.markup("</tr></table></div>\n");
        if (rows.size() > most_listed)
            note(fmt::format("These are the first {} of {}.", most_listed, rows.size()));
    }

    void note(std::string_view text) { html_.element(R"(p class="note")", text); }

    void introduce() {
        const std::size_t conditions = study_->conditions.size();
        std::vector<int> by_order(order_count(conditions));
        for (const std::uint32_t number : results_->finishers)
            ++by_order[order_of(number, conditions)];
        html_.element("h1", study_->title)
            .element("p",
                     fmt::format("Participants: {} joined, and {} finished. {}", results_->joined,
                                 results_->finishers.size(), balance_of(by_order)));
        note(fmt::format(
            "A median is of every answer given. Friedman's test takes those who answered for all "
            "conditions, and Wilcoxon's those who answered for both, less any who gave the same "
            "answer. Both allow for ties. Wilcoxon's p is two-sided, and comes from z unless it is "
            "marked exact; with under ten differences that is rough. Bonferroni's correction "
            "multiplies it by {}, the comparisons of one question. * marks a corrected p below {}.",
            study_->comparisons.size(), significance));
    }

    void tell(const Finding& finding) {
        const Question& question = *finding.question;
        html_.element("h2", heading_of(*study_, question));
        note(question.typed()
                 ? "For the tests, a name scores 2 if it is exact, 1 if it is "
                   "reasonable, and otherwise 0."
                 : fmt::format("From {} ({}) to {} ({}). A box spans the quartiles, "
                               "and its bar is the median.",
                               question.from, question.low, question.to, question.high));
        html_.markup(R"html(<figure class="panels" style="gap: 0 2rem; grid-template-columns:
                            repeat(auto-fit, minmax(min(24rem, 100%), 1fr))"><div>)html");
        plot(finding);
        html_.markup("</div><div>");
        list_medians(finding);
        if (const auto& test = finding.overall) {
            html_.element(
                "p", fmt::format("Friedman's test: n = {}, χ²({}) = {:.2f}, p {}{}, "
                                 "Kendall's W = {:.2f}.",
                                 finding.complete, finding.scores.size() - 1, test->chi_squared,
                                 test->p < 0.001 ? "" : "= ", shown_p(test->p), test->kendall_w));
        } else {
            note("Friedman's test needs three conditions, and somebody who tells them apart.");
        }
        html_.markup("</div></figure>\n");
        list_comparisons(finding);
    }

    void plot(const Finding& finding) {
        const lab::Chart chart = chart_of(*study_, finding);
        if (chart.lines.size() == 1) return;
        const std::size_t width = std::max<std::size_t>(480, 50 * chart.categories.size());
        const std::vector<std::string> pictures = lab::draw_apart({chart}, ".svg", width, 380);
        for (const std::string& picture : pictures)
            html_.picture("image/svg+xml", picture, "A plot of the table beside it");
        if (pictures.empty()) note("A plot needs gnuplot. On Debian: apt install gnuplot-nox");
    }

    void list_medians(const Finding& finding) {
        const bool named = finding.question->typed();
        std::vector<Row> rows;
        for (std::size_t i = 0; i < finding.scores.size(); ++i) {
            const std::vector<double>& scores = finding.scores[i];
            Row& row =
                rows.emplace_back(Row{study_->conditions[i].name, with_commas(scores.size())});
            if (scores.empty()) continue;
            row.push_back(fmt::format("{}", quantile(scores, 0.5)));
            if (named) {
                for (const Match match : {Match::exact, Match::reasonable})
                    row.push_back(fmt::format("{:.0f}%", percent_matching(scores, match)));
            } else {
                row.push_back(
                    fmt::format("{} to {}", quantile(scores, 0.25), quantile(scores, 0.75)));
            }
        }
        table(named ? Row{"Shape", "n", "Median", "Exact", "Exact or reasonable"}
                    : Row{"Condition", "n", "Median", "Quartiles"},
              rows);
    }

    void list_comparisons(const Finding& finding) {
        std::vector<Row> rows;
        std::size_t clear = 0;
        for (const auto& [first, second, pairs, test, corrected_p] : finding.comparisons) {
            Row& row = rows.emplace_back(Row{study_->conditions[second].name,
                                             study_->conditions[first].name, with_commas(pairs)});
            if (!test) {
                row.insert(row.end(), 4, "–");
                continue;
            }
            clear += corrected_p < significance ? 1 : 0;
            row.insert(row.end(),
                       {fmt::format("{}", test->t), fmt::format("{:+.2f}", test->z),
                        (test->exact ? "exact " : "") + shown_p(test->p),
                        (corrected_p < significance ? "* " : "") + shown_p(corrected_p)});
        }
        if (rows.empty()) return;
        html_.markup(rows.size() <= 10 ? "<details open>" : "<details>")
            .element("summary", fmt::format("Wilcoxon's signed ranks: {} of {} pairs differ", clear,
                                            rows.size()));
        table({"Condition", "Against", "n", "T", "z", "p", "Corrected p"}, rows, 2);
        html_.markup("</details>\n");
    }

    void list_guesses() {
        html_.element("h2", "The names that were given");
        for (const Condition& shape : study_->conditions) {
            std::map<std::string, int> counts;
            for (const Sheet& sheet : results_->sheets) {
                const auto* const guess = sheet.find<std::string>(shape_guess);
                if (guess && sheet.condition == shape.name) ++counts[lower_case(*guess)];
            }
            std::multimap<int, std::string, std::greater<>> commonest;
            for (const auto& [guess, count] : counts) commonest.emplace(count, guess);
            std::vector<Row> rows;
            for (const auto& [count, guess] : commonest) {
                rows.push_back({guess, std::string(match_names.at(index(match_of(shape, guess)))),
                                std::to_string(count)});
            }
            html_.markup("<details open>").element("summary", shape.name);
            table({"Answer", "Match", "Times"}, rows, 2);
            html_.markup("</details>\n");
        }
    }

    void list_presets() {
        const auto with_values = [](Row row, const flight::Preset& preset) {
            for (const double value : preset.values) row.push_back(fmt::format("{:.3f}", value));
            return row;
        };
        const auto with_names = [](Row row) {
            row.insert(row.end(), flight::parameter_names.begin(), flight::parameter_names.end());
            return row;
        };
        const RatedPresets presets(*study_, results_->sheets);
        std::vector<Row> rows;
        rows.reserve(study_->conditions.size());
        for (const Condition& mood : study_->conditions)
            rows.push_back(with_values({mood.name}, presets.of(mood.name)));
        html_.element("h2", "Presets");
        note(
            "Each is the mean of the values that were rated above 0, weighted by the rating. With "
            "no such rating, it is as it began.");
        table(with_names({"Mood"}), rows);

        rows.clear();
        for (const Sheet& sheet : results_->sheets) {
            if (const auto* const name = sheet.find<std::string>(mood_proposal))
                rows.push_back(with_values({*name, sheet.condition}, sliders_of(sheet)));
        }
        html_.element("h2", "Moods that were proposed");
        rows.empty() ? note("None.") : table(with_names({"Name", "With the rule of"}), rows, 2);
    }

    void tell_closing(const Question& question) {
        std::vector<Row> remarks;
        std::vector<double> ratings;
        for (const Sheet& sheet : results_->sheets) {
            if (const auto* const text = sheet.find<std::string>(question.name))
                remarks.push_back({std::to_string(sheet.participant), *text});
            if (const auto* const rating = sheet.find<double>(question.name))
                ratings.push_back(*rating);
        }
        html_.element("h2", heading_of(*study_, question));
        if (!remarks.empty()) {
            table({"Participant", "Answer"}, remarks, 2);
        } else if (!ratings.empty()) {
            std::ranges::sort(ratings);
            html_.element("p", fmt::format("From {} ({}) to {} ({}): n = {}, with a median of {} "
                                           "and quartiles of {} and {}.",
                                           question.from, question.low, question.to, question.high,
                                           ratings.size(), quantile(ratings, 0.5),
                                           quantile(ratings, 0.25), quantile(ratings, 0.75)));
        } else {
            note("Nobody has answered.");
        }
    }

    const Results* results_;
    const Study* study_;
    lab::Html html_;
};

}  // namespace

std::string report_html(const Results& results) { return ReportPage(results).write(); }

}  // namespace skittish::study
