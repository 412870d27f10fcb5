#pragma once

#include "figure/page/reel.hpp"
#include "figure/page/thinning.hpp"
#include "world/insight.hpp"

namespace skittish::figure::page {

/// What the animals sense and feel, which a recording's frames leave out.
class Minds {
  public:
    explicit Minds(std::size_t most_bytes);

    /// Call this for each moment in turn, with a world that has sensed.
    void offer(const Still& shown, bool is_last, const World& world);
    /// A reel for each kind of brain.
    [[nodiscard]] Json packed();
    [[nodiscard]] std::size_t spacing() const { return moments_.spacing(); }

  private:
    /// The senses, drives and emotions that some brains have. Its channels are those, in plain
    /// words, and then the number of the one that counted most for the action, or -1.
    struct Kind {
        std::vector<brain::Program::Unit> units;
        std::vector<Channel> channels;
        std::vector<std::vector<std::size_t>> causes;  ///< by unit: those that raise it
    };
    struct Moment {
        double time_s = 0;
        std::map<std::size_t, Still> stills;  ///< by Kind

        [[nodiscard]] std::size_t weight() const;
    };

    std::size_t kind_of(const brain::Program& program);
    Moment moment_of(const Still& shown, const World& world);

    std::size_t most_bytes_;
    std::vector<Kind> kinds_;
    Thinned<Moment> moments_;
};

}  // namespace skittish::figure::page
