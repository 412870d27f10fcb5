#pragma once

#include <array>
#include <optional>
#include <string>

#include "common/net/key.hpp"
#include "common/net/messages.hpp"
#include "common/net/socket.hpp"

namespace skittish::net {

/// A socket that signs and checks datagrams whenever they could leave this host.
class Channel {
  public:
    struct Received {
        ByteView bytes;  ///< good until the next `receive`
        Endpoint from;
        bool authentic = true;  ///< if not, nothing in it may be acted on
    };

    /// `key_file` may be empty. Off loopback the default key file is then used, and made if need
    /// be.
    static Channel listen(const Endpoint& local, const std::string& key_file);
    /// The key file need not exist until the world has made it.
    static Channel towards(const Endpoint& world, const std::string& key_file);

    void send(const Endpoint& to, ByteView datagram);
    /// As Socket::receive. A world tells the sender of a hello or ping that its tag was wrong.
    std::optional<Received> receive(double wait_s = 0);
    bool wait(double seconds) { return socket_.wait(seconds); }

    [[nodiscard]] Endpoint local() const { return socket_.local(); }
    /// What to add to "wrong key".
    [[nodiscard]] std::string key_advice() const;

  private:
    Channel(const Endpoint& local, const std::string& key_file, bool must_sign);

    Socket socket_;
    std::filesystem::path key_file_;
    std::optional<Key> key_;
    bool must_sign_;
    bool listens_ = false;
    /// A client on loopback signs until it hears a world that does not.
    bool signs_ = true;
    std::array<std::byte, datagram_bytes + 1> incoming_{};
    Bytes outgoing_;
};

}  // namespace skittish::net
