#include "common/net/key.hpp"

#include <sodium.h>

#include <algorithm>
#include <filesystem>

#include "common/net/messages.hpp"
#include "common/sources.hpp"
#include "common/text.hpp"

namespace skittish::net {
namespace {

using Bits256 = std::array<unsigned char, 32>;

void start_sodium() {
    if (sodium_init() < 0) throw std::runtime_error("libsodium could not start");
}

const unsigned char* as_chars(ByteView bytes) {
    return reinterpret_cast<const unsigned char*>(bytes.data());
}

std::string hexadecimal_of(const Bits256& bits) {
    std::array<char, 2 * sizeof bits + 1> digits{};
    return sodium_bin2hex(digits.data(), digits.size(), bits.data(), bits.size());
}

}  // namespace

Key::Key(std::string_view text) {
    start_sodium();
    crypto_generichash(secret_.data(), secret_.size(), as_chars(bytes_of(text)), text.size(),
                       nullptr, 0);
    // No datagram is this short, so no tag gives this secret away.
    const ByteView label = bytes_of("quick tags");
    crypto_generichash(quick_secret_.data(), quick_secret_.size(), as_chars(label), label.size(),
                       secret_.data(), secret_.size());
}

Key Key::read(const std::string& file) {
    std::error_code unreachable;
    if (!std::filesystem::exists(file, unreachable) && !unreachable) {
        throw InputError({file},
                         "there is no such key file. Leave out --key-file to use your own key, or "
                         "make one: (umask 077; head -c 32 /dev/urandom | base64 > FILE)");
    }
    Sources sources;
    const std::string_view text = trimmed(sources.open(file, {}).bytes);
    if (text.size() < 16) throw InputError({file}, "expected a key of 16 bytes or more");
    return Key(text);
}

void Key::sign(std::span<std::byte> datagram) const {
    std::array<unsigned char, tag_bytes> tag{};
    static_assert(crypto_shorthash_siphashx24_BYTES == tag_bytes &&
                  crypto_shorthash_siphashx24_KEYBYTES == sizeof quick_secret_);
    if ((datagram[kind_offset] & quick_tag) == quick_tag) {
        crypto_shorthash_siphashx24(tag.data(), as_chars(datagram), datagram.size(),
                                    quick_secret_.data());
    } else {
        crypto_generichash(tag.data(), tag.size(), as_chars(datagram), datagram.size(),
                           secret_.data(), secret_.size());
    }
    std::memcpy(&datagram[tag_offset], tag.data(), tag.size());
}

bool Key::verify(std::span<std::byte> datagram) const {
    if (datagram.size() < header_bytes) return false;
    const std::span tag = datagram.subspan(tag_offset, tag_bytes);
    std::array<std::byte, tag_bytes> claimed{};
    std::ranges::swap_ranges(tag, claimed);
    sign(datagram);
    const bool right = sodium_memcmp(tag.data(), claimed.data(), tag_bytes) == 0;
    if (right) claimed = {};
    std::ranges::copy(claimed, tag.begin());
    return right;
}

std::string Key::digest(std::string_view text) const {
    // BLAKE2b hashes the length of its output too, so no tag is a part of any digest.
    Bits256 bits{};
    crypto_generichash(bits.data(), bits.size(), as_chars(bytes_of(text)), text.size(),
                       secret_.data(), secret_.size());
    return hexadecimal_of(bits);
}

std::uint64_t unpredictable_number() {
    start_sodium();
    std::uint64_t number = 0;
    randombytes_buf(&number, sizeof number);
    return number;
}

std::string unpredictable_text() {
    start_sodium();
    Bits256 bits{};
    randombytes_buf(bits.data(), bits.size());
    return hexadecimal_of(bits);
}

}  // namespace skittish::net
