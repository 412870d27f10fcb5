#include "lab/study/report/statistics.hpp"

#include <algorithm>
#include <boost/math/special_functions/gamma.hpp>
#include <cmath>
#include <numbers>
#include <numeric>

namespace skittish::study {
namespace {

constexpr std::size_t most_counted_exactly = 50;

struct Ranking {
    std::vector<double> ranks;  ///< from 1, in the order of the values
    double ties = 0;            ///< Σ(t³ − t), over each run of t equal values
};

Ranking rank(const std::vector<double>& values) {
    std::vector<double> sorted = values;
    std::ranges::sort(sorted);
    Ranking ranking;
    for (const double value : values) {
        const auto equals = std::ranges::equal_range(sorted, value);
        const auto count = static_cast<double>(equals.size());
        ranking.ranks.push_back(static_cast<double>(equals.begin() - sorted.begin()) +
                                (count + 1) / 2);
        ranking.ties += count * count - 1;
    }
    return ranking;
}

/// The share of the subsets of 1..n that sum to at most `sum`.
double share_of_subsets(std::size_t n, std::size_t sum) {
    std::vector<double> ways(sum + 1);
    ways.at(0) = 1;
    for (std::size_t next = 1; next <= n; ++next) {
        for (std::size_t total = sum; total >= next; --total) ways[total] += ways[total - next];
    }
    return std::ldexp(std::accumulate(ways.begin(), ways.end(), 0.0), -static_cast<int>(n));
}

}  // namespace

double quantile(std::span<const double> sorted, double share) {
    const double place = share * static_cast<double>(sorted.size() - 1);
    const auto below = static_cast<std::size_t>(place);
    return std::lerp(sorted[below], sorted[std::min(below + 1, sorted.size() - 1)],
                     place - static_cast<double>(below));
}

// χ² = 12 (k − 1) Σ(R − n(k + 1)/2)² / (n(k³ − k) − ties), for the k conditions' sums of ranks R.
std::optional<Friedman> friedman(const std::vector<std::vector<double>>& rows) {
    if (rows.empty() || rows.front().size() < 3) return std::nullopt;
    const auto n = static_cast<double>(rows.size());
    const auto k = static_cast<double>(rows.front().size());
    std::vector<double> excess(rows.front().size());
    double untied = n * (k * k * k - k);
    for (const std::vector<double>& row : rows) {
        const Ranking ranking = rank(row);
        for (std::size_t i = 0; i < excess.size(); ++i) excess[i] += ranking.ranks[i] - (k + 1) / 2;
        untied -= ranking.ties;
    }
    if (untied == 0) return std::nullopt;
    const double chi_squared =
        12 * (k - 1) * std::inner_product(excess.begin(), excess.end(), excess.begin(), 0.0) /
        untied;
    const auto p_of = [&](double statistic) {
        return boost::math::gamma_q((k - 1) / 2, statistic / 2);
    };
    const double most = n * (k - 1);
    return Friedman{chi_squared, p_of(chi_squared), chi_squared / most, p_of(most), excess};
}

std::optional<Wilcoxon> wilcoxon(std::span<const double> differences) {
    std::vector<double> kept;
    std::vector<double> sizes;
    for (const double difference : differences) {
        if (difference == 0) continue;
        kept.push_back(difference);
        sizes.push_back(std::abs(difference));
    }
    if (kept.empty()) return std::nullopt;
    const Ranking ranking = rank(sizes);
    double above = 0;
    for (std::size_t i = 0; i < kept.size(); ++i) above += kept[i] > 0 ? ranking.ranks[i] : 0;

    const auto n = static_cast<double>(kept.size());
    const double total = n * (n + 1) / 2;
    const double t = std::min(above, total - above);
    const double z = (above - total / 2) / std::sqrt(total * (2 * n + 1) / 12 - ranking.ties / 48);
    if (kept.size() == differences.size() && ranking.ties == 0 &&
        kept.size() <= most_counted_exactly) {
        const double tail = share_of_subsets(kept.size(), static_cast<std::size_t>(t));
        return Wilcoxon{t, z, std::min(2 * tail, 1.0), true};
    }
    return Wilcoxon{t, z, std::erfc(std::abs(z) / std::numbers::sqrt2), false};
}

}  // namespace skittish::study
