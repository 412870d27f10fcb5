#pragma once

#include <string>

#include "server/watch/feed.hpp"
#include "viewer/camera/camera.hpp"
#include "viewer/panels/moods.hpp"
#include "viewer/panels/restart_menu.hpp"
#include "viewer/view_settings.hpp"

namespace skittish::viewer {

struct WorldView;

/// The menus down the left of the window: what to show, how to change the world or restart it,
/// and the keys.
class Console {
  public:
    /// Returns where it lies.
    Box show(const WorldView& world_view, const Camera& camera, Feed& feed,
             ViewSettings& view_settings, RestartMenu& restart_menu, const Box& room);
    /// Whether the world's present settings are on show.
    [[nodiscard]] bool shows_settings() const { return shows_settings_; }

  private:
    void show_world(const WorldView& world_view, Feed& feed, const ViewSettings& view_settings);
    void slider(Feed& feed, const char* label, const std::string& path, double value, float most,
                const char* format);

    MoodMenu moods_;
    bool shows_settings_ = false;
    /// The slider that was last moved. It shows the user's value until the world has had time to
    /// apply it.
    struct {
        std::string path;
        float value = 0;
        double moved_s = 0;
        double sent_s = 0;
        bool sent = true;
    } held_;
};

}  // namespace skittish::viewer
