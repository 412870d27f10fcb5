#pragma once

#include <ranges>
#include <string>
#include <tuple>
#include <variant>
#include <vector>

#include "common/bytes.hpp"

/// Messages between processes of one build. A message lists its members in `fields`, unless it can
/// be copied as it lies in memory. Decoding throws Malformed.
namespace skittish::fields {

template <class T>
concept Listed = requires(T value) { T::fields(value); };

template <class T>
void put(ByteWriter& out, const T& value) {
    if constexpr (Listed<T>) {
        std::apply([&](const auto&... members) { (put(out, members), ...); }, T::fields(value));
    } else if constexpr (std::is_same_v<T, std::string>) {
        out.put_text(value);
    } else if constexpr (std::ranges::range<T> && !std::is_trivially_copyable_v<T>) {
        out.put(static_cast<std::uint32_t>(value.size()));
        for (const auto& item : value) put(out, item);
    } else if constexpr (!std::is_empty_v<T>) {
        static_assert(std::is_trivially_copyable_v<T>);
        out.put_bytes(std::as_bytes(std::span(&value, 1)));
    }
}

template <class T>
void get(ByteReader& in, T& value) {
    if constexpr (Listed<T>) {
        std::apply([&](auto&... members) { (get(in, members), ...); }, T::fields(value));
    } else if constexpr (std::is_same_v<T, std::string>) {
        value = in.get_text();
    } else if constexpr (std::is_same_v<T, bool>) {
        value = in.get<std::uint8_t>() != 0;
    } else if constexpr (std::ranges::range<T> && !std::is_trivially_copyable_v<T>) {
        value.clear();
        for (auto left = in.get<std::uint32_t>(); left > 0; --left) get(in, value.emplace_back());
    } else if constexpr (!std::is_empty_v<T>) {
        in.get_all(std::as_writable_bytes(std::span(&value, 1)));
    }
}

template <class T>
Bytes encode(const T& value) {
    Bytes bytes;
    ByteWriter out(bytes);
    put(out, value);
    return bytes;
}

template <class T>
T decode(ByteView bytes) {
    ByteReader in(bytes);
    T value{};
    get(in, value);
    return value;
}

/// One of several kinds of message, after a byte that says which.
template <class... Kinds>
Bytes encode_any(const std::variant<Kinds...>& message) {
    Bytes bytes;
    ByteWriter out(bytes);
    out.put(static_cast<std::uint8_t>(message.index()));
    std::visit([&](const auto& body) { put(out, body); }, message);
    return bytes;
}

template <class Variant, std::size_t kind = 0>
Variant decode_any(ByteView bytes) {
    if constexpr (kind == std::variant_size_v<Variant>) {
        throw Malformed("it is of no known kind");
    } else {
        ByteReader in(bytes);
        if (in.get<std::uint8_t>() != kind) return decode_any<Variant, kind + 1>(bytes);
        return decode<std::variant_alternative_t<kind, Variant>>(in.rest());
    }
}

}  // namespace skittish::fields
