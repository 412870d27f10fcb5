#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>

#include "common/bytes.hpp"

namespace skittish::net {

/// A shared secret that tags datagrams, with keyed BLAKE2b or with SipHash.
class Key {
  public:
    /// `text` is what a key file holds, without the white space around it.
    explicit Key(std::string_view text);
    /// Any file of 16 bytes or more will do. Throws InputError for any other.
    static Key read(const std::string& file);

    /// Fills in the tag of a datagram whose tag is zero.
    void sign(std::span<std::byte> datagram) const;
    /// Whether the tag is right. If it is, the tag's bytes are set to zero.
    [[nodiscard]] bool verify(std::span<std::byte> datagram) const;

    /// 64 hexadecimal digits that only a holder of this key can make from `text`, and that tell
    /// nothing of the key.
    [[nodiscard]] std::string digest(std::string_view text) const;
    /// The text of the key of the launch that has this salt.
    [[nodiscard]] std::string for_launch(std::string_view salt) const {
        return digest("launch " + std::string(salt));
    }

  private:
    std::array<unsigned char, 32> secret_{};
    std::array<unsigned char, 16> quick_secret_{};
};

/// From the system's entropy: for nonces, epochs and run numbers, never for the simulation.
std::uint64_t unpredictable_number();
/// 256 bits from the same source, in hexadecimal: for keys and salts.
std::string unpredictable_text();

}  // namespace skittish::net
