#include "common/net/uplink.hpp"

#include <fmt/core.h>

#include "common/os/process.hpp"

namespace skittish::net {
namespace {

constexpr int hellos_per_address = 2;
/// A rebuff is not signed, so it is believed only if nothing that is signed comes in this time.
constexpr double belief_s = 1.5;

}  // namespace

Uplink::Uplink(std::string name, const std::vector<Endpoint>& addresses,
               const std::string& key_file)
    : name_(std::move(name)) {
    for (const Endpoint& address : addresses) {
        try {
            routes_.push_back({address, Channel::towards(address, key_file)});
        } catch (const std::runtime_error&) {
            // This host may lack IPv6, and then the other addresses must do.
            if (routes_.empty() && &address == &addresses.back()) throw;
        }
    }
}

void Uplink::send(ByteView datagram) {
    const std::optional<Message> message = parse(datagram);
    if (message && (message->kind == Kind::hello || message->kind == Kind::ping)) {
        if (!rebuff_.empty() && wall_time_s() - rebuffed_since_s_ > belief_s)
            throw std::runtime_error(rebuff_);
        asked_ = message->header;
    }
    if (message && message->kind == Kind::hello) {
        nonce_ = message->read<Hello>().nonce;
        if (++unanswered_hellos_ > hellos_per_address) {
            current_ = (current_ + 1) % routes_.size();
            unanswered_hellos_ = 1;
        }
    }
    routes_[current_].channel.send(routes_[current_].world, datagram);
}

std::optional<ByteView> Uplink::receive(double wait_s) {
    const auto received = routes_[current_].channel.receive(wait_s);
    if (!received) return std::nullopt;
    const std::optional<Message> message = parse(received->bytes);
    if (!message) return ByteView{};
    if (!received->authentic || is_about_the_key(*message)) {
        weigh_rebuff(*message);
        return ByteView{};
    }
    unanswered_hellos_ = 0;
    rebuff_.clear();
    return received->bytes;
}

void Uplink::weigh_rebuff(const Message& message) {
    const bool answers = message.kind == Kind::welcome || message.kind == Kind::refusal;
    if (!answers || message.body.size() < sizeof nonce_) return;
    const bool for_us =
        asked_.run == 0 ? ByteReader(message.body).get<std::uint64_t>() == nonce_
                        : message.header.run == asked_.run && message.header.epoch == asked_.epoch;
    if (!for_us || !rebuff_.empty()) return;
    rebuffed_since_s_ = wall_time_s();
    if (message.version != protocol_version) {
        rebuff_ = version_mismatch(message.version);
    } else if (is_about_the_key(message)) {
        rebuff_ = fmt::format("the world at {} refuses this client: wrong key{}", name_,
                              routes_[current_].channel.key_advice());
    } else {
        rebuff_ = fmt::format(
            "the world at {} does not sign with this client's key; give both the same --key-file",
            name_);
    }
}

std::string Uplink::no_answer(double wait_s) const {
    return rebuff_.empty() ? fmt::format("no world answered at {} within {} s", name_, wait_s)
                           : rebuff_;
}

}  // namespace skittish::net
