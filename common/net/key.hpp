#pragma once

#include <array>
#include <filesystem>
#include <span>

#include "common/bytes.hpp"

namespace skittish::net {

/// A shared secret that tags datagrams, with keyed BLAKE2b.
class Key {
  public:
    /// Any file of 16 bytes or more will do.
    static Key read(const std::filesystem::path& file);
    /// First makes the file, readable by its owner alone, if it is not there.
    static Key read_or_make(const std::filesystem::path& file);
    /// $XDG_CONFIG_HOME/skittish/key, or ~/.config/skittish/key.
    static std::filesystem::path default_file();

    /// Fills in the tag of a datagram whose tag is zero.
    void sign(std::span<std::byte> datagram) const;
    /// Whether the tag is right. Leaves it zero.
    [[nodiscard]] bool verify(std::span<std::byte> datagram) const;

  private:
    std::array<unsigned char, 32> secret_{};
};

/// From the system's entropy: for nonces, epochs and run numbers, never for the simulation.
std::uint64_t unpredictable_number();

}  // namespace skittish::net
