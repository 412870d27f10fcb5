#include "server/net/blobs.hpp"

#include "common/recording/compress.hpp"
#include "server/snapshot.hpp"

namespace skittish {
namespace {

template <Scalar T>
void put_list(ByteWriter& out, std::span<const T> values) {
    out.put_text(text_of(std::as_bytes(values)));
}

template <Scalar T>
std::vector<T> get_list(ByteReader& in) {
    const ByteView bytes = bytes_of(in.get_text());
    std::vector<T> values(bytes.size() / sizeof(T));
    ByteReader(bytes).get_all(std::span(values));
    return values;
}

}  // namespace

Bytes encode_snapshot(const World& world, const std::optional<Interest>& interest) {
    Bytes bytes;
    ByteWriter out(bytes);
    put_list(out, std::span<const std::uint8_t>(placed_species(world)));
    if (!interest && !world.model().has_births) {
        out.put_bytes(encode(whole::frame(world).with_every_id()));
        return bytes;
    }
    for (const Bytes& chunk : whole::snapshot(world, interest.value_or(Interest{}),
                                              interest ? most_in_a_snapshot : no_animal))
        out.put_text(text_of(chunk));
    return bytes;
}

Snapshot decode_snapshot(ByteView bytes) {
    ByteReader in(bytes);
    std::vector<std::uint8_t> placed = get_list<std::uint8_t>(in);
    std::vector<Bytes> chunks;
    while (!in.rest().empty()) chunks.push_back(get_list<std::byte>(in));
    return {std::move(placed), frame_in(chunks)};
}

Bytes encode_detail(const World& world, const Interest& interest) {
    Bytes plain;
    ByteWriter out(plain);
    const std::vector<Input> history = history_of(world);
    out.put(static_cast<std::uint32_t>(history.size()));
    for (const Input& input : history) put_input(out, input);
    out.put(world.tick());
    out.put_bytes(whole::detail(world, interest));
    return compressed(plain);
}

Detail decode_detail(ByteView bytes) {
    const Bytes plain = decompressed(bytes);
    ByteReader in(plain);
    Detail detail;
    for (auto left = in.get<std::uint32_t>(); left > 0; --left)
        detail.history.push_back(get_input(in));
    detail.tick = in.get<Tick>();
    while (!in.rest().empty()) detail.chunks.push_back(get_chunk(in));
    return detail;
}

void put_input(ByteWriter& out, const Input& input) {
    out.put(input.tick);
    out.put_text(input.kind);
    put_list(out, std::span(input.animals));
    out.put_text(input.text);
}

Input get_input(ByteReader& in) {
    return {in.get<Tick>(), std::string(in.get_text()), get_list<AnimalId>(in),
            std::string(in.get_text())};
}

}  // namespace skittish
