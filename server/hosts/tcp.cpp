#include "server/hosts/tcp.hpp"

#include <fcntl.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/tcp.h>

#include <asio/io_context.hpp>
#include <asio/ip/host_name.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/ip/v6_only.hpp>
#include <asio/read.hpp>
#include <asio/write.hpp>
#include <chrono>
#include <cstring>
#include <utility>

#include "common/text.hpp"

namespace skittish::hosts {
namespace {

using asio::ip::tcp;

std::string numeric_name(const sockaddr& address) {
    tcp::endpoint endpoint;
    std::memcpy(endpoint.data(), &address,
                address.sa_family == AF_INET ? sizeof(sockaddr_in) : sizeof(sockaddr_in6));
    return endpoint.address().to_string();
}

/// Asio leaves its sockets open across exec, where mpirun or a brain would keep them alive.
void close_on_exec(int socket) {
    fcntl(socket, F_SETFD, FD_CLOEXEC);  // NOLINT(*-vararg)
}

bool is_fatal(const asio::error_code& error) {
    return error && error != asio::error::would_block && error != asio::error::interrupted;
}

/// Calls `visit(interface, address)` for each address that is up and is not loopback, IPv4 first.
void for_each_address(const auto& visit) {
    ifaddrs* first = nullptr;
    if (getifaddrs(&first) != 0) return;
    const std::unique_ptr<ifaddrs, void (*)(ifaddrs*)> all(first, freeifaddrs);
    for (const int family : {AF_INET, AF_INET6}) {
        for (const ifaddrs* entry = first; entry != nullptr; entry = entry->ifa_next) {
            if (entry->ifa_addr != nullptr && entry->ifa_addr->sa_family == family &&
                (entry->ifa_flags & (IFF_UP | IFF_LOOPBACK)) == IFF_UP)
                visit(entry->ifa_name, numeric_name(*entry->ifa_addr));
        }
    }
}

}  // namespace

std::vector<std::string> own_addresses() {
    std::vector<std::string> addresses;
    for_each_address([&](const char* /*interface*/, const std::string& address) {
        if (!address.starts_with("fe80:")) intern(addresses, address);
    });
    return addresses;
}

std::string own_name() { return asio::ip::host_name(); }

std::string with_port(const std::string& host, const std::string& port) {
    return (host.find(':') == std::string::npos ? host : "[" + host + "]") + ":" + port;
}

struct TcpStream::State {
    /// A listener's streams share its context, because each context takes three descriptors.
    std::shared_ptr<asio::io_context> context;
    tcp::socket socket{*context};
    std::vector<unsigned char> inbox;
    std::vector<unsigned char> outbox;

