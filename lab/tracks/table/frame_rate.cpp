#include "lab/tracks/table/frame_rate.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace skittish::lab {
namespace {

struct FrameTime {
    double frame;
    double time_s;

    auto operator<=>(const FrameTime&) const = default;
};
using FrameTimes = std::vector<FrameTime>;

/// The size of the last digit, from a second down to a microsecond.
double resolution_of(const FrameTimes& pairs) {
    std::int64_t micros = 1'000'000;
    for (const FrameTime& pair : pairs) {
        while (std::llround(pair.time_s * 1e6) % micros != 0) micros /= 10;
    }
    return static_cast<double>(micros) / 1e6;
}

/// Whether time stands still, or one step in twenty is unlike the usual one.
bool steps_unevenly(const FrameTimes& pairs) {
    std::vector<double> steps;
    for (std::size_t i = 1; i < pairs.size(); ++i) {
        steps.push_back((pairs[i].time_s - pairs[i - 1].time_s) /
                        (pairs[i].frame - pairs[i - 1].frame));
    }
    std::ranges::sort(steps);
    const std::size_t margin = steps.size() / 20;
    return steps.front() == 0 || steps[steps.size() - 1 - margin] - steps[margin] > 2e-6;
}

double least_squares_rate(const FrameTimes& pairs) {
    FrameTime mean{0, 0};
    double count = 0;
    double squares = 0;
    double products = 0;
    for (const auto& [frame, time_s] : pairs) {
        const double shift = frame - mean.frame;
        mean.frame += shift / ++count;
        mean.time_s += (time_s - mean.time_s) / count;
        squares += shift * (frame - mean.frame);
        products += shift * (time_s - mean.time_s);
    }
    return squares / products;
}

/// With this rate, if no two times are further off it than `tolerance_s` from each other.
std::optional<FrameRate> fitted(const FrameTimes& pairs, double rate, double tolerance_s) {
    if (!std::isfinite(rate) || rate <= 0) return std::nullopt;
    const auto start_of = [&](const FrameTime& pair) { return pair.time_s - pair.frame / rate; };
    const auto [low, high] = std::ranges::minmax(pairs, {}, start_of);
    if (start_of(high) - start_of(low) > tolerance_s) return std::nullopt;
    // The files of one video must all come out on the same clock.
    const bool from_zero = std::max(-start_of(low), start_of(high)) <= tolerance_s;
    return FrameRate{from_zero ? 0 : (start_of(low) + start_of(high)) / 2, rate};
}

/// Of pairs that are in order, each once.
std::optional<FrameRate> steady_rate(const FrameTimes& pairs) {
    const auto same_frame = [](const FrameTime& a, const FrameTime& b) {
        return a.frame == b.frame;
    };
    if (pairs.size() < 4 || std::ranges::adjacent_find(pairs, same_frame) != pairs.end() ||
        !steps_unevenly(pairs))
        return std::nullopt;
    const double resolution_s = resolution_of(pairs);
    if (pairs.back().time_s - pairs.front().time_s < 5 * resolution_s) return std::nullopt;
    const double estimate = least_squares_rate(pairs);
    // Cameras run at round rates, or at those divided by 1.001.
    for (const double rate :
         {5 * std::round(estimate / 5), std::round(estimate), std::round(estimate * 1.001) / 1.001,
          std::round(estimate * 100) / 100}) {
        if (const auto fit = fitted(pairs, rate, 1.001 * resolution_s)) return fit;
    }
    return fitted(pairs, estimate, 1.25 * resolution_s);
}

void add_if_new(FrameTimes& pairs, FrameTime pair) {
    if (std::abs(pair.frame) < 1e12 && std::abs(pair.time_s) < 1e12 &&
        (pairs.empty() || pairs.back() != pair))
        pairs.push_back(pair);
}

void sort_distinct(FrameTimes& pairs) {
    std::ranges::sort(pairs);
    pairs.erase(std::ranges::unique(pairs).begin(), pairs.end());
}

}  // namespace

std::optional<FrameRate> rate_before_rounding(std::span<const double> frames,
                                              std::span<const double> times) {
    FrameTimes pairs;
    pairs.reserve(times.size());
    for (std::size_t row = 0; row < times.size(); ++row)
        add_if_new(pairs, {frames[row], times[row]});
    sort_distinct(pairs);
    return steady_rate(pairs);
}

std::optional<FrameRate> undo_rounding(std::span<double> times) {
    FrameTimes pairs;
    pairs.reserve(times.size());
    for (const double time_s : times) add_if_new(pairs, {0, time_s});
    sort_distinct(pairs);
    const double resolution_s = resolution_of(pairs);
    if (pairs.size() < 10 || resolution_s >= 1) return std::nullopt;

    // A frame lasts between the shortest step and one more digit.
    const auto step_to = [&](std::size_t i) { return pairs[i].time_s - pairs[i - 1].time_s; };
    double shortest_s = step_to(1);
    for (std::size_t i = 2; i < pairs.size(); ++i) shortest_s = std::min(shortest_s, step_to(i));
    double frame_s = 0;
    double count = 0;
    for (std::size_t i = 1; i < pairs.size(); ++i) {
        if (step_to(i) < shortest_s + 1.5 * resolution_s)
            frame_s += (step_to(i) - frame_s) / ++count;
    }
    // Steps of one digit and of two are as well explained by lost frames.
    if (frame_s < 1.5 * resolution_s) return std::nullopt;
    pairs.front().frame = std::round(pairs.front().time_s / frame_s);
    for (std::size_t i = 1; i < pairs.size(); ++i)
        pairs[i].frame = pairs[i - 1].frame + std::round(step_to(i) / frame_s);

    const auto rate = steady_rate(pairs);
    if (!rate) return std::nullopt;
    for (double& time_s : times) {
        const auto pair = std::ranges::lower_bound(pairs, time_s, {}, &FrameTime::time_s);
        if (pair != pairs.end() && pair->time_s == time_s)
            time_s = rate->start_s + pair->frame / rate->frames_per_s;
    }
    return rate;
}

}  // namespace skittish::lab
