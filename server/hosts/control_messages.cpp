#include "server/hosts/control_messages.hpp"

#include <fmt/core.h>

#include "common/os/process.hpp"
#include "world/world.hpp"

namespace skittish::hosts {
namespace {

void put_field(ByteWriter& out, Scalar auto value) { out.put(value); }
void put_field(ByteWriter& out, const std::string& text) { out.put_text(text); }
void put_field(ByteWriter& out, const std::optional<double>& value) {
    out.put(value.has_value());
    out.put(value.value_or(0));
}
template <class Item>
void put_field(ByteWriter& out, const std::vector<Item>& items) {
    out.put(static_cast<std::uint32_t>(items.size()));
    for (const Item& item : items) put_field(out, item);
}

template <Scalar T>
void get_field(ByteReader& in, T& value) {
    value = in.get<T>();
}
void get_field(ByteReader& in, bool& value) { value = in.get<std::uint8_t>() != 0; }
void get_field(ByteReader& in, std::string& text) { text = in.get_text(); }
void get_field(ByteReader& in, std::optional<double>& value) {
    const bool present = in.get<std::uint8_t>() != 0;
    const auto number = in.get<double>();
    if (present) value = number;
}
template <class Item>
void get_field(ByteReader& in, std::vector<Item>& items) {
    for (auto left = in.get<std::uint32_t>(); left > 0; --left) get_field(in, items.emplace_back());
}

template <std::size_t... kinds>
ControlMessage blank_message(std::size_t kind, std::index_sequence<kinds...> /*all*/) {
    ControlMessage message;
    if (!((kind == kinds && (message.emplace<kinds>(), true)) || ...))
        throw Malformed("it is of no known kind");
    return message;
}

}  // namespace

Bytes encode(const ControlMessage& message) {
    Bytes bytes;
    ByteWriter out(bytes);
    out.put(static_cast<std::uint8_t>(message.index()));
    const auto put_all = [&](const auto&... fields) { (put_field(out, fields), ...); };
    std::visit([&]<class Kind>(const Kind& body) { std::apply(put_all, Kind::fields(body)); },
               message);
    return bytes;
}

ControlMessage decode_message(ByteView bytes) {
    ByteReader in(bytes);
    ControlMessage message = blank_message(
        in.get<std::uint8_t>(), std::make_index_sequence<std::variant_size_v<ControlMessage>>());
    const auto get_all = [&](auto&... fields) { (get_field(in, fields), ...); };
    std::visit([&]<class Kind>(Kind& body) { std::apply(get_all, Kind::fields(body)); }, message);
    return message;
}

std::string full_version() {
    return fmt::format("{} (model {})", product_version(), model_version);
}

}  // namespace skittish::hosts
