#pragma once

#include "viewer/options.hpp"
#include "viewer/output/canvas.hpp"
#include "viewer/overlays/overlays.hpp"
#include "viewer/overview/overview.hpp"
#include "viewer/panels/brain_history.hpp"
#include "viewer/panels/console.hpp"
#include "viewer/panels/gui.hpp"
#include "viewer/user_input.hpp"

namespace skittish::viewer {

class Scene;

/// Opens the source, and checks the options against it. A recording is left at `--at`.
std::unique_ptr<Feed> open_source(const Options& options);

/// Turns a feed into pictures, with the OpenGL context that is current.
class Viewer {
  public:
    Viewer(const Options& options, Feed& feed);
    Viewer(const Viewer&) = delete;
    Viewer& operator=(const Viewer&) = delete;
    Viewer(Viewer&&) = delete;
    Viewer& operator=(Viewer&&) = delete;
    ~Viewer();

    /// Takes in the feed's present moment without drawing it, for trails and plots. False if
    /// something that is to be shown has not come yet.
    bool observe();
    /// Observes and draws. `dt_s` is how long the last picture was on show.
    void draw(Size size, float dt_s, std::span<const Gesture> gestures = {});

    [[nodiscard]] bool told_to_quit() const { return told_to_quit_; }
    /// Takes the watcher's body out of a live world, and lets go of what they hold.
    void leave();
    [[nodiscard]] const std::string& title() const { return title_; }

  private:
    void adopt_scenario();
    [[nodiscard]] bool needs_detail() const;
    [[nodiscard]] WorldView world_view();
    void choose_animal(const WorldView& world_view);
    void show_panels(const WorldView& world_view, const Shot& shot);
    /// Returns where the panels lie. Any banner reaches down to `banner_foot`.
    std::vector<Box> show_fixed_panels(const WorldView& world_view, float banner_foot);
    [[nodiscard]] std::string news(const Feed::Status& status);

    Feed* feed_;
    bool interactive_;
    ViewSettings view_settings_;
    Camera camera_;
    UserInput user_input_;
    Canvas canvas_;
    Gui gui_;
    Console console_;
    RestartMenu restart_menu_;

    std::shared_ptr<const Model> scenario_;
    std::unique_ptr<Scene> scene_;
    std::unique_ptr<Settings> settings_;
    FramePair moment_;
    const World* detail_ = nullptr;
    Trails trails_;
    Overview overview_;
    std::vector<Marker> markers_;
    BrainHistory history_;
    std::unique_ptr<Feed> scout_;  ///< a second reader of a recording, for the inspector's plots
    std::string source_;

    bool laid_out_ = false;
    bool told_to_quit_ = false;
    bool was_lost_ = false;
    std::string notice_;
    double noticed_s_ = 0;
    std::string title_;
};

}  // namespace skittish::viewer
