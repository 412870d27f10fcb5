#include "lab/sensitivity/samples.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "lab/measures/moments.hpp"

namespace skittish::lab {

double Response::mean() const { return spread_of(runs).mean; }

std::vector<DesignSample> with_shared_seeds(std::vector<DesignSample> samples) {
    for (DesignSample& sample : samples) {
        for (std::size_t seed = 0; seed < sample.front().runs.size(); ++seed) {
            const auto lacks_it = [seed](const Response& at) { return std::isnan(at.runs[seed]); };
            if (std::ranges::none_of(sample, lacks_it)) continue;
            for (Response& point : sample) point.runs[seed] = undefined;
        }
    }
    std::erase_if(samples,
                  [](const DesignSample& sample) { return std::isnan(sample.front().mean()); });
    return samples;
}

std::vector<Response> independent_points(const std::vector<DesignSample>& samples) {
    std::vector<Response> points;
    for (const DesignSample& sample : samples) {
        points.push_back(sample.front());
        if (sample.size() > 1) points.push_back(sample.back());
    }
    return points;
}

Response difference_between(const Response& from, const Response& to) {
    Response step = to;
    std::ranges::transform(to.places, from.places, step.places.begin(), std::minus{});
    std::ranges::transform(to.runs, from.runs, step.runs.begin(), std::minus{});
    return step;
}

}  // namespace skittish::lab
