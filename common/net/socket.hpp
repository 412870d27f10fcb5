#pragma once

#include <memory>
#include <optional>
#include <span>

#include "common/bytes.hpp"
#include "common/net/endpoint.hpp"

namespace skittish::net {

/// A UDP socket.
class Socket {
  public:
    /// Port 0 takes a free one.
    explicit Socket(const Endpoint& local);
    Socket(Socket&&) noexcept;
    Socket& operator=(Socket&&) noexcept;
    Socket(const Socket&) = delete;
    Socket& operator=(const Socket&) = delete;
    ~Socket();

    [[nodiscard]] Endpoint local() const;

    /// A datagram that cannot be sent is lost like any other, and the protocol recovers.
    void send(const Endpoint& to, ByteView datagram);
    /// The size of the next datagram, if one has come or comes within about `wait_s`. That wait is
    /// only good to a few milliseconds, but costs half of what `wait` and then `receive` do.
    std::optional<std::size_t> receive(std::span<std::byte> buffer, Endpoint& from,
                                       double wait_s = 0);
    /// Whether a datagram came within `seconds`. A signal ends the wait early.
    bool wait(double seconds);

  private:
    struct Handle;
    std::unique_ptr<Handle> handle_;
};

}  // namespace skittish::net
