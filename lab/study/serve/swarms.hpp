#pragma once

#include <map>
#include <memory>

#include "lab/study/design/study.hpp"
#include "lab/study/serve/throttle.hpp"
#include "world/world.hpp"

namespace skittish::study {

/// The next moments of a swarm's flight.
struct Flight {
    double frame_s = 0;
    std::array<float, 3> box_m{};  ///< its width, depth and height
    /// Each has x, y, z and heading for every flier: millimetres from the middle of the box's
    /// floor, and degrees.
    std::vector<std::vector<std::int32_t>> frames;
};

/// A world for each participant who is watching one. A world moves only when its page asks for
/// more, and never much faster than the clock.
class Swarms {
  public:
    static constexpr std::size_t most_at_once = 64;
    /// A world that is not asked for in this long is given up.
    static constexpr double patience_s = 10;

    /// Nothing, if there is no room for another world or this one is ahead of the clock.
    std::optional<Flight> fly(std::uint32_t participant, const Condition& mood,
                              const flight::Preset& sliders, double now_s);

  private:
    struct Live {
        explicit Live(const Condition& shown) : mood(&shown), world(shown.scenario) {}

        void steer(const flight::Preset& wanted);

        const Condition* mood;
        World world;
        std::optional<flight::Preset> sliders;
    };
    struct Seat {
        std::unique_ptr<Live> live;
        TokenBucket simulated_s{3, 1.5};
        double asked_s = 0;
    };

    std::map<std::uint32_t, Seat> seats_;
};

}  // namespace skittish::study
