#include "server/hosts/control_link.hpp"

#include <algorithm>
#include <cstring>

namespace skittish::hosts {
namespace {

constexpr std::size_t stream_header_bytes = crypto_secretstream_xchacha20poly1305_HEADERBYTES;
constexpr std::size_t seal_bytes = crypto_secretstream_xchacha20poly1305_ABYTES;
constexpr std::size_t longest_from_a_stranger = 4'096;

std::string in_hexadecimal(const Identity::PublicKey& key) {
    std::array<char, 2 * sizeof key + 1> digits{};
    return sodium_bin2hex(digits.data(), digits.size(), key.data(), key.size());
}

}  // namespace

Identity::Identity() {
    if (sodium_init() < 0) throw std::runtime_error("libsodium could not start");
    crypto_kx_keypair(public_.data(), secret_.data());
}

std::string Identity::name() const { return in_hexadecimal(public_); }

ControlLink::ControlLink(TcpStream socket, const Identity& own)
    : socket_(std::move(socket)), own_(&own) {}

ControlLink::ControlLink(TcpStream socket, const Identity& own, const std::string& launcher)
    : socket_(std::move(socket)), own_(&own) {
    Identity::PublicKey theirs{};
    StreamKey sending_key{};
    if (launcher.size() != 2 * theirs.size() ||
        sodium_hex2bin(theirs.data(), theirs.size(), launcher.data(), launcher.size(), nullptr,
                       nullptr, nullptr) != 0 ||
        crypto_kx_client_session_keys(receiving_key_.emplace().data(), sending_key.data(),
                                      own.public_.data(), own.secret_.data(), theirs.data()) != 0)
        throw InputError({"--launcher"}, "expected a public key");
    socket_.write(own.public_);
    begin_sending(sending_key);
}

void ControlLink::begin_sending(const StreamKey& key) {
    std::array<unsigned char, stream_header_bytes> header{};
    crypto_secretstream_xchacha20poly1305_init_push(&sending_, header.data(), key.data());
    socket_.write(header);
}

void ControlLink::begin_receiving() {
    Identity::PublicKey theirs{};
    const std::size_t key_bytes = receiving_key_ ? 0 : theirs.size();
    const auto opening = socket_.read(key_bytes + stream_header_bytes);
    if (!opening) return;
    if (!receiving_key_) {
        std::copy_n(opening->begin(), theirs.size(), theirs.begin());
        StreamKey sending_key{};
        if (crypto_kx_server_session_keys(receiving_key_.emplace().data(), sending_key.data(),
                                          own_->public_.data(), own_->secret_.data(),
                                          theirs.data()) != 0)
            throw Malformed("it is no public key");
        caller_ = in_hexadecimal(theirs);
        begin_sending(sending_key);
    }
    crypto_secretstream_xchacha20poly1305_init_pull(&receiving_.emplace(), &opening->at(key_bytes),
                                                    receiving_key_->data());
}

std::optional<ControlMessage> ControlLink::take_message() {
    if (!receiving_) begin_receiving();
    if (!receiving_) return std::nullopt;
    if (!next_size_) {
        std::uint32_t size = 0;
        const auto length = socket_.read(sizeof size);
        if (!length) return std::nullopt;
        std::memcpy(&size, length->data(), sizeof size);
        if (size <= seal_bytes || (!trusted_ && size > longest_from_a_stranger))
            throw Malformed("its length is wrong");
        next_size_ = size;
    }
    const auto sealed = socket_.read(*next_size_);
    if (!sealed) return std::nullopt;
    next_size_.reset();
    std::vector<unsigned char> plain(sealed->size() - seal_bytes);
    if (crypto_secretstream_xchacha20poly1305_pull(&*receiving_, plain.data(), nullptr, nullptr,
                                                   sealed->data(), sealed->size(), nullptr, 0) != 0)
        throw Malformed("it is forged");
    ControlMessage message = decode_message(std::as_bytes(std::span(plain)));
    if (std::holds_alternative<Admitted>(message) && caller_.empty()) trust();
    return message;
}

void ControlLink::send(const ControlMessage& message) {
    if (!open()) return;
    const Bytes plain = encode(message);
    const auto size = static_cast<std::uint32_t>(plain.size() + seal_bytes);
    std::vector<unsigned char> frame(sizeof size + size);
    std::memcpy(frame.data(), &size, sizeof size);
    crypto_secretstream_xchacha20poly1305_push(&sending_, &frame[sizeof size], nullptr,
                                               reinterpret_cast<const unsigned char*>(plain.data()),
                                               plain.size(), nullptr, 0, 0);
    socket_.write(frame);
}

std::vector<ControlMessage> ControlLink::exchange() {
    // A peer that never pauses must not keep the caller from its other work.
    constexpr std::size_t most_at_once = 64;
    std::vector<ControlMessage> messages;
    if (!open()) return messages;
    socket_.flush();
    try {
        while (messages.size() < most_at_once) {
            std::optional<ControlMessage> message = take_message();
            if (!message) break;
            messages.push_back(std::move(*message));
        }
    } catch (const Malformed&) {
        socket_.close();
    }
    return messages;
}

}  // namespace skittish::hosts
