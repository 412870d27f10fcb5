#include "lab/report/grid_findings.hpp"

#include <fmt/format.h>

#include "common/text.hpp"
#include "lab/report/rounding.hpp"

namespace skittish::lab {
namespace {

std::string spoken_level(const Factor& factor, std::size_t level) {
    const std::string name = level_name(factor, level);
    return factor.name == Factor::conditions ? "“" + name + "”" : name;
}

/// " That is for “Rigid” and herd.count=5.", from what the two sides of a comparison have in
/// common.
std::string shared_levels(const Experiment& experiment, std::size_t cell, std::size_t compared) {
    std::vector<std::string> levels;
    for (std::size_t i = 0; i < experiment.factors.size(); ++i) {
        if (i != compared && experiment.factors[i].levels.size() > 1)
            levels.push_back(spoken_level(experiment.factors[i], experiment.level_of(cell, i)));
    }
    return levels.empty() ? "" : fmt::format(" That is for {}.", fmt::join(levels, " and "));
}

std::string how_many_agree(std::size_t clear, std::size_t compared, bool is_rise) {
    if (compared == 1) return "";
    const std::string_view way = is_rise ? "rise" : "fall";
    if (clear == compared) {
        return fmt::format(" {} comparisons show a clear {}, and this is the {}.",
                           compared == 2 ? "Both" : "All " + with_commas(compared), way,
                           compared == 2 ? "larger" : "largest");
    }
    if (clear == 1) {
        return fmt::format(" Of {} comparisons, only this shows a clear {}.", with_commas(compared),
                           way);
    }
    return fmt::format(" Of {} comparisons, {} show a clear {}, and this is the {}.",
                       with_commas(compared), with_commas(clear), way,
                       clear == 2 ? "larger" : "largest");
}

}  // namespace

std::string level_name(const Factor& factor, std::size_t level) {
    return (factor.name == Factor::conditions ? "" : factor.name + "=") +
           factor.levels[level].label;
}

void DifferenceTests::add(std::size_t cell, const CellSummary& summary) {
    for (std::size_t comparison = 0; comparison < comparisons_.size(); ++comparison) {
        for (std::size_t measure = 0; measure < summary.means.size(); ++measure) {
            const Estimate& own = summary.means[measure];
            const Estimate& difference = summary.differences[comparison][measure];
            if (difference.count < 2) continue;
            const double p = paired_p(difference);
            holm_.add(p);
            Series& series = series_[{measure, comparison}];
            ++series.compared;
            if (!difference.excludes_zero()) continue;
            series.candidates.push_back({cell, p, difference.mean, difference.margin,
                                         own.count == difference.count ? own.mean : undefined});
        }
    }
}

std::string DifferenceTests::sentence_for(const Candidate& largest, const Comparison& comparison,
                                          const MeasureDefinition& measure) const {
    const Factor& factor = experiment_->factors[comparison.factor];
    const auto side = [&factor](std::size_t level) {
        return (factor.name == Factor::conditions ? "under " : "with ") +
               spoken_level(factor, level);
    };
    std::string text = fmt::format("{} is {} {} {} than {}", measure.subject,
                                   size_text(largest.difference, largest.margin, measure.unit),
                                   largest.difference > 0 ? "higher" : "lower",
                                   side(experiment_->level_of(largest.cell, comparison.factor)),
                                   side(comparison.baseline));
    if (!std::isnan(largest.mean)) {
        const Rounding rounded(largest.difference, largest.margin);
        // A baseline of 0 may come out a rounding error below it.
        const double baseline = largest.mean - largest.difference;
        const bool is_zero = std::abs(baseline) < 1e-9 * std::abs(largest.mean);
        text += fmt::format(" ({} against {})", rounded(largest.mean),
                            rounded(is_zero ? 0 : baseline, measure.unit));
    }
    return text + consequence_of(measure, largest.difference) + "." +
           shared_levels(*experiment_, largest.cell, comparison.factor);
}

Findings DifferenceTests::findings() const {
    Findings findings{std::vector<Findings::OfMeasure>(experiment_->measures.size()),
                      holm_.tests()};
    if (comparisons_.empty()) {
        findings.if_no_tests = "Nothing is varied, so there is nothing to compare.";
    } else if (series_.empty()) {
        findings.if_no_tests = "It takes at least two seeds to tell a difference from chance.";
    } else {
        findings.if_no_tests = "No measure changes at all: the runs compared agree on every seed.";
    }

    const double most_p = threshold();
    const auto size_of = [](const Candidate& candidate) { return std::abs(candidate.difference); };
    for (const auto& [key, series] : series_) {
        const auto [measure, comparison] = key;
        for (const bool is_rise : {true, false}) {
            std::vector<Candidate> clear = series.candidates;
            std::erase_if(clear, [&](const Candidate& candidate) {
                return candidate.p > most_p || (candidate.difference > 0) != is_rise;
            });
            if (clear.empty()) continue;
            const Candidate largest = std::ranges::max(clear, {}, size_of);
            findings.by_measure[measure].sentences.push_back(
                {size_of(largest),
                 sentence_for(largest, comparisons_[comparison], experiment_->measures[measure]) +
                     how_many_agree(clear.size(), series.compared, is_rise)});
        }
    }
    return findings;
}

}  // namespace skittish::lab
