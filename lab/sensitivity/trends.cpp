#include "lab/sensitivity/trends.hpp"

#include <Eigen/LU>
#include <boost/math/distributions/students_t.hpp>
#include <random>

namespace skittish::lab {
namespace {

/// The variance of an estimate that comes from one source, and its degrees of freedom.
struct ErrorSource {
    double variance = 0;
    double freedom = 0;
};

/// By Student's t.
Trend judged_by(double change, ErrorSource source) {
    if (source.variance == 0) return {change, 0, 0};
    const boost::math::students_t t(source.freedom);
    const double error = std::sqrt(source.variance);
    return {change, quantile(t, 0.975) * error, 2 * cdf(t, -std::abs(change) / error)};
}

/// With Welch and Satterthwaite's degrees of freedom. Noise that is peculiar to one run is in both
/// sources, so the sum errs on the large side.
ErrorSource sum_of(ErrorSource one, ErrorSource other) {
    const double variance = one.variance + other.variance;
    const auto part = [variance](ErrorSource source) {
        return std::pow(source.variance / variance, 2) / source.freedom;
    };
    return {variance, 1 / (part(one) + part(other))};
}

/// A few seeds can agree by luck, and the sum then trusts them too far. So a trend must also stand
/// by the seeds alone, and one seed cannot show any.
Trend trend_with(double change, ErrorSource samples, ErrorSource seeds) {
    if (seeds.freedom == 0) return {change, judged_by(change, samples).margin, undefined};
    const Trend by_both = judged_by(change, sum_of(samples, seeds));
    const Trend by_seeds = judged_by(change, seeds);
    return {change, std::max(by_both.margin, by_seeds.margin), std::max(by_both.p, by_seeds.p)};
}

/// The wild bootstrap (Wu 1986) keeps the design as it is, and gives each residual a random sign.
/// So the noise may differ from one part of a range to another. `pulls` has a column for each
/// point, with what its residual adds to each coefficient.
Eigen::VectorXd bootstrap_variances(const Eigen::MatrixXd& pulls) {
    std::mt19937_64 random(bootstrap_seed);  // NOLINT(cert-msc*): it is meant to repeat
    Eigen::VectorXd signs(pulls.cols());
    Eigen::VectorXd squares = Eigen::VectorXd::Zero(pulls.rows());
    for (int i = 0; i < resamples; ++i) {
        for (double& sign : signs) sign = random() % 2 == 0 ? 1 : -1;
        squares += (pulls * signs).cwiseAbs2();
    }
    return squares / resamples;
}

/// Every point has the same seeds, so a slope that is peculiar to those seeds would not show in
/// the residuals. This is the variance of the mean of the seeds' own slopes.
ErrorSource error_from_seeds(const std::vector<Response>& points,
                             const Eigen::RowVectorXd& weights) {
    std::vector<Moments> pulls(points.front().runs.size());
    for (Eigen::Index i = 0; const Response& point : points) {
        const Spread own = spread_of(point.runs);
        const double weight = weights[i++] / static_cast<double>(own.count);
        for (std::size_t seed = 0; seed < pulls.size(); ++seed)
            pulls[seed].add(weight * (point.runs[seed] - own.mean));
    }
    double squares = 0;
    double seeds = 0;
    for (const Moments& moments : pulls) {
        const Spread pull = moments.spread();
        if (pull.count == 0) continue;
        squares += std::pow(pull.mean * static_cast<double>(pull.count), 2);
        ++seeds;
    }
    return seeds < 2 ? ErrorSource{} : ErrorSource{squares * seeds / (seeds - 1), seeds - 1};
}

/// Fits the points' means to their places by least squares, through the origin.
std::vector<Trend> regression_of(const std::vector<Response>& points, std::size_t terms) {
    constexpr std::size_t least_freedom = 3;
    std::vector<Trend> trends(terms);
    if (points.size() < terms + least_freedom) return trends;
    Eigen::MatrixXd x(points.size(), terms);
    Eigen::VectorXd y(points.size());
    for (Eigen::Index i = 0; const Response& point : points) {
        x.row(i) = Eigen::RowVectorXd::Map(point.places.data(), x.cols());
        y[i++] = point.mean();
    }
    const Eigen::FullPivLU<Eigen::MatrixXd> normal(x.transpose() * x);
    if (!normal.isInvertible()) return trends;
    const Eigen::MatrixXd weights = normal.solve(x.transpose());
    const Eigen::VectorXd slopes = weights * y;
    // A point draws the fit toward itself, by its leverage. At 1, nothing could contradict it.
    const Eigen::ArrayXd leverages = x.cwiseProduct(weights.transpose()).rowwise().sum();
    if (leverages.maxCoeff() > 0.999) return trends;
    const Eigen::VectorXd residuals = (y - x * slopes).array() / (1 - leverages);

    const double rounding = 1e-9 * y.cwiseAbs().maxCoeff();
    const auto freedom = static_cast<double>(points.size() - terms);
    const Eigen::VectorXd variances = bootstrap_variances(weights * residuals.asDiagonal());
    for (Eigen::Index i = 0; Trend & trend : trends) {
        trend = trend_with(slopes[i], {variances[i], freedom},
                           error_from_seeds(points, weights.row(i)));
        if (std::abs(trend.change) + trend.margin <= rounding) trend = {0, 0};
        ++i;
    }
    return trends;
}

/// One regression on all the values, so that each is judged with the others allowed for.
std::vector<Trend> trends_in_hypercube(const std::vector<DesignSample>& samples,
                                       std::size_t values) {
    std::vector<Response> points = independent_points(samples);
    for (Response& point : points) point.places.push_back(1);  // for the intercept
    std::vector<Trend> trends = regression_of(points, values + 1);
    trends.pop_back();
    return trends;
}

/// A Sobol sample has a step in which this value alone changes, so the others drop out exactly.
Trend trend_in_steps(const std::vector<DesignSample>& samples, std::size_t value) {
    std::vector<Response> steps;
    for (const DesignSample& sample : samples) {
        Response step = difference_between(sample.front(), sample[value + 1]);
        step.places = {step.places[value]};
        if (step.places.front() != 0) steps.push_back(std::move(step));
    }
    return regression_of(steps, 1).front();
}

}  // namespace

std::vector<Trend> trends_in(const std::vector<DesignSample>& samples, std::size_t values) {
    if (samples.empty() || samples.front().size() == 1) return trends_in_hypercube(samples, values);
    std::vector<Trend> trends;
    trends.reserve(values);
    for (std::size_t value = 0; value < values; ++value)
        trends.push_back(trend_in_steps(samples, value));
    return trends;
}

}  // namespace skittish::lab
