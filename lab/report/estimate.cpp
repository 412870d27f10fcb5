#include "lab/report/estimate.hpp"

#include <boost/math/distributions/students_t.hpp>
#include <boost/math/statistics/univariate_statistics.hpp>

namespace skittish::lab {

Estimate estimate_of(std::span<const double> values) {
    std::vector<double> defined;
    std::ranges::copy_if(values, std::back_inserter(defined),
                         [](double value) { return !std::isnan(value); });
    if (defined.size() < 2) return {defined.size(), defined.empty() ? undefined : defined.front()};
    const auto [mean, variance] = boost::math::statistics::mean_and_sample_variance(defined);
    const auto count = static_cast<double>(defined.size());
    const double t = quantile(boost::math::students_t(count - 1), 0.975);
    return {defined.size(), mean, std::sqrt(variance), t * std::sqrt(variance / count)};
}

double paired_p(const Estimate& difference) {
    const double size = std::abs(difference.mean);
    if (difference.count < 2 || (size == 0 && difference.sd == 0)) return undefined;
    // A count, or a time that goes in steps, can differ by one step on every seed by luck. Then
    // the differences have no spread, and t would be infinite. So they are given the spread of two
    // roundings to a step of that size, each of which has a variance of 1/12.
    const double sd = difference.sd > 1e-9 * size ? difference.sd : size / std::sqrt(6.0);
    const auto count = static_cast<double>(difference.count);
    return 2 * cdf(boost::math::students_t(count - 1), -size / sd * std::sqrt(count));
}

CellSummary summarise(const Results& results, std::span<const Comparison> comparisons,
                      std::size_t cell, std::int64_t model) {
    const Experiment& experiment = results.experiment();
    const std::map<std::uint32_t, TrialResult> own = results.findings(cell, model);
    /// Estimates the mean of each run's value minus `baseline(seed, measure)`.
    const auto estimates = [&](const auto& baseline) {
        std::vector<Estimate> all;
        for (std::size_t measure = 0; measure < experiment.measures.size(); ++measure) {
            std::vector<double> values;
            values.reserve(own.size());
            for (const auto& [seed, result] : own)
                values.push_back(result.values[measure] - baseline(seed, measure));
            all.push_back(estimate_of(values));
        }
        return all;
    };

    CellSummary summary{.means = estimates([](std::uint32_t, std::size_t) { return 0.0; })};
    for (const Comparison& comparison : comparisons) {
        const std::size_t base =
            experiment.with_level(cell, comparison.factor, comparison.baseline);
        std::map<std::uint32_t, TrialResult> theirs;
        if (base != cell) theirs = results.findings(base, model);
        summary.differences.push_back(estimates([&](std::uint32_t seed, std::size_t measure) {
            const auto twin = theirs.find(seed);
            return twin == theirs.end() ? undefined : twin->second.values[measure];
        }));
    }
    return summary;
}

std::vector<RunCount> count_runs(const Results& results) {
    std::vector<RunCount> counts(results.experiment().cells.size());
    for (std::size_t cell = 0; cell < counts.size(); ++cell) {
        for (const auto& [seed, result] : results.findings(cell)) {
            ++counts[cell].runs;
            counts[cell].failures += result.ok() ? 0U : 1U;
        }
    }
    return counts;
}

std::vector<Comparison> usable_comparisons(const Experiment& experiment,
                                           std::span<const RunCount> counts) {
    std::vector<Comparison> comparisons = experiment.comparisons;
    for (Comparison& comparison : comparisons) {
        std::vector<RunCount> levels(experiment.factors[comparison.factor].levels.size());
        for (std::size_t cell = 0; cell < counts.size(); ++cell) {
            RunCount& level = levels[experiment.level_of(cell, comparison.factor)];
            level.runs += counts[cell].runs;
            level.failures += counts[cell].failures;
        }
        const auto sound = std::ranges::find_if(
            levels, [](const RunCount& level) { return level.runs > level.failures; });
        if (!comparison.named && levels.front().all_failed() && sound != levels.end())
            comparison.baseline = static_cast<std::size_t>(sound - levels.begin());
    }
    return comparisons;
}

}  // namespace skittish::lab
