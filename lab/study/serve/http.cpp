#include "lab/study/serve/http.hpp"

#include <fcntl.h>

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/core/tcp_stream.hpp>
#include <boost/beast/http.hpp>
#include <chrono>
#include <map>
#include <optional>

#include "common/error.hpp"

namespace skittish::study {
namespace {

namespace beast = boost::beast;
namespace http = beast::http;
using boost::asio::ip::tcp;
using namespace std::chrono_literals;

/// On every response. The page may run its own files and reach its own server, and nothing else.
constexpr auto standing_headers = std::to_array<std::pair<const char*, const char*>>({
    {"Content-Security-Policy",
     "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; media-src 'self'; "
     "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
     "require-trusted-types-for 'script'"},
    {"X-Content-Type-Options", "nosniff"},
    {"Referrer-Policy", "no-referrer"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
    {"Cache-Control", "no-store"},
});

std::string_view as_standard(beast::string_view text) { return {text.data(), text.size()}; }
beast::string_view as_boost(std::string_view text) { return {text.data(), text.size()}; }

/// What all connections share.
struct SharedState {
    const HttpServer::Handler* handler = nullptr;
    std::size_t connections = 0;
    std::map<std::string, std::size_t> by_address;

    [[nodiscard]] bool has_room_for(const std::string& address) const {
        const auto found = by_address.find(address);
        return connections < HttpServer::most_connections &&
               (found == by_address.end() ||
                found->second < HttpServer::most_connections_an_address);
    }
};

/// Reads a request, writes its response, and starts again. Whatever it waits for keeps it alive.
class Connection : public std::enable_shared_from_this<Connection> {
  public:
    Connection(tcp::socket socket, std::string address, SharedState& lobby)
        : stream_(std::move(socket)), address_(std::move(address)), lobby_(&lobby) {
        ++lobby.connections;
        ++lobby.by_address[address_];
    }
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;
    Connection(Connection&&) = delete;
    Connection& operator=(Connection&&) = delete;
    ~Connection() {
        --lobby_->connections;
        const auto entry = lobby_->by_address.find(address_);
        if (--entry->second == 0) lobby_->by_address.erase(entry);
    }

    /// The header is read apart, since Beast 1.74 otherwise overlooks a Content-Length that is
    /// over its limit.
    void read() {
        parser_ = std::make_unique<Parser>();
        parser_->header_limit(HttpServer::most_header_bytes);
        parser_->body_limit(HttpServer::most_body_bytes);
        stream_.expires_after(20s);
        http::async_read_header(stream_, buffer_, *parser_, then(&Connection::read_body));
    }

  private:
    using Parser = http::request_parser<http::string_body>;
    using Next = std::function<void(beast::error_code, std::size_t)>;

    Next then(void (Connection::*next)(beast::error_code)) {
        return [self = shared_from_this(), next](beast::error_code error, std::size_t) {
            ((*self).*next)(error);
        };
    }

    void read_body(beast::error_code error) {
        error ? refuse(error)
              : http::async_read(stream_, buffer_, *parser_, then(&Connection::answer));
    }

    void answer(beast::error_code error) {
        if (error) {
            refuse(error);
            return;
        }
        const auto& message = parser_->get();
        const std::string_view target = as_standard(message.target());
        const bool head = message.method() == http::verb::head;
        const Request request{head ? "GET" : as_standard(message.method_string()),
                              target.substr(0, target.find('?')),
                              as_standard(message[http::field::content_type]),
                              as_standard(message[http::field::range]),
                              message.body(),
                              address_};
        write((*lobby_->handler)(request), message.keep_alive(), head);
    }

    void refuse(beast::error_code error) {
        const bool of_http =
            error.category() == make_error_code(http::error::bad_method).category();
        if (!of_http || error == http::error::end_of_stream) return;
        unsigned status = 400;
        if (error == http::error::body_limit) status = 413;
        if (error == http::error::header_limit) status = 431;
        write({status, "text/plain", error.message()}, false, false);
    }

    void write(Response response, bool keep_alive, bool head) {
        response_ = std::move(response);
        const std::string_view body =
            response_.body.empty() ? response_.lasting_body : response_.body;
        message_ = {};
        message_.result(response_.status);
        for (const auto& [name, value] : standing_headers) message_.set(name, value);
        for (const auto& [name, value] : response_.headers) message_.set(as_boost(name), value);
        message_.set(http::field::content_type, as_boost(response_.type));
        message_.keep_alive(keep_alive);
        message_.content_length(body.size());
        if (!head) message_.body() = {body.data(), body.size()};
        // A browser that is cut off in a long video asks for the rest.
        stream_.expires_after(120s);
        http::async_write(stream_, message_, then(&Connection::written));
    }

    void written(beast::error_code error) {
        if (error) return;
        response_ = {};
        if (message_.keep_alive()) {
            read();
            return;
        }
        // To close with input unread would reset the connection, and lose the response.
        // NOLINTNEXTLINE(*-return-value, cert-err33-c): it returns `error` again
        stream_.socket().shutdown(tcp::socket::shutdown_send, error);
        stream_.expires_after(1s);
        buffer_.clear();
        discard(error);
    }

    void discard(beast::error_code error) {
        if (!error) stream_.async_read_some(buffer_.prepare(4096), then(&Connection::discard));
    }

    beast::tcp_stream stream_;
    std::string address_;
    SharedState* lobby_;
    beast::flat_buffer buffer_{HttpServer::most_header_bytes + HttpServer::most_body_bytes};
    std::unique_ptr<Parser> parser_;
    Response response_;
    http::response<http::span_body<const char>> message_;
};

}  // namespace

struct HttpServer::Listener {
    SharedState lobby;  ///< first, so that it outlasts the connections
    boost::asio::io_context context{1};
    tcp::acceptor acceptor{context};
    boost::asio::steady_timer pause{context};
    net::Endpoint endpoint;

