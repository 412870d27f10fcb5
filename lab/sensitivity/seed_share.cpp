#include "lab/sensitivity/seed_share.hpp"

#include <algorithm>
#include <cmath>

#include "lab/measures/moments.hpp"

namespace skittish::lab {

// Two seeds have in common only what the values do. So their covariance over the points estimates
// the values' variance, free of noise. With no run missing, the result is 1 − ICC(2,1) of Shrout
// and Fleiss (1979), with the seeds as judges.
double seed_share(const std::vector<Response>& points) {
    if (points.size() < 2) return undefined;
    std::vector<Moments> by_seed(points.front().runs.size());
    for (const Response& point : points) {
        for (std::size_t seed = 0; seed < by_seed.size(); ++seed)
            by_seed[seed].add(point.runs[seed]);
    }

    double squares_within = 0;
    double freedom_within = 0;
    double products = 0;
    double pairs = 0;
    for (const Response& point : points) {
        double earlier = 0;  // the sum of this point's deviations so far
        double seeds = 0;
        for (std::size_t seed = 0; seed < by_seed.size(); ++seed) {
            const double deviation = point.runs[seed] - by_seed[seed].spread().mean;
            if (std::isnan(deviation)) continue;
            products += deviation * earlier;
            pairs += seeds++;
            earlier += deviation;
        }
        squares_within += seeds * std::pow(spread_of(point.runs).sd, 2);
        freedom_within += seeds - 1;
    }
    if (pairs == 0) return undefined;
    const auto count = static_cast<double>(points.size());
    const double of_values = std::max(products / pairs * count / (count - 1), 0.0);
    const double of_seeds = squares_within / freedom_within;
    return of_seeds + of_values > 0 ? of_seeds / (of_seeds + of_values) : undefined;
}

}  // namespace skittish::lab
