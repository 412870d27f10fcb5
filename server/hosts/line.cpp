#include "server/hosts/line.hpp"

#include <sys/socket.h>

#include <cerrno>

namespace skittish::hosts {
namespace {

constexpr std::size_t stream_header_bytes = crypto_secretstream_xchacha20poly1305_HEADERBYTES;
constexpr std::size_t seal_bytes = crypto_secretstream_xchacha20poly1305_ABYTES;
constexpr std::size_t longest_from_a_stranger = 4'096;

std::string in_hexadecimal(const Identity::PublicKey& key) {
    std::array<char, 2 * sizeof key + 1> digits{};
    return sodium_bin2hex(digits.data(), digits.size(), key.data(), key.size());
}

void drop_front(std::vector<unsigned char>& bytes, std::size_t count) {
    bytes.erase(bytes.begin(), bytes.begin() + static_cast<std::ptrdiff_t>(count));
}

bool is_only_a_pause(ssize_t count) { return count < 0 && (errno == EAGAIN || errno == EINTR); }

}  // namespace

Identity::Identity() {
    if (sodium_init() < 0) throw std::runtime_error("libsodium could not start");
    crypto_kx_keypair(public_.data(), secret_.data());
}

std::string Identity::name() const { return in_hexadecimal(public_); }

Line::Line(Descriptor socket, const Identity& own) : socket_(std::move(socket)), own_(&own) {}

Line::Line(Descriptor socket, const Identity& own, const std::string& launcher)
    : socket_(std::move(socket)), own_(&own), outbox_(own.public_.begin(), own.public_.end()) {
    Identity::PublicKey theirs{};
    StreamKey sending_key{};
    if (launcher.size() != 2 * theirs.size() ||
        sodium_hex2bin(theirs.data(), theirs.size(), launcher.data(), launcher.size(), nullptr,
                       nullptr, nullptr) != 0 ||
        crypto_kx_client_session_keys(receiving_key_.emplace().data(), sending_key.data(),
                                      own.public_.data(), own.secret_.data(), theirs.data()) != 0)
        throw InputError({"--launcher"}, "expected a public key");
    begin_sending(sending_key);
}

void Line::begin_sending(const StreamKey& key) {
    std::array<unsigned char, stream_header_bytes> header{};
    crypto_secretstream_xchacha20poly1305_init_push(&sending_, header.data(), key.data());
    outbox_.insert(outbox_.end(), header.begin(), header.end());
}

void Line::begin_receiving() {
    Identity::PublicKey theirs{};
    if (inbox_.size() < (receiving_key_ ? 0 : theirs.size()) + stream_header_bytes) return;
    if (!receiving_key_) {
        std::copy_n(inbox_.begin(), theirs.size(), theirs.begin());
        drop_front(inbox_, theirs.size());
        StreamKey sending_key{};
        if (crypto_kx_server_session_keys(receiving_key_.emplace().data(), sending_key.data(),
                                          own_->public_.data(), own_->secret_.data(),
                                          theirs.data()) != 0)
            throw Malformed("it is no public key");
        caller_ = in_hexadecimal(theirs);
        begin_sending(sending_key);
    }
    crypto_secretstream_xchacha20poly1305_init_pull(&receiving_.emplace(), inbox_.data(),
                                                    receiving_key_->data());
    drop_front(inbox_, stream_header_bytes);
}

std::optional<Note> Line::take_note() {
    if (!receiving_) begin_receiving();
    std::uint32_t size = 0;
    if (!receiving_ || inbox_.size() < sizeof size) return std::nullopt;
    std::memcpy(&size, inbox_.data(), sizeof size);
    if (size <= seal_bytes || (!trusted_ && size > longest_from_a_stranger))
        throw Malformed("its length is wrong");
    if (inbox_.size() < sizeof size + size) return std::nullopt;
    std::vector<unsigned char> plain(size - seal_bytes);
    if (crypto_secretstream_xchacha20poly1305_pull(&*receiving_, plain.data(), nullptr, nullptr,
                                                   &inbox_[sizeof size], size, nullptr, 0) != 0)
        throw Malformed("it is forged");
    drop_front(inbox_, sizeof size + size);
    Note note = decode_note(std::as_bytes(std::span(plain)));
    if (std::holds_alternative<Admitted>(note) && caller_.empty()) trust();
    return note;
}

void Line::send(const Note& note) {
    if (!open()) return;
    const Bytes plain = encode(note);
    const auto size = static_cast<std::uint32_t>(plain.size() + seal_bytes);
    const std::size_t start = outbox_.size();
    outbox_.resize(start + sizeof size + size);
    std::memcpy(&outbox_[start], &size, sizeof size);
    crypto_secretstream_xchacha20poly1305_push(&sending_, &outbox_[start + sizeof size], nullptr,
                                               reinterpret_cast<const unsigned char*>(plain.data()),
                                               plain.size(), nullptr, 0, 0);
    flush();
}

/// A failure is left for reading to find, so that the other end's last words are not lost.
void Line::flush() {
    if (outbox_.empty()) return;
    const ssize_t sent = ::send(socket_.number(), outbox_.data(), outbox_.size(), MSG_NOSIGNAL);
    if (sent > 0) drop_front(outbox_, static_cast<std::size_t>(sent));
}

std::vector<Note> Line::exchange() {
    std::vector<Note> notes;
    if (!open()) return notes;
    flush();
    std::array<unsigned char, 65'536> block{};
    const ssize_t count = recv(socket_.number(), block.data(), block.size(), 0);
    if (count > 0) inbox_.insert(inbox_.end(), block.begin(), block.begin() + count);
    try {
        while (auto note = take_note()) notes.push_back(std::move(*note));
        if (count > 0 || is_only_a_pause(count)) return notes;
    } catch (const Malformed&) {
        inbox_.clear();
    }
    socket_ = Descriptor();
    return notes;
}

pollfd Line::watch() const {
    return {socket_.number(), static_cast<short>(flushed() ? POLLIN : POLLIN | POLLOUT), 0};
}

}  // namespace skittish::hosts
