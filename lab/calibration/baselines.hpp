#pragma once

#include <array>
#include <span>

#include "lab/calibration/episode.hpp"

namespace skittish::lab {

/// Plain forecasts, for a model to beat. Each is a weighted sum of what is known at the start.
class Baselines {
  public:
    static constexpr auto names = std::to_array<std::string_view>(
        {"own_velocity", "flock_velocity", "damped_flock_velocity", "regression"});
    static constexpr std::size_t damped = 2;
    static constexpr std::size_t term_count = 7;

    /// Fits the last two by least squares.
    explicit Baselines(std::span<const Episode> training);

    [[nodiscard]] std::array<Miss, names.size()> score(std::span<const Episode> episodes) const;

  private:
    std::array<std::array<double, term_count>, names.size()> weights_{};
};

/// How far a threat goes in `elapsed_s`, if it starts at 1 m/s and slows with this time constant.
double coasted_m(double elapsed_s, double coast_s);
/// The time constant that best says where the threats of these episodes went.
double fitted_coast_s(std::span<const Episode> training);

}  // namespace skittish::lab
