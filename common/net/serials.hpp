#pragma once

#include "common/net/messages.hpp"

namespace skittish::net {

/// The serial numbers at one end of a connection. They keep a datagram from being accepted twice,
/// or reflected back to its sender. Datagrams that belong to a tick need no serial: each kind goes
/// one way only, and the tick orders them.
class Serials {
  public:
    enum class End : std::uint32_t { client = 0, world = 1U << 31U };

    explicit Serials(End end) : end_(static_cast<std::uint32_t>(end)) {}

    [[nodiscard]] static bool numbers(Kind kind);

    /// A copy of `datagram` that has the next serial.
    Bytes stamp(ByteView datagram);
    /// Whether the other end sent this serial, and it has not come before.
    bool take(std::uint32_t serial);
    /// Whether the numbers are running out, so that it is time for a new connection.
    [[nodiscard]] bool worn_out() const;

  private:
    std::uint32_t end_;
    std::uint32_t sent_ = 0;
    std::uint32_t newest_ = 0;
    std::uint64_t taken_ = 1;  ///< bit i stands for newest_ - i, as in IPsec's window
};

}  // namespace skittish::net
