#include "lab/report/findings.hpp"

#include <fmt/format.h>

#include <ranges>

#include "common/text.hpp"

namespace skittish::lab {
namespace {

constexpr std::size_t most_measures_unfolded = 10;
constexpr std::size_t most_sentences_a_measure = 4;

std::vector<std::size_t> plotted_measures(const Experiment& experiment) {
    std::vector<std::size_t> measures;
    for (const ReportFigure& figure : experiment.report_figures) {
        if (figure.kind == ReportFigure::Kind::means) intern(measures, figure.measure);
    }
    return measures;
}

std::string verdict_of(const Findings& findings, std::size_t changed, std::uint32_t seeds) {
    if (findings.tests == 0) return findings.if_no_tests;
    std::string measures = fmt::format("{} measures change", changed);
    if (changed < 2) measures = changed == 0 ? "No measure changes" : "One measure changes";
    std::string text =
        findings.tests == 1
            ? measures + " clearly."
            : fmt::format("{} clearly, allowing for the {} comparisons that were made.", measures,
                          with_commas(findings.tests));
    if (seeds < 5) return text + " With under five seeds, even a large effect is seldom clear.";
    if (changed == 0) text += " That does not rule out an effect that more runs would show.";
    return text;
}

void write_finding(const MeasureDefinition& measure, const std::string& anchor,
                   Findings::OfMeasure finding, Html& html) {
    std::vector<Findings::Sentence>& sentences = finding.sentences;
    std::ranges::stable_sort(sentences, std::greater{}, &Findings::Sentence::size);
    html.markup("<li>").element(fmt::format(R"(a href="#{}")", anchor), measure.name);
    for (const auto& sentence : sentences | std::views::take(most_sentences_a_measure))
        html.element("p", sentence.text);
    if (sentences.size() > most_sentences_a_measure)
        html.note("Its table has smaller changes that are clear too.");
    if (!finding.remark.empty()) html.note(finding.remark);
    html.markup("</li>\n");
}

}  // namespace

std::string consequence_of(const MeasureDefinition& measure, double change) {
    const std::string_view words = change > 0 ? measure.if_higher : measure.if_lower;
    return words.empty() ? "" : fmt::format(", so {}", words);
}

std::vector<std::size_t> measures_by_interest(const Experiment& experiment) {
    std::vector<std::size_t> measures = plotted_measures(experiment);
    for (std::size_t measure = 0; measure < experiment.measures.size(); ++measure)
        intern(measures, measure);
    return measures;
}

std::string anchor_of(std::int64_t model, std::size_t measure) {
    return fmt::format("measure-{}-{}", model, measure);
}

void write_findings(const Experiment& experiment, std::int64_t model, const Findings& findings,
                    Html& html) {
    std::vector<std::size_t> changed = measures_by_interest(experiment);
    std::erase_if(changed, [&](std::size_t measure) { return !findings.changes(measure); });
    html.element("p", verdict_of(findings, changed.size(), experiment.seeds));
    if (changed.empty()) return;

    // The experimenter asked about these, so that nothing was found is a result too.
    std::vector<std::string_view> unchanged;
    for (const std::size_t measure : plotted_measures(experiment)) {
        if (!findings.changes(measure)) unchanged.emplace_back(experiment.measures[measure].name);
    }
    if (!unchanged.empty())
        html.element("p", fmt::format("There is no clear change in {}.", one_of(unchanged)));

    const auto list = [&](std::span<const std::size_t> measures) {
        html.markup(R"(<ul class="findings">)");
        for (const std::size_t measure : measures) {
            write_finding(experiment.measures[measure], anchor_of(model, measure),
                          findings.by_measure[measure], html);
        }
        html.markup("</ul>");
    };
    const std::size_t unfolded = std::min(changed.size(), most_measures_unfolded);
    list(std::span(changed).first(unfolded));
    if (unfolded < changed.size()) {
        html.markup("<details>")
            .element("summary", fmt::format("And {} more", changed.size() - unfolded));
        list(std::span(changed).subspan(unfolded));
        html.markup("</details>");
    }
    html.note(
        "A change is clear if it passes Holm's test, which luck alone does in about one report in "
        "twenty, or fewer. Each ± is half of a 95% interval for that change by itself.");
}

}  // namespace skittish::lab
