#include "common/checkpoint.hpp"

#include <utility>

namespace skittish {

ByteView Chunk::find(const std::string& name, const std::string& type) const {
    const auto found = arrays.find(name);
    if (found == arrays.end() || found->second.type != type)
        throw Malformed("the checkpoint has no array " + name + " of type " + type);
    return found->second.bytes;
}

ChunkSource source_of(std::vector<Chunk> chunks) {
    return [chunks = std::move(chunks), next = std::size_t{0}]() mutable -> std::optional<Chunk> {
        if (next == chunks.size()) return std::nullopt;
        return std::move(chunks[next++]);
    };
}

std::vector<Chunk> all_chunks(const ChunkSource& source) {
    std::vector<Chunk> chunks;
    while (std::optional<Chunk> chunk = source()) chunks.push_back(std::move(*chunk));
    return chunks;
}

void put_chunk(ByteWriter& out, const Chunk& chunk) {
    out.put(static_cast<std::uint32_t>(chunk.arrays.size()));
    for (const auto& [name, array] : chunk.arrays) {
        out.put_text(name);
        out.put_text(array.type);
        out.put_text(text_of(array.bytes));
    }
}

Chunk get_chunk(ByteReader& in) {
    Chunk chunk;
    for (auto left = in.get<std::uint32_t>(); left > 0; --left) {
        Chunk::Array& array = chunk.arrays[std::string(in.get_text())];
        array.type = in.get_text();
        const ByteView bytes = bytes_of(in.get_text());
        array.bytes.assign(bytes.begin(), bytes.end());
    }
    return chunk;
}

}  // namespace skittish
