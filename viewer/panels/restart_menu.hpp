#pragma once

#include "server/watch/feed.hpp"
#include "viewer/panels/keyboard.hpp"

namespace skittish::viewer {

/// The seed and the count that a restart is to have, and the ways to ask for one.
class RestartMenu {
  public:
    RestartMenu() = default;
    explicit RestartMenu(const Model& scenario)
        : herd_(first_herd_of(scenario)), chosen_(Restart::of(scenario)) {}

    /// Within a panel.
    void show(Feed& feed);
    /// The panel over a run's last frame, which offers to replay it or to restart. Its top middle
    /// is at `place`. Returns where it lies.
    Box show_ending(Feed& feed, const Feed::Status& status, Vec2 place);
    /// These work only at the end, since a slip of the finger should not cost a run.
    void press_keys(const Keyboard& keys, Feed& feed, const Feed::Status& status) const;

  private:
    std::optional<FirstHerd> herd_;
    Restart chosen_;
};

}  // namespace skittish::viewer
