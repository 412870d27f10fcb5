#pragma once

#include <stb/stb_image.h>

#include <functional>
#include <memory>
#include <stdexcept>
#include <string>

namespace skittish::test {

struct Pixel {
    int red;
    int green;
    int blue;

    friend bool operator==(Pixel, Pixel) = default;
};

inline bool is_grass(Pixel p) { return p.green > p.red + 15 && p.green > p.blue + 30; }
inline bool is_sky(Pixel p) { return p.blue > 200 && p.blue > p.red + 15; }
inline bool is_wool(Pixel p) {
    return p.red > 200 && p.green > 200 && p.blue > 190 && p.red >= p.blue;
}
inline bool is_frightened(Pixel p) { return p.red > p.green + 90 && p.blue > p.green + 70; }

/// A PNG that the viewer drew.
class Photograph {
  public:
    explicit Photograph(const std::string& path)
        : bytes_(stbi_load(path.c_str(), &width_, &height_, nullptr, 3), stbi_image_free) {
        if (!bytes_) throw std::runtime_error(path + " is no picture");
    }

    [[nodiscard]] int width() const { return width_; }
    [[nodiscard]] int height() const { return height_; }
    [[nodiscard]] Pixel at(int x, int y) const {
        const stbi_uc* const pixel = bytes_.get() + std::ptrdiff_t{3} * (y * width_ + x);
        return {pixel[0], pixel[1], pixel[2]};
    }

    [[nodiscard]] int count_where(const std::function<bool(int, int)>& holds) const {
        int total = 0;
        for (int y = 0; y < height_; ++y) {
            for (int x = 0; x < width_; ++x) total += holds(x, y) ? 1 : 0;
        }
        return total;
    }
    [[nodiscard]] int count(const std::function<bool(Pixel)>& holds) const {
        return count_where([&](int x, int y) { return holds(at(x, y)); });
    }
    [[nodiscard]] int differences_from(const Photograph& other) const {
        return count_where([&](int x, int y) { return at(x, y) != other.at(x, y); });
    }

  private:
    int width_ = 0;
    int height_ = 0;
    std::unique_ptr<stbi_uc, void (*)(void*)> bytes_;
};

}  // namespace skittish::test
