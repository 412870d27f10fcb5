#include "common/recording/checkpoint.hpp"

#include <sodium.h>

#include <array>

namespace skittish {

std::string Checkpoint::hash() const {
    if (sodium_init() < 0) throw std::runtime_error("libsodium could not start");
    std::array<unsigned char, 16> digest{};
    crypto_generichash_state state;
    crypto_generichash_init(&state, nullptr, 0, digest.size());
    const auto add = [&state](ByteView bytes) {
        crypto_generichash_update(&state, reinterpret_cast<const unsigned char*>(bytes.data()),
                                  bytes.size());
    };
    add(std::as_bytes(std::span(&tick, 1)));
    for (const auto& [name, array] : arrays) {
        Bytes label;
        ByteWriter out(label);
        out.put_text(name);
        out.put(std::uint64_t{array.bytes.size()});
        add(label);
        add(array.bytes);
    }
    crypto_generichash_final(&state, digest.data(), digest.size());
    std::array<char, 2 * digest.size() + 1> hex{};
    return sodium_bin2hex(hex.data(), hex.size(), digest.data(), digest.size());
}

ByteView Checkpoint::find(const std::string& name, const std::string& type) const {
    const auto found = arrays.find(name);
    if (found == arrays.end() || found->second.type != type) {
        throw Malformed("the checkpoint has no array " + name + " of type " + type);
    }
    return found->second.bytes;
}

}  // namespace skittish
