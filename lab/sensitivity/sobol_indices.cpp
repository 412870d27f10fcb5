#include "lab/sensitivity/sobol_indices.hpp"

#include <Eigen/Core>
#include <random>

namespace skittish::lab {
namespace {

/// With f the measure, less its mean, and Aᵢ the point A with value i taken from B:
///
///     first order = mean(f(B) (f(Aᵢ) − f(A))) / V     Saltelli et al. 2010
///     total       = mean((f(Aᵢ) − f(A))²) / 2V        Jansen 1999
///
/// V is the variance of f over all the points A and B. Every part is a mean over the samples, so
/// each sample's terms are worked out once, and a resample only weighs them anew.
class SobolTerms {
  public:
    SobolTerms(const std::vector<DesignSample>& samples, Eigen::Index values)
        : first_order_(values, std::ssize(samples)),
          total_(values, std::ssize(samples)),
          moments_(2, std::ssize(samples)) {
        Moments all;
        for (const DesignSample& sample : samples) {
            for (const Response& point : sample) all.add(point.mean());
        }
        for (Eigen::Index column = 0; const DesignSample& sample : samples) {
            const auto f = [&](Eigen::Index point) {
                return sample[static_cast<std::size_t>(point)].mean() - all.spread().mean;
            };
            const double a = f(0);
            const double b = f(values + 1);
            for (Eigen::Index value = 0; value < values; ++value) {
                const double step = f(value + 1) - a;
                first_order_(value, column) = b * step;
                total_(value, column) = step * step / 2;
            }
            moments_.col(column++) << (a + b) / 2, (a * a + b * b) / 2;
        }
    }

    // The weights are by sample, and sum to 1.

    /// NaN if f is constant, but for rounding.
    [[nodiscard]] double variance(const Eigen::VectorXd& weights) const {
        const Eigen::Vector2d moments = moments_ * weights;
        const double variance = moments[1] - moments[0] * moments[0];
        return variance > 1e-9 * moments[1] ? variance : undefined;
    }
    /// A row for each value, with its first-order index and then its total one.
    [[nodiscard]] Eigen::MatrixX2d indices(const Eigen::VectorXd& weights) const {
        Eigen::MatrixX2d both(total_.rows(), 2);
        both << first_order_ * weights, total_ * weights;
        return both / variance(weights);
    }

  private:
    Eigen::MatrixXd first_order_;
    Eigen::MatrixXd total_;
    Eigen::Matrix2Xd moments_;
};

/// The weights of as many samples as there are, drawn with replacement.
Eigen::VectorXd resampled_weights(std::size_t samples, std::mt19937_64& random) {
    Eigen::VectorXd counts = Eigen::VectorXd::Zero(static_cast<Eigen::Index>(samples));
    for (std::size_t i = 0; i < samples; ++i)
        ++counts[static_cast<Eigen::Index>(random() % samples)];
    return counts / static_cast<double>(samples);
}

/// A mean of n seeds' steps has, on average, the true step's square plus the steps' variance over
/// n. This is the mean of that second part, with the variance pooled over the samples.
double noise_in_squared_steps(const std::vector<DesignSample>& samples, std::size_t value) {
    double squares = 0;
    double freedom = 0;
    Moments reciprocals;
    for (const DesignSample& sample : samples) {
        const Spread steps = spread_of(difference_between(sample.front(), sample[value + 1]).runs);
        const auto seeds = static_cast<double>(steps.count);
        squares += seeds * steps.sd * steps.sd;
        freedom += seeds - 1;
        reciprocals.add(1 / seeds);
    }
    return freedom > 0 ? squares / freedom * reciprocals.spread().mean : undefined;
}

}  // namespace

std::vector<SobolIndices> sobol_indices(const std::vector<DesignSample>& samples,
                                        std::size_t values) {
    constexpr double normal_95 = 1.959964;
    std::vector<SobolIndices> all(values);
    if (samples.size() < 2) return all;
    const SobolTerms terms(samples, static_cast<Eigen::Index>(values));
    const Eigen::VectorXd even =
        Eigen::VectorXd::Constant(std::ssize(samples), 1 / static_cast<double>(samples.size()));
    const double variance = terms.variance(even);
    if (std::isnan(variance)) return all;

    std::vector<std::array<Moments, 2>> resampled(values);
    std::mt19937_64 random(bootstrap_seed);  // NOLINT(cert-msc*): it is meant to repeat
    for (int i = 0; i < resamples; ++i) {
        const Eigen::MatrixX2d indices = terms.indices(resampled_weights(samples.size(), random));
        for (Eigen::Index row = 0; auto& [first_order, total] : resampled) {
            first_order.add(indices(row, 0));
            total.add(indices(row++, 1));
        }
    }
    const Eigen::MatrixX2d indices = terms.indices(even);
    for (std::size_t value = 0; value < values; ++value) {
        const auto row = static_cast<Eigen::Index>(value);
        const auto& [first_order, total] = resampled[value];
        all[value] = {{indices(row, 0), normal_95 * first_order.spread().sd},
                      {indices(row, 1), normal_95 * total.spread().sd},
                      noise_in_squared_steps(samples, value) / (2 * variance)};
    }
    return all;
}

}  // namespace skittish::lab
