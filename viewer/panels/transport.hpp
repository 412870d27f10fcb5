#pragma once

#include "server/watch/feed.hpp"
#include "viewer/panels/keyboard.hpp"

namespace skittish::viewer {

/// Pause, step, speed and the timeline, along the foot of the window up to `right`. Returns where
/// it lies.
Box show_transport(Feed& feed, const Feed::Status& status, const FramePair& moment, float right);
/// The keys that do the same, whether or not it is shown.
void press_clock_keys(const Keyboard& keys, Feed& feed, const Feed::Status& status,
                      const FramePair& moment);

}  // namespace skittish::viewer
