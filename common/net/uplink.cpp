#include "common/net/uplink.hpp"

#include <fmt/core.h>

#include "common/net/key_file.hpp"
#include "common/os/process.hpp"

namespace skittish::net {
namespace {

constexpr int hellos_per_address = 2;
/// A refusal of this kind is not signed, so it is believed only if no signed datagram comes within
/// this time.
constexpr double belief_s = 1.5;

}  // namespace

Uplink::Uplink(std::string name, const std::vector<Endpoint>& addresses,
               const std::string& key_file)
    : name_(std::move(name)),
      key_file_(chosen_key_file(key_file)),
      given_key_(Key::read(key_file_)),
      key_(given_key_) {
    for (const Endpoint& address : addresses) {
        const Endpoint anywhere{.ipv6 = address.ipv6};
        try {
            routes_.push_back(
                {address, Socket(is_loopback(address) ? reached_locally(anywhere) : anywhere)});
        } catch (const std::runtime_error&) {
            // This host may lack IPv6, and then the other addresses must do.
            if (routes_.empty() && &address == &addresses.back()) throw;
        }
    }
}

void Uplink::send(ByteView datagram) {
    const Message message = parse(datagram).value_or(Message{});
    asked_ = message.header;
    const bool asks = message.kind == Kind::hello || message.kind == Kind::ping;
    if (asks && !rebuff_.empty() && wall_time_s() - rebuffed_since_s_ > belief_s)
        throw std::runtime_error(rebuff_);
    if (message.kind != Kind::hello) {
        send_signed(datagram, key_);
        return;
    }
    nonce_ = message.read<Hello>().nonce;
    if (++unanswered_hellos_ > hellos_per_address) {
        current_ = (current_ + 1) % routes_.size();
        unanswered_hellos_ = 1;
    }
    // Anyone could have forged the salt, so the given key is always tried as well.
    send_signed(datagram, given_key_);
    if (launch_key_) send_signed(datagram, *launch_key_);
}

void Uplink::send_signed(ByteView datagram, const Key& key) {
    outgoing_.assign(datagram.begin(), datagram.end());
    key.sign(outgoing_);
    routes_[current_].socket.send(routes_[current_].world, outgoing_);
}

std::optional<ByteView> Uplink::receive(double wait_s) {
    Endpoint from;
    const auto size = routes_[current_].socket.receive(incoming_, from, wait_s);
    if (!size) return std::nullopt;
    const std::span datagram = std::span(incoming_).first(*size);
    const std::optional<Message> message = parse(datagram);
    if (!message) return ByteView{};
    if (!is_authentic(datagram)) {
        weigh_rebuff(*message);
        return ByteView{};
    }
    unanswered_hellos_ = 0;
    rebuff_.clear();
    return datagram;
}

/// The key can change only with the answer to a hello, and never within a connection.
bool Uplink::is_authentic(std::span<std::byte> datagram) {
    if (asked_.run != 0) return key_.verify(datagram);
    const auto takes = [&](const Key& key) {
        const bool right = key.verify(datagram);
        if (right) key_ = key;
        return right;
    };
    return takes(given_key_) || (launch_key_ && takes(*launch_key_));
}

void Uplink::weigh_rebuff(const Message& message) {
    const bool answers = message.kind == Kind::welcome || message.kind == Kind::refusal;
    if (!answers || message.body.size() < sizeof nonce_) return;
    const bool for_us =
        asked_.run == 0 ? ByteReader(message.body).get<std::uint64_t>() == nonce_
                        : message.header.run == asked_.run && message.header.epoch == asked_.epoch;
    if (!for_us) return;
    if (asked_.run == 0 && is_about_the_key(message)) {
        const std::string_view salt = text_of(message.read<Refusal>().text);
        if (!salt.empty()) launch_key_.emplace(given_key_.for_launch(salt));
    }
    if (!rebuff_.empty()) return;
    rebuffed_since_s_ = wall_time_s();
    if (message.version != protocol_version) {
        rebuff_ = version_mismatch(message.version);
    } else if (is_about_the_key(message)) {
        rebuff_ = fmt::format(
            "the world at {} refuses this client: wrong key; the world's is not the one in {}: "
            "copy it there, or give --key-file",
            name_, key_file_);
    } else {
        rebuff_ = fmt::format("the world at {} does not sign with this client's key", name_);
    }
}

std::string Uplink::no_answer(double wait_s) const {
    return rebuff_.empty() ? fmt::format("no world answered at {} within {} s", name_, wait_s)
                           : rebuff_;
}

}  // namespace skittish::net
