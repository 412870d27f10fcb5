#include "common/net/serials.hpp"

#include <algorithm>

namespace skittish::net {
namespace {

constexpr auto world_bit = static_cast<std::uint32_t>(Serials::End::world);
constexpr std::uint32_t remembered_serials = 64;

}  // namespace

bool Serials::numbers(Kind kind) {
    return kind == Kind::fetch || kind == Kind::chunk || kind == Kind::ping ||
           kind == Kind::status || kind == Kind::goodbye || kind == Kind::command ||
           kind == Kind::failure;
}

Bytes Serials::stamp(ByteView datagram) {
    Bytes stamped(datagram.begin(), datagram.end());
    const std::uint32_t serial = end_ | ++sent_;
    std::memcpy(&stamped[tag_offset - sizeof serial], &serial, sizeof serial);
    return stamped;
}

bool Serials::take(std::uint32_t serial) {
    if ((serial & world_bit) == end_) return false;
    serial &= ~world_bit;
    if (serial > newest_) {
        taken_ = serial - newest_ < remembered_serials ? taken_ << (serial - newest_) : 0;
        newest_ = serial;
    }
    const std::uint32_t age = newest_ - serial;
    if (age >= remembered_serials || ((taken_ >> age) & 1U) != 0) return false;
    taken_ |= std::uint64_t{1} << age;
    return true;
}

bool Serials::worn_out() const { return std::max(sent_, newest_) > world_bit / 2; }

}  // namespace skittish::net
