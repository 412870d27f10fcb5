#pragma once

#include <map>

#include "lab/measures/moments.hpp"
#include "lab/measures/motion_sampler.hpp"

/// How a herd forages: its bouts of moving, and how far they coincide. docs/tracks.md defines each
/// figure.
namespace skittish::lab {

/// The lowest share of the others moving in each band for which starts are counted.
inline constexpr std::array start_bands{0.0, 0.1, 0.3, 0.6};

/// Counts, so that those of several tracks can be added up.
struct Grazing {
    static constexpr double rate_hz = 1;
    static constexpr double longest_gap_s = 2;

    /// Over the frames, in each of which k of n animals move.
    struct {
        double k = 0;
        double n = 0;
        double kk = 0;
        double kn = 0;
        double nn = 0;
    } sums;
    /// By whether an animal moves in one frame, and then by whether it moves in the next.
    std::array<std::array<double, 2>, 2> steps{};
    std::array<double, start_bands.size()> waiting{};
    std::array<double, start_bands.size()> starts{};
    Moments mean_nearest_m;
    Moments polarisations;
    /// How many distances to the nearest neighbour fell in each bin. Each bin is 0.1% wide, so
    /// memory does not grow with the length of the tracks.
    std::map<int, std::uint64_t> nearest_bins;

    Grazing& operator+=(const Grazing& more);

    [[nodiscard]] double share_moving() const;
    [[nodiscard]] double bout_s(bool moving) const;
    [[nodiscard]] double median_nearest_m() const;
    [[nodiscard]] double variance_ratio() const;
    [[nodiscard]] double starts_per_min(std::size_t band) const;
};

class GrazingLog {
  public:
    /// Frames come in order, at Grazing::rate_hz.
    void add(const MotionFrame& frame);
    [[nodiscard]] const Grazing& grazing() const { return grazing_; }

  private:
    /// An animal's last eight frames, as bits. The latest is the lowest.
    struct History {
        std::int64_t latest = std::numeric_limits<std::int32_t>::min();
        std::uint8_t known = 0;
        std::uint8_t moving = 0;
    };

    void note_state(const MotionFrame::Moving& motion, std::int64_t frame);

    Grazing grazing_;
    std::vector<History> histories_;
    /// For the last few frames: the share of the others that a still animal saw moving.
    std::deque<double> shares_;
};

}  // namespace skittish::lab
