#pragma once

#include "common/os/child_process.hpp"
#include "server/watch/window_link.hpp"

namespace skittish {

/// The path of skittish-view. If it is missing, this throws a message that says what else to do.
std::string viewer_program();

/// The viewer that `--view` opens. It never outlives this object, nor this process.
class RunWindow {
  public:
    /// Throws if there is no display or no viewer. Nothing opens until `show`.
    RunWindow();

    /// Shows the world at `address`, which must be the same at every call.
    void show(const std::string& address, const std::string& key_file, bool restartable);
    /// Has the window hold the last frame, and offer to replay `recording` unless that is empty.
    void show_end(const std::string& recording) const;

    /// Whether the user has closed the window, or the viewer has failed.
    bool has_gone();
    [[nodiscard]] bool was_closed() const { return ending_ && ending_->succeeded(); }
    /// Returns a restart that the user has asked for, without waiting.
    [[nodiscard]] std::optional<Restart> take_restart() const { return restart_within(0); }
    /// Returns nothing once the window has gone, or this process is interrupted.
    std::optional<Restart> wait_for_restart();
    void refuse_restart(const std::string& reason) const;

  private:
    [[nodiscard]] std::optional<Restart> restart_within(double wait_s) const;

    std::string program_;
    std::optional<WindowLink> link_;
    std::optional<ChildProcess> viewer_;
    std::optional<ExitStatus> ending_;
};

}  // namespace skittish
