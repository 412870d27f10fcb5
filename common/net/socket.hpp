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

    /// From now on, datagrams of one size to one address travel as a train, in one system call,
    /// where the kernel has UDP_SEGMENT and UDP_GRO. So `send` may hold a datagram back until this
    /// socket next asks the kernel for one, or waits, or is told to `flush`.
    void use_trains();
    void flush();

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

    /// Receives a datagram or a train, and sets `each` to the size of its datagrams.
    std::optional<std::size_t> receive_from_kernel(std::span<std::byte> buffer, Endpoint& from,
                                                   double wait_s, std::size_t& each);

    std::unique_ptr<Handle> handle_;
};

}  // namespace skittish::net
