#include "figure/land/daylight.hpp"

#include <array>

namespace skittish::figure::land {
namespace {

struct LightKey {
    float sun_height;  ///< the sine of its elevation
    glm::vec3 sun;
    glm::vec3 ambient;
    glm::vec3 zenith;
    glm::vec3 horizon;
};

}  // namespace

Daylight daylight_at(const Weather& weather, double time_s) {
    // Chosen by eye. The night is far brighter than a real one, so that the herd can be seen.
    // clang-format off
    const auto keys = std::to_array<LightKey>({
        {-0.22F, {0.20F, 0.24F, 0.36F}, {0.22F, 0.26F, 0.42F}, {0.02F, 0.04F, 0.11F}, {0.08F, 0.12F, 0.22F}},
        {-0.04F, {0.00F, 0.00F, 0.00F}, {0.52F, 0.49F, 0.62F}, {0.13F, 0.18F, 0.40F}, {0.66F, 0.46F, 0.46F}},
        { 0.06F, {0.90F, 0.52F, 0.24F}, {0.68F, 0.62F, 0.68F}, {0.27F, 0.40F, 0.68F}, {0.97F, 0.74F, 0.55F}},
        { 0.28F, {0.80F, 0.63F, 0.40F}, {0.68F, 0.68F, 0.72F}, {0.28F, 0.50F, 0.82F}, {0.90F, 0.87F, 0.80F}},
        { 0.55F, {0.58F, 0.54F, 0.43F}, {0.63F, 0.66F, 0.72F}, {0.26F, 0.51F, 0.87F}, {0.78F, 0.87F, 0.93F}},
    });
    // clang-format on
    const auto [east, north, up] = weather.to_sun(time_s);
    const glm::vec3 sun(east, north, up);
    std::size_t above = 1;
    while (above + 1 < keys.size() && keys.at(above).sun_height < sun.z) ++above;
    const LightKey& low = keys.at(above - 1);
    const LightKey& high = keys.at(above);
    const float share =
        std::clamp((sun.z - low.sun_height) / (high.sun_height - low.sun_height), 0.0F, 1.0F);
    const auto mixed = [&](glm::vec3 LightKey::* colour) {
        return low.*colour * (1 - share) + high.*colour * share;
    };
    // The moon is always full. It takes over at the key where there is no direct light.
    const bool moonlit = sun.z < keys[1].sun_height;
    return {.to_sun = moonlit ? -sun : sun,
            .sun = mixed(&LightKey::sun),
            .ambient = mixed(&LightKey::ambient),
            .zenith = mixed(&LightKey::zenith),
            .horizon = mixed(&LightKey::horizon),
            .night = moonlit ? 1 - share : 0};
}

}  // namespace skittish::figure::land
