#pragma once

#include <poll.h>

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

/// TCP sockets that never block, and this host's addresses. Asio is slow to compile, so only
/// tcp.cpp sees it.
namespace skittish::hosts {

/// The addresses at which other hosts might reach this one, IPv4 first: no loopback and no
/// link-local.
std::vector<std::string> own_addresses();
std::string own_name();
/// "host:port" or "[IPv6]:port"
std::string with_port(const std::string& host, const std::string& port);

/// A connection, which closes once the other host has been silent for `patience_s`.
class TcpStream {
  public:
    /// Returns nothing if no address of `host` accepts within `timeout_s`.
    static std::optional<TcpStream> connect(const std::string& host, const std::string& port,
                                            double timeout_s, double patience_s);
    TcpStream(const TcpStream&) = delete;
    TcpStream& operator=(const TcpStream&) = delete;
    TcpStream(TcpStream&& other) noexcept;
    TcpStream& operator=(TcpStream&& other) noexcept;
    ~TcpStream();

    /// Returns the next `size` bytes once all of them have come. Until then, ask again for the same
    /// size. The end of the stream or an error closes the connection.
    std::optional<std::vector<unsigned char>> read(std::size_t size);
    /// Queues the bytes, and sends what it can.
    void write(std::span<const unsigned char> bytes);
    /// Sends what it can of the queue.
    void flush();
    void close();

    [[nodiscard]] bool open() const;
    /// Whether the queue is empty.
    [[nodiscard]] bool flushed() const;
    [[nodiscard]] pollfd watch() const;
    /// The numeric address of the other end.
    [[nodiscard]] std::string peer() const;
    /// The name of the network interface at this end, or nothing for loopback.
    [[nodiscard]] std::string interface() const;

  private:
    friend class TcpListener;
    struct State;

    TcpStream(std::unique_ptr<State> state, double patience_s);

    std::unique_ptr<State> state_;
};

class TcpListener {
  public:
    /// Listens on a free port, of every address or of loopback alone.
    explicit TcpListener(bool everywhere);
    TcpListener(const TcpListener&) = delete;
    TcpListener& operator=(const TcpListener&) = delete;
    TcpListener(TcpListener&&) = delete;
    TcpListener& operator=(TcpListener&&) = delete;
    ~TcpListener();

    [[nodiscard]] std::string port() const;
    [[nodiscard]] pollfd watch() const;
    /// Returns nothing if nobody is waiting to connect.
    std::optional<TcpStream> accept(double patience_s);

  private:
    struct State;

    std::unique_ptr<State> state_;
};

}  // namespace skittish::hosts
