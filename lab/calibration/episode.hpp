#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>

#include "common/maths/vec.hpp"
#include "lab/tracks/tracks.hpp"

/// A real track, cut into moments to forecast from.
namespace skittish::lab {

/// Thrown from long work when the user has asked it to stop.
struct Interrupted : std::runtime_error {
    Interrupted() : std::runtime_error("interrupted") {}
};

struct EpisodeOptions {
    std::string kind;                  ///< whose places are forecast
    std::vector<std::string> threats;  ///< the other kinds that a forecast is told of
    double horizon_s = 5;
    double latest_s =
        0.1;  ///< the latest velocity is over this long, or one sample if that is more
};

/// What is known of an animal at one moment, all of it from the past.
struct Kinematics {
    Vec2 place;
    Vec2 velocity;  ///< over the last second
    Vec2 latest;    ///< over EpisodeOptions::latest_s
};

struct Start {
    double time_s = 0;
    /// By animal; nothing for one that was not seen.
    std::vector<std::optional<Kinematics>> known;
    /// Where each was at the horizon. Only a score may look at this.
    std::vector<std::optional<Vec2>> outcome;
};

/// Places are from the first fix, which keeps map coordinates exact in a float.
struct Episode {
    std::string name;
    double horizon_s = 0;
    std::size_t flock_size = 0;      ///< the flock comes first, and then its threats
    std::vector<std::string> kinds;  ///< by animal
    std::vector<Start> starts;
};

/// Every sample with a second of track before it, and another sample at the horizon, is a start.
Episode episode_of(const Tracks& tracks, const EpisodeOptions& options);

/// The mean distance between where animals were said to be and where they were.
struct Miss {
    double total_m = 0;
    std::uint64_t count = 0;

    void add(const Start& start, std::size_t animal, Vec2 predicted);
    Miss& operator+=(const Miss& other);
    [[nodiscard]] double mean_m() const { return total_m / static_cast<double>(count); }
};

}  // namespace skittish::lab
