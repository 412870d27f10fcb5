#include "lab/measures/grazing.hpp"

#include <numeric>

namespace skittish::lab {
namespace {

constexpr double bins_per_e = 1000;
/// An animal waits if it is still for five frames and known for the next three. It starts if it
/// moves in all of those three.
constexpr std::size_t starting_frames = 3;
constexpr std::uint8_t starting_bits = (1U << starting_frames) - 1;
constexpr std::uint8_t all_bits = 0xFF;

double ratio_of(double part, double whole) { return whole > 0 ? part / whole : undefined; }

}  // namespace

Grazing& Grazing::operator+=(const Grazing& more) {
    const auto add = [](auto& to, const auto& others) {
        std::ranges::transform(to, others, to.begin(), std::plus{});
    };
    sums = {sums.k + more.sums.k, sums.n + more.sums.n, sums.kk + more.sums.kk,
            sums.kn + more.sums.kn, sums.nn + more.sums.nn};
    add(steps[0], more.steps[0]);
    add(steps[1], more.steps[1]);
    add(waiting, more.waiting);
    add(starts, more.starts);
    mean_nearest_m.add(more.mean_nearest_m.spread());
    polarisations.add(more.polarisations.spread());
    for (const auto& [bin, count] : more.nearest_bins) nearest_bins[bin] += count;
    return *this;
}

double Grazing::share_moving() const { return ratio_of(sums.k, sums.n); }

double Grazing::bout_s(bool moving) const {
    const auto& [to_still, to_moving] = steps.at(moving ? 1 : 0);
    return ratio_of(to_still + to_moving, moving ? to_still : to_moving) / rate_hz;
}

double Grazing::median_nearest_m() const {
    std::uint64_t all = 0;
    for (const auto& [bin, count] : nearest_bins) all += count;
    for (std::uint64_t below = 0; const auto& [bin, count] : nearest_bins) {
        below += count;
        if (2 * below >= all) return std::exp(bin / bins_per_e);
    }
    return undefined;
}

// Σ(k − np)² / Σnp(1 − p)
double Grazing::variance_ratio() const {
    const double p = share_moving();
    return ratio_of(sums.kk - 2 * p * sums.kn + p * p * sums.nn, sums.n * p * (1 - p));
}

double Grazing::starts_per_min(std::size_t band) const {
    return 60 * rate_hz * ratio_of(starts.at(band), waiting.at(band));
}

void GrazingLog::add(const MotionFrame& frame) {
    constexpr double on_the_move = 0.75;
    constexpr double least_m = 1e-6;
    const auto n = static_cast<double>(frame.motions.size());
    const auto k = static_cast<double>(std::ranges::count_if(
        frame.motions,
        [](const MotionFrame::Moving& motion) { return motion.speed > still_m_per_s; }));
    auto& sums = grazing_.sums;
    sums = {sums.k + k, sums.n + n, sums.kk + k * k, sums.kn + k * n, sums.nn + n * n};
    shares_.push_back(ratio_of(k, n - 1));
    if (shares_.size() > starting_frames + 1) shares_.pop_front();
    for (const MotionFrame::Moving& motion : frame.motions) note_state(motion, frame.number);
    if (k >= on_the_move * n) grazing_.polarisations.add(frame.polarisation());

    Moments nearest_m;
    for (const double distance_m : frame.nearest_distances()) {
        nearest_m.add(distance_m);
        ++grazing_.nearest_bins[static_cast<int>(
            std::lround(std::log(std::max(distance_m, least_m)) * bins_per_e))];
    }
    grazing_.mean_nearest_m.add(nearest_m.spread().mean);
}

void GrazingLog::note_state(const MotionFrame::Moving& motion, std::int64_t frame) {
    if (motion.animal >= histories_.size()) histories_.resize(motion.animal + std::size_t{1});
    History& history = histories_[motion.animal];
    const auto shift = static_cast<unsigned>(std::min<std::int64_t>(frame - history.latest, 8));
    const unsigned moves = motion.speed > still_m_per_s ? 1 : 0;
    history = {frame, static_cast<std::uint8_t>(unsigned{history.known} << shift | 1U),
               static_cast<std::uint8_t>(unsigned{history.moving} << shift | moves)};
    if ((history.known & 2U) != 0) ++grazing_.steps.at(history.moving >> 1U & 1U).at(moves);
    if (history.known != all_bits || history.moving > starting_bits || std::isnan(shares_.front()))
        return;
    const auto band = static_cast<std::size_t>(
        std::ranges::upper_bound(start_bands, shares_.front()) - start_bands.begin() - 1);
    ++grazing_.waiting.at(band);
    if (history.moving == starting_bits) ++grazing_.starts.at(band);
}

}  // namespace skittish::lab
