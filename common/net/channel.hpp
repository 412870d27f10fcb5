#pragma once

#include <array>
#include <optional>
#include <string>

#include "common/net/key.hpp"
#include "common/net/messages.hpp"
#include "common/net/socket.hpp"

namespace skittish::net {

/// A world's socket, which signs every datagram that it sends and checks every one that comes.
class Channel {
  public:
    struct Received {
        ByteView bytes;  ///< good until the next `receive`
        Endpoint from;
        bool authentic = true;  ///< if not, nothing in it may be acted on
        /// A hello to a launch has the wrong tag until its sender has been told the salt.
        bool asks_for_salt = false;
    };

    /// `salt` is empty unless the key is that of a launch.
    Channel(const Endpoint& local, const Key& key, std::string salt = "")
        : socket_(local), key_(key), salt_(std::move(salt)) {}

    void send(const Endpoint& to, ByteView datagram);
    /// As Socket::receive. The sender of a hello or ping is told if its tag was wrong.
    std::optional<Received> receive(double wait_s = 0);
    bool wait(double seconds) { return socket_.wait(seconds); }
    void use_trains() { socket_.use_trains(); }
    void flush() { socket_.flush(); }

    [[nodiscard]] Endpoint local() const { return socket_.local(); }

  private:
    Socket socket_;
    Key key_;
    std::string salt_;
    std::array<std::byte, datagram_bytes + 1> incoming_{};
    Bytes outgoing_;
};

}  // namespace skittish::net