    void accept() {
        acceptor.async_accept(std::function([this](beast::error_code error, tcp::socket socket) {
            if (error) {  // most likely out of descriptors
                pause.expires_after(100ms);
                pause.async_wait(std::function([this](beast::error_code) { accept(); }));
                return;
            }
            admit(std::move(socket));
            accept();
        }));
    }

    void admit(tcp::socket socket) {
        try {
            std::string address = socket.remote_endpoint().address().to_string();
            if (!lobby.has_room_for(address)) return;
            socket.set_option(tcp::no_delay(true));
            std::make_shared<Connection>(std::move(socket), std::move(address), lobby)->read();
        } catch (const boost::system::system_error&) {  // NOLINT(bugprone-empty-catch)
            // The client has gone already.
        }
    }
};

HttpServer::HttpServer(const net::Endpoint& endpoint) : listener_(std::make_shared<Listener>()) {
    namespace ip = boost::asio::ip;
    const auto& bytes = endpoint.address;
    const tcp::endpoint wanted(
        endpoint.ipv6 ? ip::address(ip::address_v6(bytes, endpoint.scope))
                      : ip::address(ip::address_v4({bytes[0], bytes[1], bytes[2], bytes[3]})),
        endpoint.port);
    tcp::acceptor& acceptor = listener_->acceptor;
    try {
        acceptor.open(wanted.protocol());
        // A viewer that is still filming must not hold the port of a server that was killed.
        fcntl(acceptor.native_handle(), F_SETFD, FD_CLOEXEC);  // NOLINT(*-vararg)
        acceptor.set_option(tcp::acceptor::reuse_address(true));
        acceptor.bind(wanted);
        acceptor.listen();
    } catch (const boost::system::system_error& error) {
        throw InputError({to_string(endpoint)}, "cannot listen here (" + error.code().message() +
                                                    "); choose another address with --listen");
    }
    listener_->endpoint = endpoint;
    listener_->endpoint.port = acceptor.local_endpoint().port();
}

net::Endpoint HttpServer::address() const { return listener_->endpoint; }

void HttpServer::run(const Handler& handler, const std::function<bool()>& carry_on) {
    listener_->lobby.handler = &handler;
    listener_->accept();
    while (carry_on()) listener_->context.run_for(100ms);
}

}  // namespace skittish::study
