#pragma once

#include <array>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "world/model.hpp"

/// What the fuzzers run. Given any bytes, each returns: a refusal is caught, and nothing else is.
namespace skittish::fuzz {

struct Target {
    std::string_view name;
    void (*run)(std::string_view input);
    /// Good inputs, to start from.
    std::vector<std::string> (*seeds)();
};

Target datagram_target();
Target xml_target();
Target recording_target();
Target skeleton_target();
Target tracks_target();

inline std::array<Target, 5> targets() {
    return {datagram_target(), xml_target(), recording_target(), skeleton_target(),
            tracks_target()};
}

/// Changes to some of a numbered series of good messages. Random bytes would seldom get past a
/// handshake or a checksum, and these do.
class Patches {
  public:
    /// Each is a `u8` number, a `u16` offset, a `u8` of flags and length, and that many bytes.
    explicit Patches(std::string_view input);

    /// The numbers that some patch is for, in order.
    [[nodiscard]] std::set<std::size_t> numbers() const;
    /// Whether any patch was for this number.
    bool apply(std::size_t number, std::vector<std::byte>& message) const;
    /// One input for each of the first `count` messages.
    static std::vector<std::string> seeds(std::size_t count, std::string_view head = "");

  private:
    struct Patch {
        std::size_t number;
        std::size_t offset;
        bool cuts;  ///< the message ends after it
        std::string_view bytes;
    };
    std::vector<Patch> patches_;
};

/// Three animals with a little of everything, in files so short that they load quickly.
std::shared_ptr<const Model> small_scenario();

/// The contents of the shipped files in `folder`.
std::vector<std::string> shipped_files(std::string_view folder);

}  // namespace skittish::fuzz
