#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "common/maths/vec.hpp"
#include "common/sources.hpp"
#include "environment/maps/raster.hpp"

namespace skittish {

/// The height of the ground: a grid of samples over the field, and level with its edge beyond.
class Terrain {
  public:
    Terrain() = default;
    /// Flat, at `base_m`.
    explicit Terrain(float base_m) : base_m_(base_m) {}
    Terrain(const Box& field, std::shared_ptr<const Raster> heights);

    /// Smooth hills about `width_m` across, between `base_m` and `base_m + height_m`.
    static Terrain hills(const Box& field, float base_m, float height_m, float width_m,
                         std::uint64_t seed);
    /// A PNG stretched over the field with north up: black is `base_m`, white `base_m + height_m`.
    static Terrain height_map(const Box& field, float base_m, float height_m, const Source& image,
                              const Location& asker);

    [[nodiscard]] bool flat() const { return columns_ == 0; }
    [[nodiscard]] float height_at(Vec2 point) const {
        return flat() ? base_m_ : interpolate(point);
    }
    /// The distance between samples, along the finer axis.
    [[nodiscard]] float resolution_m() const {
        return 1 / std::max(samples_per_m_.x, samples_per_m_.y);
    }
    /// Whether the ground rises into the line between the eyes of two animals that stand on it.
    [[nodiscard]] bool hides(Vec2 eye, Vec2 place) const;

  private:
    Terrain(const Box& field, float base_m, int columns, int rows);
    [[nodiscard]] float interpolate(Vec2 point) const;

    float base_m_ = 0;
    Box field_;
    Vec2 samples_per_m_{1, 1};
    int columns_ = 0;
    int rows_ = 0;
    std::vector<float> samples_;         ///< above the base, row by row from the south-west
    std::shared_ptr<const Raster> map_;  ///< in place of the samples
};

}  // namespace skittish
