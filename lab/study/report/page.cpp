#include <fmt/core.h>
#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "common/text.hpp"
#include "lab/report/html.hpp"
#include "lab/study/design/order.hpp"
#include "lab/study/presets.hpp"
#include "lab/study/report/chart.hpp"
#include "lab/study/report/report.hpp"
#include "lab/study/report/wording.hpp"

namespace skittish::study {
namespace {

/// The most typed answers that one table shows. answers.csv has them all.
constexpr std::size_t most_listed = 200;

/// From how many finished in each order of the Latin square.
std::string balance_of(const std::vector<int>& by_order) {
    const auto [least, most] = std::ranges::minmax(by_order);
    if (most == 0 || by_order.size() == 1) return "";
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

class ReportPage {
  public:
    explicit ReportPage(const Results& results)
        : results_(&results),
          by_model_(results.by_model()),
          study_(results.study),
          html_(study_->title) {}

    std::string write() {
        introduce();
        if (by_model_.size() > 1) {
            html_.element(
                R"(p class="warning")",
                "The model changed while this study was open. The answers that were given "
                "under each version are analysed apart.");
        }
        for (const auto& [model, part] : by_model_) {
            if (by_model_.size() > 1) html_.element("h1", fmt::format("Model version {}", model));
            results_ = &part;
            for (const TrialResult& finding : results_->findings()) tell(finding);
            if (study_->kind == Kind::shapes) list_guesses();
            if (study_->kind == Kind::moods) list_presets();
            for (const Question& question : study_->closing) tell_closing(question);
        }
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
                const std::string_view text =
                    row[i].size() > 30 ? R"(td class="typed prose")" : R"(td class="typed")";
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
        if (results_->sheets.empty()) return;
        note(fmt::format(
            "A median is of every answer given. Friedman's test takes those who answered for all "
            "conditions. Each pair has Wilcoxon's signed-rank test, of those who answered for "
            "both, "
            "less any who gave the same answer. Both tests allow for ties. Wilcoxon's p is "
            "two-sided, and comes from z unless it is marked exact; with under ten differences "
            "that "
            "is rough. Bonferroni's correction multiplies it by {}, the comparisons of one "
            "question. A difference is clear if its corrected p is below {}. “No clear difference” "
            "does not show that two conditions are alike.",
            study_->comparisons.size(), significance));
    }

    void tell(const TrialResult& finding) {
        const Question& question = *finding.question;
        html_.element("h2", heading_of(*study_, question));
        if (std::ranges::all_of(finding.scores,
                                [](const auto& scores) { return scores.empty(); })) {
            note("Nobody has answered, so there is nothing to test.");
            return;
        }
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
        html_.element("p", friedman_in_words(*study_, finding));
        html_.markup("</div></figure>\n");
        list_comparisons(finding);
    }

    void plot(const TrialResult& finding) {
        const lab::Chart chart = chart_of(*study_, finding);
        const std::size_t width = std::max<std::size_t>(480, 50 * chart.categories.size());
        const std::vector<std::string> pictures = lab::draw_apart({chart}, ".svg", width, 380);
        for (const std::string& picture : pictures)
            html_.picture("image/svg+xml", picture, "A plot of the table beside it");
        if (pictures.empty()) note("A plot needs gnuplot. On Debian: apt install gnuplot-nox");
    }

    void list_medians(const TrialResult& finding) {
        const bool named = finding.question->typed();
        std::vector<Row> rows;
        for (std::size_t i = 0; i < finding.scores.size(); ++i) {
            const std::vector<double>& scores = finding.scores[i];
            Row& row =
                rows.emplace_back(Row{study_->conditions[i].name, with_commas(scores.size())});
            if (scores.empty()) {
                row.insert(row.end(), named ? 3 : 2, "–");
                continue;
            }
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

    void list_comparisons(const TrialResult& finding) {
        if (finding.comparisons.empty()) return;
        html_.markup("<figure>").element("figcaption", pairs_in_brief(finding));
        for (const std::string& sentence : pairs_in_words(*study_, finding))
            html_.element("p", sentence);
        std::vector<Row> rows;
        for (const Comparison& pair : finding.comparisons) {
            Row& row = rows.emplace_back(
                Row{study_->conditions[pair.second].name, study_->conditions[pair.first].name,
                    std::string(verdict_names.at(index(pair.verdict))), with_commas(pair.pairs),
                    with_commas(pair.above), with_commas(pair.below)});
            if (!pair.test || pair.verdict == Verdict::too_few) {
                row.insert(row.end(), 4, "–");
                continue;
            }
            row.insert(row.end(),
                       {fmt::format("{}", pair.test->t), fmt::format("{:+.2f}", pair.test->z),
                        (pair.test->exact ? "exact " : "") + shown_p(pair.test->p),
                        shown_p(pair.corrected_p)});
        }
        html_.markup(rows.size() <= 10 ? "<details open>" : "<details>")
            .element("summary", "Wilcoxon's signed ranks, for each pair");
        table({"Condition", "Against", "Result", "n", "Scored it higher", "Scored it lower", "T",
               "z", "p", "Corrected p"},
              rows, 3);
        html_.markup("</details></figure>\n");
    }

    void list_guesses() {
        html_.element("h2", "The names that were given");
        for (const Condition& shape : study_->conditions) {
            std::map<std::string, int> counts;
            for (const StepAnswers& sheet : results_->sheets) {
                const auto* const guess = sheet.find<std::string>(shape_guess);
                if (guess && sheet.condition == shape.name) ++counts[*guess];
            }
            std::multimap<int, std::string, std::greater<>> commonest;
            for (const auto& [guess, count] : counts) commonest.emplace(count, guess);
            std::vector<Row> rows;
            for (const auto& [count, guess] : commonest) {
                rows.push_back({guess, std::string(match_names.at(index(match_of(shape, guess)))),
                                std::to_string(count)});
            }
            html_.markup("<details open>").element("summary", shape.name);
            rows.empty() ? note("None.") : table({"Answer", "Match", "Times"}, rows, 2);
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
        for (const StepAnswers& sheet : results_->sheets) {
            if (const auto* const name = sheet.find<std::string>(mood_proposal))
                rows.push_back(with_values({*name, sheet.condition}, sliders_of(sheet)));
        }
        html_.element("h2", "Moods that were proposed");
        rows.empty() ? note("None.") : table(with_names({"Name", "With the rule of"}), rows, 2);
    }

    void tell_closing(const Question& question) {
        std::vector<Row> remarks;
        std::vector<double> ratings;
        for (const StepAnswers& sheet : results_->sheets) {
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

    const Results* results_;  ///< all of them at first, and then each model's in turn
    std::map<std::int64_t, Results> by_model_;
    const Study* study_;
    lab::Html html_;
};

}  // namespace

std::string report_html(const Results& results) { return ReportPage(results).write(); }

}  // namespace skittish::study
