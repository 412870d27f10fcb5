#include "lab/measures/moments.hpp"

namespace skittish::lab {

void Moments::merge(std::uint64_t count, double mean, double squares) {
    const auto before = static_cast<double>(count_);
    count_ += count;
    const double weight = static_cast<double>(count) / static_cast<double>(count_);
    const double shift = mean - mean_;
    mean_ += shift * weight;
    squares_ += squares + shift * shift * before * weight;
}

void Moments::add(double value) {
    if (!std::isnan(value)) merge(1, value, 0);
}

void Moments::add(const Spread& part) {
    if (part.count > 0)
        merge(part.count, part.mean, part.sd * part.sd * static_cast<double>(part.count));
}

Spread Moments::spread() const {
    if (count_ == 0) return {};
    return {count_, mean_, std::sqrt(squares_ / static_cast<double>(count_))};
}

Spread spread_of(std::span<const double> values) {
    Moments moments;
    for (const double value : values) moments.add(value);
    return moments.spread();
}

}  // namespace skittish::lab
