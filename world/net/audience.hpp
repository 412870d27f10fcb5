#pragma once

#include <map>

#include "world/net/peer.hpp"
#include "world/world.hpp"

namespace skittish {

/// The viewers of a world. They pull snapshots at their own pace, so none can hold up a tick.
class Audience {
  public:
    static constexpr std::size_t seats = 64;

    struct Snapshot {
        std::uint32_t serial;
        Tick tick;
        double taken_s;
        Bytes bytes;
    };

    struct Viewer {
        Peer peer;
        std::shared_ptr<const Snapshot> snapshot;  ///< the one it is fetching
    };

    explicit Audience(const World& world) : world_(&world) {}

    /// Tells a viewer of the newest snapshot, and keeps that one for it.
    net::Status offer(Viewer& viewer, double now_s);
    /// What a viewer means by this blob number, if it is still to be had.
    static const Bytes* blob(const Viewer& viewer, std::uint32_t number);

    std::map<std::uint32_t, Viewer>& viewers() { return viewers_; }
    /// Whether any viewer has got as far as asking for a snapshot.
    [[nodiscard]] bool ever_watched() const { return newest_ != nullptr; }

  private:
    const World* world_;
    std::map<std::uint32_t, Viewer> viewers_;  ///< by epoch
    std::shared_ptr<const Snapshot> newest_;
};

}  // namespace skittish
