#include "lab/report/holm.hpp"

#include <algorithm>
#include <cmath>

namespace skittish::lab {

void Holm::add(double p) {
    if (!std::isnan(p)) ++tests_;
    if (p <= risk_) small_.push_back(p);
}

// From the smallest up, each p must be within the risk divided by the number of tests that are
// left.
double Holm::threshold() const {
    std::vector<double> sorted = small_;
    std::ranges::sort(sorted);
    auto left = static_cast<double>(tests_);
    for (const double p : sorted) {
        if (p > risk_ / left) break;
        --left;
    }
    return risk_ / std::max(left, 1.0);
}

}  // namespace skittish::lab
