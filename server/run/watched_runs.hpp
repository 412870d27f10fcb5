#pragma once

#include "common/net/socket.hpp"
#include "common/os/tool.hpp"
#include "server/run/run_request.hpp"
#include "server/run/run_window.hpp"
#include "world/world.hpp"

namespace skittish {

/// The runs that one window shows: the one that the command asked for, and each restart of it.
class WatchedRuns {
  public:
    /// Throws if no window can be opened.
    explicit WatchedRuns(RunRequest command);

    /// The command for the run that is to be served now.
    [[nodiscard]] const RunRequest& command() const { return command_; }

    // These are called in this order, for each run.

    /// Returns `options` with a temporary recording if they have none, so the run can be replayed.
    RunOptions begin(const World& world, RunOptions options);
    void show(const net::Endpoint& address, const std::string& key_file, bool restartable);
    /// Call often. False once the window has gone, or another run is to take this one's place.
    bool carry_on();
    [[nodiscard]] bool restarts() const { return next_ != nullptr; }
    /// Whether the user ended the run from the window.
    [[nodiscard]] bool ended_by_user() const { return restarts() || window_.was_closed(); }
    /// Holds the last frame until the user restarts the run, and returns the new world. Returns
    /// null if the window is closed instead. `withdrawn` says that the run left no recording.
    std::unique_ptr<World> hold(bool withdrawn);

  private:
    /// Makes the next world, or tells the window why there can be none.
    void prepare(const Restart& restart);

    RunRequest command_;
    std::string asked_recording_;
    std::string recording_;
    std::optional<TemporaryFolder> folder_;
    RunWindow window_;
    const Model* scenario_ = nullptr;
    std::unique_ptr<World> next_;
};

}  // namespace skittish
