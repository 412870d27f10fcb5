#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "common/net/endpoint.hpp"

/// HTTP/1.1, on one thread. Boost.Beast is slow to compile, so only http.cpp sees it.
namespace skittish::study {

struct Request {
    std::string_view method;
    std::string_view path;  ///< without its query
    std::string_view content_type;
    std::string_view range;
    std::string_view body;
    std::string address;  ///< the sender's
};

struct Response {
    unsigned status = 200;
    std::string_view type;
    std::string body;
    /// Sent in place of `body`, with no copy. It must outlast the server.
    std::string_view lasting_body;
    std::vector<std::pair<std::string_view, std::string>> headers;
};

/// Bounds what a client can hold: the size of a request, the time that it takes, and connections.
class HttpServer {
  public:
    using Handler = std::function<Response(const Request&)>;

    static constexpr std::uint32_t most_header_bytes = 16'384;
    static constexpr std::uint32_t most_body_bytes = 32'768;
    static constexpr std::size_t most_connections = 900;
    /// A class of fifty may share an address, and a browser opens six.
    static constexpr std::size_t most_connections_an_address = 300;

    /// Takes the port. Throws InputError if it cannot.
    explicit HttpServer(const net::Endpoint& endpoint);

    [[nodiscard]] net::Endpoint address() const;
    /// Serves until `carry_on`, which is asked ten times a second or more, returns false.
    void run(const Handler& handler, const std::function<bool()>& carry_on);

  private:
    struct Listener;
    std::shared_ptr<Listener> listener_;
};

}  // namespace skittish::study
