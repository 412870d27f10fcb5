#pragma once

#include <optional>
#include <span>
#include <vector>

/// Rank statistics, for ratings that have an order but no unit. Tied values share their mean rank.
namespace skittish::study {

/// Interpolated between the two nearest of `sorted`, which is not empty.
double quantile(std::span<const double> sorted, double share);

struct Friedman {
    double chi_squared;  ///< corrected for ties; on one degree of freedom fewer than conditions
    double p;
    double kendall_w;               ///< how far the participants agree, from 0 to 1
    double least_p;                 ///< what p would be if they all agreed
    std::vector<double> rank_sums;  ///< by condition, less the sum that chance would give
};

/// From a row for each participant, with a value for each condition. Nothing if there are under
/// three conditions, or nobody tells them apart.
std::optional<Friedman> friedman(const std::vector<std::vector<double>>& rows);

struct Wilcoxon {
    double t;  ///< the smaller of the two sums of ranks
    double z;  ///< corrected for ties but not for continuity; above 0 if the differences are
    double p;  ///< two-sided
    /// Whether p was counted, as it is for up to 50 differences with no zero and no tie. Otherwise
    /// it comes from z.
    bool exact;
};

/// The signed-rank test. Differences of zero are dropped, and if none is left there is no result.
std::optional<Wilcoxon> wilcoxon(std::span<const double> differences);

}  // namespace skittish::study
