#pragma once

#include "server/watch/feed.hpp"
#include "viewer/camera/shot.hpp"
#include "world/modules/swarms/orders.hpp"

namespace skittish::viewer {

struct WorldView;

/// The menu for a swarm: its mood, Law's eight sliders, and a handle on its unseen leader.
class MoodMenu {
  public:
    /// Within a panel. It is for the swarm of the chosen animal, or else the first.
    void show(const WorldView& world_view, const Shot& shot, Feed& feed,
              std::optional<AnimalId> chosen);

  private:
    void show_sliders(Feed& feed, const flight::Orders& orders, const flight::Preset& preset);
    void show_leader(const Shot& shot, Feed& feed, const flight::Orders& orders,
                     const Vec3& leader);
    [[nodiscard]] bool may_send(bool dropped);

    /// The sliders show the user's values until the world has had time to apply them.
    flight::Preset slid_;
    std::optional<flight::Parameter> unsent_;
    double slid_s_ = -1e9;
    double sent_s_ = 0;
    std::optional<Vec3> dragged_to_;
};

/// A line for each swarm, with the mood that it is in.
void show_moods(const WorldView& world_view);

}  // namespace skittish::viewer
