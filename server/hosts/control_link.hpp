#pragma once

#include <poll.h>
#include <sodium.h>

#include <array>

#include "server/hosts/control_messages.hpp"
#include "server/hosts/tcp.hpp"

namespace skittish::hosts {

/// A key pair that lasts as long as its process. The secret half never leaves it.
class Identity {
  public:
    using PublicKey = std::array<unsigned char, crypto_kx_PUBLICKEYBYTES>;

    Identity();
    /// The public key, in hexadecimal.
    [[nodiscard]] std::string name() const;

  private:
    friend class ControlLink;

    PublicKey public_{};
    std::array<unsigned char, crypto_kx_SECRETKEYBYTES> secret_{};
};

/// An encrypted connection between a supervisor and its launcher, which never blocks.
///
/// Each side first sends a header of libsodium's secretstream, the supervisor after its public key.
/// Then each message is a 32-bit length and a chunk of that stream, whose keys come from crypto_kx.
class ControlLink {
  public:
    /// A supervisor's end. Only the launcher whose identity has this name can read or answer it.
    ControlLink(TcpStream socket, const Identity& own, const std::string& launcher);
    /// The launcher's end. Anyone may have called: `caller` says who.
    ControlLink(TcpStream socket, const Identity& own);

    void send(const ControlMessage& message);
    /// Sends and receives what it can. A message that is malformed or forged closes the link.
    std::vector<ControlMessage> exchange();

    [[nodiscard]] bool open() const { return socket_.open(); }
    /// Whether all that was sent has left.
    [[nodiscard]] bool flushed() const { return socket_.flushed(); }
    [[nodiscard]] pollfd watch() const { return socket_.watch(); }
    [[nodiscard]] std::string peer() const { return socket_.peer(); }
    [[nodiscard]] std::string interface() const { return socket_.interface(); }
    /// The supervisor's public key. Any message that decrypts proves that the supervisor holds it.
    [[nodiscard]] const std::string& caller() const { return caller_; }
    /// Lifts the limit on a message's length, which keeps a stranger from using much memory.
    void trust() { trusted_ = true; }

  private:
    using Stream = crypto_secretstream_xchacha20poly1305_state;
    using StreamKey = std::array<unsigned char, crypto_kx_SESSIONKEYBYTES>;

    void begin_sending(const StreamKey& key);
    void begin_receiving();
    std::optional<ControlMessage> take_message();

    TcpStream socket_;
    const Identity* own_;
    std::optional<StreamKey> receiving_key_;
    std::optional<Stream> receiving_;
    Stream sending_{};
    std::string caller_;
    bool trusted_ = false;
    std::optional<std::uint32_t> next_size_;  ///< of a message whose length has been read
};

}  // namespace skittish::hosts