    explicit State(std::shared_ptr<asio::io_context> shared) : context(std::move(shared)) {}
};

TcpStream::TcpStream(std::unique_ptr<State> state, double patience_s) : state_(std::move(state)) {
    state_->socket.non_blocking(true);
    const int socket = state_->socket.native_handle();
    close_on_exec(socket);
    const auto set = [socket](int level, int name, int value) {
        setsockopt(socket, level, name, &value, sizeof value);
    };
    set(IPPROTO_TCP, TCP_NODELAY, 1);
    // The kernels probe each other, so a host that vanishes is noticed and a busy one is not
    // blamed.
    set(SOL_SOCKET, SO_KEEPALIVE, 1);
    set(IPPROTO_TCP, TCP_KEEPIDLE, 2);
    set(IPPROTO_TCP, TCP_KEEPINTVL, 1);
    set(IPPROTO_TCP, TCP_USER_TIMEOUT, static_cast<int>(1'000 * std::clamp(patience_s, 5.0, 1e6)));
}

TcpStream::TcpStream(TcpStream&& other) noexcept = default;
TcpStream& TcpStream::operator=(TcpStream&& other) noexcept = default;
TcpStream::~TcpStream() = default;

std::optional<TcpStream> TcpStream::connect(const std::string& host, const std::string& port,
                                            double timeout_s, double patience_s) {
    asio::io_context lookup;
    asio::error_code unknown_host;
    for (const auto& address :
         tcp::resolver(lookup).resolve(host, port, tcp::resolver::numeric_service, unknown_host)) {
        bool connected = false;
        auto state = std::make_unique<State>(std::make_shared<asio::io_context>());
        state->socket.async_connect(address.endpoint(),
                                    [&](const asio::error_code& error) { connected = !error; });
        state->context->run_for(std::chrono::milliseconds(static_cast<int>(1'000 * timeout_s)));
        if (connected) return TcpStream(std::move(state), patience_s);
    }
    return std::nullopt;
}

std::optional<std::vector<unsigned char>> TcpStream::read(std::size_t size) {
    std::vector<unsigned char>& inbox = state_->inbox;
    asio::error_code error;
    asio::read(state_->socket, asio::dynamic_buffer(inbox),
               asio::transfer_exactly(size - inbox.size()), error);
    if (inbox.size() == size) return std::exchange(inbox, {});
    if (is_fatal(error)) close();
    return std::nullopt;
}

void TcpStream::write(std::span<const unsigned char> bytes) {
    state_->outbox.insert(state_->outbox.end(), bytes.begin(), bytes.end());
    flush();
}

void TcpStream::flush() {
    // An error is left for `read` to find, so that the other end's last messages are not lost.
    asio::error_code ignored;
    if (!flushed()) asio::write(state_->socket, asio::dynamic_buffer(state_->outbox), ignored);
}

void TcpStream::close() { state_->socket = tcp::socket(*state_->context); }
bool TcpStream::open() const { return state_->socket.is_open(); }
bool TcpStream::flushed() const { return state_->outbox.empty(); }

pollfd TcpStream::watch() const {
    return {state_->socket.native_handle(),
            static_cast<short>(flushed() ? POLLIN : POLLIN | POLLOUT), 0};
}

std::string TcpStream::peer() const {
    asio::error_code error;
    const asio::ip::address address = state_->socket.remote_endpoint(error).address();
    if (error) return "";
    // An IPv6 socket shows an IPv4 peer as ::ffff:a.b.c.d.
    if (address.is_v6() && address.to_v6().is_v4_mapped())
        return asio::ip::make_address_v4(asio::ip::v4_mapped, address.to_v6()).to_string();
    return address.to_string();
}

std::string TcpStream::interface() const {
    asio::error_code error;
    const std::string own = state_->socket.local_endpoint(error).address().to_string();
    std::string found;
    for_each_address([&](const char* name, const std::string& address) {
        if (address == own) found = name;
    });
    return found;
}

struct TcpListener::State {
    std::shared_ptr<asio::io_context> context = std::make_shared<asio::io_context>();
    tcp::acceptor acceptor{*context};

    void listen(const char* host) {
        const tcp::endpoint endpoint(asio::ip::make_address(host), 0);
        acceptor = tcp::acceptor(*context, endpoint.protocol());
        if (endpoint.address().is_v6()) acceptor.set_option(asio::ip::v6_only(false));
        acceptor.bind(endpoint);
        acceptor.listen();
        acceptor.non_blocking(true);
        close_on_exec(acceptor.native_handle());
    }
};

TcpListener::TcpListener(bool everywhere) : state_(std::make_unique<State>()) {
    asio::error_code failure;
    // A host may lack either version of IP.
    for (const char* const host :
         {everywhere ? "::" : "127.0.0.1", everywhere ? "0.0.0.0" : "::1"}) {
        try {
            state_->listen(host);
            return;
        } catch (const asio::system_error& error) {
            failure = error.code();
        }
    }
    throw asio::system_error(failure, "cannot listen for the hosts");
}

TcpListener::~TcpListener() = default;

std::string TcpListener::port() const {
    return std::to_string(state_->acceptor.local_endpoint().port());
}

pollfd TcpListener::watch() const { return {state_->acceptor.native_handle(), POLLIN, 0}; }

std::optional<TcpStream> TcpListener::accept(double patience_s) {
    auto state = std::make_unique<TcpStream::State>(state_->context);
    asio::error_code error;
    std::ignore = state_->acceptor.accept(state->socket, error);
    if (error) return std::nullopt;
    return TcpStream(std::move(state), patience_s);
}

}  // namespace skittish::hosts
