#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <stdexcept>
#include <string_view>
#include <type_traits>
#include <vector>

namespace skittish {

static_assert(std::endian::native == std::endian::little,
              "the wire and the recording are little-endian, and numbers are copied as they are");

using Bytes = std::vector<std::byte>;
using ByteView = std::span<const std::byte>;

template <class T>
concept Scalar = std::is_arithmetic_v<T> || std::is_enum_v<T>;

inline ByteView bytes_of(std::string_view text) { return std::as_bytes(std::span(text)); }
inline std::string_view text_of(ByteView bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// Bytes that are not what their format promises.
class Malformed : public std::runtime_error {
  public:
    using std::runtime_error::runtime_error;
};

/// Appends little-endian fields to a buffer.
class ByteWriter {
  public:
    explicit ByteWriter(Bytes& out) : out_(&out) {}

    /// Adds `size` zero bytes, for the caller to fill.
    std::span<std::byte> extend(std::size_t size) {
        out_->resize(out_->size() + size);
        return std::span(*out_).last(size);
    }

    void put_bytes(ByteView bytes) {
        if (!bytes.empty()) std::memcpy(extend(bytes.size()).data(), bytes.data(), bytes.size());
    }

    template <Scalar T>
    void put(T value) {
        put_bytes(std::as_bytes(std::span(&value, 1)));
    }

    /// A 32-bit length, then the bytes.
    void put_text(std::string_view text) {
        put(static_cast<std::uint32_t>(text.size()));
        put_bytes(bytes_of(text));
    }

  private:
    Bytes* out_;
};

/// Reads what ByteWriter wrote. Throws Malformed rather than read past the end.
class ByteReader {
  public:
    explicit ByteReader(ByteView bytes) : rest_(bytes) {}

    ByteView take(std::size_t size) {
        if (size > rest_.size()) throw Malformed("it ends too soon");
        const ByteView taken = rest_.first(size);
        rest_ = rest_.subspan(size);
        return taken;
    }

    template <Scalar T>
    T get() {
        T value{};
        std::memcpy(&value, take(sizeof value).data(), sizeof value);
        return value;
    }

    template <Scalar T>
    void get_all(std::span<T> values) {
        if (values.empty()) return;
        std::memcpy(values.data(), take(values.size_bytes()).data(), values.size_bytes());
    }

    std::string_view get_text() { return text_of(take(get<std::uint32_t>())); }

    [[nodiscard]] ByteView rest() const { return rest_; }

  private:
    ByteView rest_;
};

}  // namespace skittish
