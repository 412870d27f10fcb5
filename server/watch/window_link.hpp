#pragma once

#include <optional>
#include <string>
#include <utility>
#include <variant>

#include "common/os/descriptor.hpp"
#include "server/restart.hpp"

namespace skittish {

/// What `--view` tells its window. The window answers only with a Restart.
namespace to_window {

/// A run is being served, at the address that the window was started with.
struct Begun {
    bool restartable = false;
};

/// The run is over.
struct Ended {
    std::string recording;  ///< empty if there is none to replay

    static auto fields(auto& m) { return std::tie(m.recording); }
};

/// The restart that the window asked for cannot be made.
struct Refused {
    std::string reason;

    static auto fields(auto& m) { return std::tie(m.reason); }
};

}  // namespace to_window

/// One end of a private line between a run and the window that it opened. The line outlasts any one
/// world, and no other viewer can use it, so it is no part of the protocol.
class WindowLink {
  public:
    using Message = std::variant<to_window::Begun, to_window::Ended, to_window::Refused, Restart>;

    /// Both ends are closed by exec. Throws std::system_error.
    static std::pair<Descriptor, Descriptor> open_ends();
    explicit WindowLink(Descriptor end) : end_(std::move(end)) {}

    /// Does nothing if the other end has gone.
    void send(const Message& message) const;
    /// Waits up to `wait_s` for a message.
    [[nodiscard]] std::optional<Message> receive(double wait_s) const;

  private:
    Descriptor end_;
};

}  // namespace skittish
