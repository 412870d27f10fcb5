#pragma once

#include "server/watch/feed.hpp"
#include "viewer/camera/camera.hpp"
#include "viewer/overview/markers.hpp"
#include "viewer/panels/keyboard.hpp"

namespace skittish::viewer {

/// What the mouse and the keys do to the picture and to the world, outside the panels.
class UserInput {
  public:
    UserInput(Feed& feed, Camera& camera, ViewSettings& view_settings)
        : feed_(&feed), camera_(&camera), view_settings_(&view_settings) {}

    /// Within a frame of the Gui. A marker can be clicked and dragged like its predator.
    void act(const Keyboard& keys, const WorldView& world_view, const Shot& shot,
             std::span<const Marker> markers);
    /// Releases every animal that the user is leading, and removes the user's own body. Returns
    /// true if there was anything to undo.
    bool let_go();

    /// The watcher's own body, while they walk among the herd.
    [[nodiscard]] std::optional<AnimalId> self() const { return self_; }

  private:
    /// An animal that is being led, and where it was last sent.
    struct Lead {
        Vec2 place;
        double sent_s = 0;
    };

    void press_view_keys(const Keyboard& keys, const WorldView& world_view);
    void press_world_keys(const Keyboard& keys, const WorldView& world_view, const Shot& shot);
    void move_camera(const Keyboard& keys, const Shot& shot);
    void use_left_button(const WorldView& world_view, const Shot& shot,
                         std::span<const Marker> markers);
    void drag(const WorldView& world_view, const Shot& shot, AnimalId id, bool dropped);
    void release();
    void walk_in(const Keyboard& keys, const WorldView& world_view);
    void lead(AnimalId id, Vec2 place, Lead& last, bool at_once);

    Feed* feed_;
    Camera* camera_;
    ViewSettings* view_settings_;

    bool pressed_on_scene_ = false;
    std::optional<AnimalId> pressed_on_;
    std::optional<AnimalId> dragged_;  ///< held until it has reached where it was dropped
    Lead drag_;

    /// The least id that the watcher's body can have, until the world has shown it.
    std::optional<AnimalId> awaited_;
    std::optional<AnimalId> self_;
    Lead walk_;
};

}  // namespace skittish::viewer
