#pragma once

#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace skittish::figure {

/// Rows from the top, in sRGB. A pixel that is less than half opaque is a hole.
struct Pixels {
    int width = 0;
    int height = 0;
    std::vector<glm::vec<4, std::uint8_t>> rgba;

    /// Halved until neither side is longer than `most_side`.
    [[nodiscard]] Pixels shrunk_to(int most_side) const;
};

/// A picture that a user's model is painted with.
struct Texture {
    Pixels pixels;
    glm::vec3 mean;          ///< its colour from afar, from 0 to 1
    std::string media_type;  ///< of `file`, which is a PNG or a JPEG whatever the user's was
    std::string file;
};

/// Throws InputError, with only the cause, unless `bytes` are a picture of at most 8,192 pixels a
/// side.
Texture decode_texture(std::string_view bytes);

}  // namespace skittish::figure
