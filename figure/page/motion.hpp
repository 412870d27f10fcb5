#pragma once

#include <functional>

#include "common/recording/recording.hpp"
#include "figure/figure_set.hpp"
#include "figure/page/reel.hpp"
#include "figure/page/thinning.hpp"
#include "world/model.hpp"

namespace skittish::figure::page {

/// Which of a recording's animals a page shows.
class Cast {
  public:
    /// About `most` at a time. A rare species, such as a predator, is shown whole.
    Cast(Recording& recording, const Model& scenario, std::size_t most);

    [[nodiscard]] std::size_t species_of(AnimalId id) const;
    [[nodiscard]] bool shows(AnimalId id) const {
        return id % one_in_ == 0 || is_rare_[species_of(id)];
    }
    [[nodiscard]] std::uint32_t one_in() const { return one_in_; }

  private:
    std::vector<AnimalId> firsts_;  ///< of each run of one species
    std::vector<std::size_t> species_;
    std::vector<bool> is_rare_;  ///< by species
    std::uint32_t one_in_ = 1;
};

/// Where the animals are and what they do, frame by frame.
class Motion {
  public:
    enum class Value : std::uint8_t {
        x,
        y,
        z,
        heading,
        speed,
        move,
        action,
        fear,
        scale,
        species,
        sex,
        generation
    };

    /// Keeps as many frames as pack into `most_bytes`.
    Motion(Recording& recording, const Cast& cast, const FigureSet& figure_set,
           std::size_t most_bytes, const std::function<void(Tick)>& reached);

    [[nodiscard]] const Json& packed() const { return packed_; }
    [[nodiscard]] const std::vector<Still>& stills() const { return stills_.samples(); }
    /// One of this many of the recording's frames is kept.
    [[nodiscard]] std::size_t spacing() const { return stills_.spacing(); }
    [[nodiscard]] double at(const Still& still, std::size_t row, Value value) const {
        return still.units[row * channels_.size() + index(value)] * channels_[index(value)].unit;
    }
    template <class Whole>
    [[nodiscard]] Whole whole_at(const Still& still, std::size_t row, Value value) const {
        return static_cast<Whole>(still.units[row * channels_.size() + index(value)]);
    }

  private:
    std::vector<Channel> channels_;
    Thinned<Still> stills_;
    Json packed_;
};

}  // namespace skittish::figure::page
