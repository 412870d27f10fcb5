#include "common/net/messages.hpp"

namespace skittish::net {
namespace {

constexpr std::string_view mark = "SK";

}  // namespace

std::optional<Message> parse(ByteView datagram) {
    if (datagram.size() < header_bytes || datagram.size() > datagram_bytes) return std::nullopt;
    ByteReader in(datagram);
    if (text_of(in.take(mark.size())) != mark) return std::nullopt;
    return Message{.version = in.get<std::uint8_t>(),
                   .kind = static_cast<Kind>(in.get<std::byte>() & ~quick_tag),
                   .header = {in.get<std::uint32_t>(), in.get<std::uint64_t>(), in.get<Tick>()},
                   .body = datagram.subspan(header_bytes),
                   .has_quick_tag = (datagram[kind_offset] & quick_tag) == quick_tag};
}

ByteWriter begin_datagram(Bytes& out, Kind kind, const Header& header) {
    out.clear();
    out.reserve(datagram_bytes);
    ByteWriter writer(out);
    writer.put_bytes(bytes_of(mark));
    writer.put(protocol_version);
    writer.put(kind);
    writer.put(header.epoch);
    writer.put(header.run);
    writer.put(header.tick);
    writer.extend(tag_bytes);
    return writer;
}

std::optional<Bytes> rebuff(const Message& message, Refusal::Reason reason, std::string_view text) {
    const bool greets = message.kind == Kind::hello && message.size() >= Hello::padded_bytes;
    if (greets) {
        return datagram(
            {}, Refusal{ByteReader(message.body).get<std::uint64_t>(), reason, bytes_of(text)});
    }
    if (message.kind != Kind::ping && message.kind != Kind::fetch) return std::nullopt;
    Bytes refusal = datagram(message.header, Refusal{0, reason, {}});
    if (refusal.size() > message.size()) return std::nullopt;
    return refusal;
}

bool is_about_the_key(const Message& message) {
    return message.kind == Kind::refusal && message.body.size() > sizeof(Refusal::nonce) &&
           message.read<Refusal>().reason == Refusal::Reason::key;
}

std::string version_mismatch(std::uint8_t theirs) {
    return "the world speaks protocol version " + std::to_string(theirs) +
           ", and this program version " + std::to_string(protocol_version);
}

}  // namespace skittish::net
