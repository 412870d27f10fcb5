#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/bytes.hpp"
#include "common/maths/vec.hpp"
#include "common/vocabulary.hpp"

/// A checkpoint is everything that changes in a world. It comes as a series of chunks, so that no
/// process has to hold all of it at once.
namespace skittish {

/// One part of a checkpoint, as named arrays of numbers. Only the engine knows what they mean.
struct Chunk {
    struct Array {
        std::string type;  ///< "f4", "f8", "u1", "u4", ..., as NumPy spells them
        Bytes bytes;

        friend bool operator==(const Array&, const Array&) = default;
    };

    std::map<std::string, Array> arrays;

    template <Scalar T, class Allocator>
    void put(const std::string& name, const std::vector<T, Allocator>& values) {
        const ByteView bytes = std::as_bytes(std::span(values));
        arrays[name] = {type_name<T>(), {bytes.begin(), bytes.end()}};
    }

    /// Throws Malformed if the array is absent or of another type.
    template <Scalar T>
    [[nodiscard]] std::vector<T> get(const std::string& name) const {
        const ByteView bytes = find(name, type_name<T>());
        std::vector<T> values(bytes.size() / sizeof(T));
        ByteReader(bytes).get_all(std::span(values));
        return values;
    }

    /// As `get`, for an array that must be as long as `values` is now.
    template <Scalar T, class Allocator>
    void fill(const std::string& name, std::vector<T, Allocator>& values) const {
        const ByteView bytes = find(name, type_name<T>());
        if (bytes.size() != values.size() * sizeof(T))
            throw Malformed(name + " has the wrong length");
        ByteReader(bytes).get_all(std::span(values));
    }

    friend bool operator==(const Chunk&, const Chunk&) = default;

  private:
    template <Scalar T>
    static std::string type_name() {
        const std::string size = std::to_string(sizeof(T));
        if (std::is_floating_point_v<T>) return 'f' + size;
        return (std::is_signed_v<T> ? 'i' : 'u') + size;
    }

    [[nodiscard]] ByteView find(const std::string& name, const std::string& type) const;
};

/// Takes each chunk of a checkpoint in turn.
using ChunkSink = std::function<void(Chunk)>;
/// Gives the chunks in the order that they were saved, and then nothing.
using ChunkSource = std::function<std::optional<Chunk>()>;

ChunkSource source_of(std::vector<Chunk> chunks);
/// Every chunk that `source` has left to give.
std::vector<Chunk> all_chunks(const ChunkSource& source);

/// Writes a `u32` count of arrays, and then the name, type and bytes of each, after their lengths.
void put_chunk(ByteWriter& out, const Chunk& chunk);
/// Throws Malformed.
Chunk get_chunk(ByteReader& in);

}  // namespace skittish
