#pragma once

#include <map>

#include "server/net/peer.hpp"
#include "server/ranks/orders.hpp"

namespace skittish {

/// The viewers of a world. They pull what they want at their own pace, so none can hold up a tick.
class ViewerSessions {
  public:
    static constexpr std::size_t seats = 64;

    /// What one viewer wanted of the world at one moment.
    struct Blob {
        std::uint32_t number;
        std::pair<Tick, std::size_t> moment;  ///< the tick, and the length of the history
        Interest interest;
        double fresh_until_s;
        Bytes bytes;
    };

    struct Viewer {
        Peer peer;
        /// The blobs that this viewer was last offered. They are kept until it asks for newer ones.
        std::optional<Blob> snapshot;
        std::optional<Blob> detail;
        std::uint32_t commands = 0;
        std::string notice;
    };

    /// How the world's clock is set. Viewers are told, and may ask for changes.
    struct Pace {
        bool paused = false;
        double speed = 0;  ///< 0 is flat out
    } pace;

    ViewerSessions(const World& world, bool controllable)
        : world_(&world), controllable_(controllable) {}

    /// Gives a viewer a new snapshot, and perhaps new detail, if it is time. False if the ping's
    /// region is impossible.
    bool offer(Viewer& viewer, const net::Ping& ping, double now_s);
    [[nodiscard]] net::Status status_for(const Viewer& viewer) const;
    /// What a viewer means by this blob number, if it is still to be had.
    static const Bytes* blob(const Viewer& viewer, std::uint32_t number);

    /// Queues a viewer's next command, once however often it comes.
    void take(Viewer& viewer, const net::Command& command);
    [[nodiscard]] bool has_commands() const { return !commands_.empty(); }
    /// Stamps each queued command with the tick, and calls `obey`. A viewer is told of an
    /// InputError.
    void carry_out_commands(const std::function<void(const Input&)>& obey);

    std::map<std::uint32_t, Viewer>& viewers() { return viewers_; }
    /// Whether any viewer has got as far as asking for a snapshot.
    [[nodiscard]] bool ever_watched() const { return blobs_made_ > 0; }

  private:
    void refresh(std::optional<Blob>& blob, const Interest& interest, double rest_s, double now_s,
                 const std::function<Bytes()>& encode);

    const World* world_;
    bool controllable_;
    std::map<std::uint32_t, Viewer> viewers_;  ///< by epoch
    std::uint32_t blobs_made_ = 0;
    std::vector<std::pair<std::uint32_t, Input>> commands_;  ///< with each one's viewer
};

}  // namespace skittish
