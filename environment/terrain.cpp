#include "environment/terrain.hpp"

#include <fmt/core.h>
#include <stb_image.h>

#include <limits>
#include <memory>
#include <numeric>
#include <utility>

#include "common/limits.hpp"
#include "common/maths/random.hpp"

namespace skittish {
namespace {

float between(float a, float b, float share) { return a + (b - a) * share; }

/// Value noise in [0, 1): random heights on a unit lattice, joined smoothly.
class ValueNoise {
  public:
    explicit ValueNoise(std::uint64_t seed) : seed_(seed) {}

    float at(Vec2 point) {
        const int column = floor_to_int(point.x);
        const int row = floor_to_int(point.y);
        // Drawing is most of the cost, and the next point is nearly always in the same square.
        if (std::exchange(square_, std::pair(column, row)) != std::pair(column, row)) {
            const auto height = [&](int east, int north) {
                return draw(seed_, Purpose::terrain, static_cast<std::uint32_t>(column + east),
                            static_cast<std::uint32_t>(row + north))[0];
            };
            corners_ = {height(0, 0), height(1, 0), height(0, 1), height(1, 1)};
        }
        const auto eased = [](float t) { return t * t * (3 - 2 * t); };
        const float u = eased(point.x - static_cast<float>(column));
        const float v = eased(point.y - static_cast<float>(row));
        return between(between(corners_[0], corners_[1], u), between(corners_[2], corners_[3], u),
                       v);
    }

  private:
    std::uint64_t seed_;
    std::pair<int, int> square_{std::numeric_limits<int>::min(),
                                0};  ///< at first, that of no point
    std::array<float, 4> corners_{};
};

}  // namespace

Terrain::Terrain(const Box& field, float base_m, int columns, int rows)
    : base_m_(base_m),
      field_(field),
      samples_per_m_{static_cast<float>(columns - 1) / field.size().x,
                     static_cast<float>(rows - 1) / field.size().y},
      columns_(columns),
      rows_(rows) {
    samples_.reserve(static_cast<std::size_t>(columns) * static_cast<std::size_t>(rows));
}

Terrain::Terrain(const Box& field, std::shared_ptr<const Raster> heights)
    : field_(field),
      samples_per_m_(Vec2{1, 1} * (1 / heights->cell_m())),
      columns_(heights->columns),
      rows_(heights->rows),
      map_(std::move(heights)) {}

Terrain Terrain::hills(const Box& field, float base_m, float height_m, float width_m,
                       std::uint64_t seed) {
    const auto samples_over = [&](float side_m) {
        return static_cast<int>(std::clamp(side_m / width_m * 32, 1.0F, 1024.0F)) + 1;
    };
    Terrain terrain(field, base_m, samples_over(field.size().x), samples_over(field.size().y));
    ValueNoise coarse_noise(seed);
    ValueNoise fine_noise(seed);
    for (int row = 0; row < terrain.rows_; ++row) {
        for (int column = 0; column < terrain.columns_; ++column) {
            const Vec2 offset{static_cast<float>(column) / terrain.samples_per_m_.x,
                              static_cast<float>(row) / terrain.samples_per_m_.y};
            const Vec2 point = (field.low + offset) * (1 / width_m);
            // The finer layer is turned, which hides the lattice.
            const Vec2 finer = rotated(point, {0.8F, 0.6F}) * 2.3F + Vec2{517, 293};
            terrain.samples_.push_back(
                height_m * (0.8F * coarse_noise.at(point) + 0.2F * fine_noise.at(finer)));
        }
    }
    return terrain;
}

Terrain Terrain::height_map(const Box& field, float base_m, float height_m, const Source& image,
                            const Location& asker) {
    const auto refuse = [&](const std::string& why) {
        return InputError(asker,
                          fmt::format("expected {} to be a PNG image of 2 to {} pixels a side: {}",
                                      image.key, limits::height_map_side, why));
    };
    // Other formats are lossy or read differently by different decoders.
    if (!image.bytes.starts_with("\x89PNG")) throw refuse("it is another kind of file");
    const auto* const data = reinterpret_cast<const stbi_uc*>(image.bytes.data());
    const auto size = static_cast<int>(image.bytes.size());
    int columns = 0;
    int rows = 0;
    if (stbi_info_from_memory(data, size, &columns, &rows, nullptr) == 0)
        throw refuse("it is damaged");
    if (std::min(columns, rows) < 2 || std::max(columns, rows) > limits::height_map_side) {
        throw refuse(fmt::format("it is {} by {}", columns, rows));
    }
    int channels = 0;
    // Each pixel is its grey and then its opacity.
    const std::unique_ptr<stbi_us, void (*)(void*)> pixels(
        stbi_load_16_from_memory(data, size, &columns, &rows, &channels, 2), stbi_image_free);
    if (!pixels) throw refuse("it is damaged");

    constexpr stbi_us full = 65'535;
    Terrain terrain(field, base_m, columns, rows);
    for (std::ptrdiff_t row = rows - 1; row >= 0; --row) {
        for (std::ptrdiff_t column = 0; column < columns; ++column) {
            const stbi_us* const pixel = pixels.get() + 2 * (row * columns + column);
            if (pixel[1] != full && !image.accepted) {
                throw InputError(
                    asker,
                    fmt::format("expected a height in every pixel of {}, but the one in column {} "
                                "and row {} is transparent; fill the gaps, or crop them off",
                                image.key, column + 1, row + 1));
            }
            terrain.samples_.push_back(height_m * (static_cast<float>(pixel[0]) / full));
        }
    }
    return terrain;
}

bool Terrain::hides(Vec2 eye, Vec2 place) const {
    constexpr float eye_height_m = 0.8F;
    constexpr float most_steps = 200;
    if (flat()) return false;
    const float from_m = interpolate(eye) + eye_height_m;
    const float to_m = interpolate(place) + eye_height_m;
    // A crest may lie between two steps, so they are short beside a cell, and never over 2 m.
    const float step_m = std::clamp(resolution_m() / 4, 0.25F, 2.0F);
    const int steps = floor_to_int(std::min(length(place - eye) / step_m + 1, most_steps));
    for (int step = 1; step < steps; ++step) {
        const float share = static_cast<float>(step) / static_cast<float>(steps);
        if (interpolate(eye + (place - eye) * share) > between(from_m, to_m, share)) return true;
    }
    return false;
}

float Terrain::interpolate(Vec2 point) const {
    if (map_) [[unlikely]]
        return map_->interpolated(field_.nearest(point));
    const Vec2 offset = field_.nearest(point) - field_.low;
    const float x = offset.x * samples_per_m_.x;
    const float y = offset.y * samples_per_m_.y;
    const int column = std::min(static_cast<int>(x), columns_ - 2);
    const int row = std::min(static_cast<int>(y), rows_ - 2);
    const float* const south =
        &samples_[static_cast<std::size_t>(std::ptrdiff_t{row} * columns_ + column)];
    const float* const north = south + columns_;
    const float u = x - static_cast<float>(column);
    return base_m_ + between(between(south[0], south[1], u), between(north[0], north[1], u),
                             y - static_cast<float>(row));
}

}  // namespace skittish
