#pragma once

#include <optional>
#include <span>
#include <vector>

/// Undoing the rounding of a video's times. At 60 frames a second, times that are kept to 0.01 s
/// step by 0.01 and 0.02, and speeds taken from them are 11% too high on average.
namespace skittish::lab {

/// time = start + frame / rate
struct FrameRate {
    double start_s;
    double frames_per_s;
};

/// The steady rate that gives these times, to within their last digit, if they are uneven only
/// through rounding. Either may be undefined in any row.
std::optional<FrameRate> rate_before_rounding(std::span<const double> frames,
                                              std::span<const double> times);

/// The same for times with no frames beside them, which are mended in place.
std::optional<FrameRate> undo_rounding(std::span<double> times);

}  // namespace skittish::lab
