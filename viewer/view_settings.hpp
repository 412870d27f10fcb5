#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "common/vocabulary.hpp"

namespace skittish::viewer {

/// The keys 1 to 6 switch these, in this order.
enum class Overlay : std::uint8_t { scent, fear, zones, steering, trails, wind };
inline constexpr auto overlay_names =
    std::to_array<std::string_view>({"scent", "fear", "zones", "steering", "trails", "wind"});

/// What the camera is fixed to.
enum class CameraMode : std::uint8_t { orbit, follow, eyes, walk };
inline constexpr auto camera_mode_names =
    std::to_array<std::string_view>({"orbit", "follow", "eyes", "walk"});

/// What the watcher has asked to see.
struct ViewSettings {
    std::array<bool, overlay_names.size()> overlays{false, true};
    CameraMode camera_mode = CameraMode::orbit;
    bool stereo = false;
    std::optional<AnimalId> animal;  ///< the one that is followed, looked through or inspected
    std::string colouring;           ///< "family", a gene, or empty for the coats' own colours
    bool inspector = false;
    bool overview = false;  ///< the map, the plot of the herd, and the markers for predators
    bool panels = true;

    [[nodiscard]] bool shows(Overlay overlay) const { return overlays.at(index(overlay)); }
    /// A coat can show only one thing.
    [[nodiscard]] bool tints_by_fear() const { return shows(Overlay::fear) && colouring.empty(); }
    /// Flat panels would spoil a stereo pair.
    [[nodiscard]] bool shows_panels() const { return panels && !stereo; }
};

}  // namespace skittish::viewer
