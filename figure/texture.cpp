#include "figure/texture.hpp"

#include <fmt/core.h>
#include <stb_image.h>
#include <stb_image_write.h>

#include <algorithm>
#include <cstring>
#include <memory>

#include "common/error.hpp"

namespace skittish::figure {
namespace {

constexpr int longest_texture_side = 8'192;
constexpr int rgba_channels = 4;

Pixels halved(const Pixels& full) {
    Pixels half{std::max(full.width / 2, 1), std::max(full.height / 2, 1)};
    const auto at = [&](int x, int y) {
        const int pixel = std::min(y, full.height - 1) * full.width + std::min(x, full.width - 1);
        return glm::ivec4(full.rgba[static_cast<std::size_t>(pixel)]);
    };
    for (int y = 0; y < 2 * half.height; y += 2) {
        for (int x = 0; x < 2 * half.width; x += 2)
            half.rgba.emplace_back((at(x, y) + at(x + 1, y) + at(x, y + 1) + at(x + 1, y + 1)) / 4);
    }
    return half;
}

std::string png_of(const Pixels& pixels) {
    std::string png;
    const auto append_to = [](void* to, void* bytes, int count) {
        static_cast<std::string*>(to)->append(static_cast<const char*>(bytes),
                                              static_cast<std::size_t>(count));
    };
    if (stbi_write_png_to_func(append_to, &png, pixels.width, pixels.height, rgba_channels,
                               pixels.rgba.data(), 0) == 0)
        throw std::bad_alloc();
    return png;
}

}  // namespace

Pixels Pixels::shrunk_to(int most_side) const {
    Pixels small = *this;
    while (std::max(small.width, small.height) > most_side) small = halved(small);
    return small;
}

Texture decode_texture(std::string_view bytes) {
    const auto* const data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const auto size = static_cast<int>(bytes.size());
    Pixels pixels;
    if (stbi_info_from_memory(data, size, &pixels.width, &pixels.height, nullptr) == 0)
        throw InputError("it is not a PNG, JPEG, BMP, GIF or TGA picture");
    if (std::max(pixels.width, std::abs(pixels.height)) > longest_texture_side)
        throw InputError(fmt::format("it is over {} pixels a side", longest_texture_side));
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> decoded(
        stbi_load_from_memory(data, size, &pixels.width, &pixels.height, nullptr, rgba_channels),
        stbi_image_free);
    if (!decoded || pixels.width * pixels.height == 0) throw InputError("it is damaged");
    pixels.rgba.resize(static_cast<std::size_t>(pixels.width) *
                       static_cast<std::size_t>(pixels.height));
    std::memcpy(&pixels.rgba.front().r, decoded.get(), rgba_channels * pixels.rgba.size());

    const bool is_jpeg = bytes.starts_with("\xFF\xD8");
    std::string file =
        is_jpeg || bytes.starts_with("\x89PNG") ? std::string(bytes) : png_of(pixels);
    const glm::vec3 mean = glm::vec3(pixels.shrunk_to(1).rgba.front()) / 255.0F;
    return {std::move(pixels), mean, is_jpeg ? "image/jpeg" : "image/png", std::move(file)};
}

}  // namespace skittish::figure
