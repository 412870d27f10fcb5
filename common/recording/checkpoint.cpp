#include "common/recording/checkpoint.hpp"

#include <sodium.h>

#include <array>
#include <set>

namespace skittish {
namespace {

class StateHash {
  public:
    explicit StateHash(Tick tick) {
        if (sodium_init() < 0) throw std::runtime_error("libsodium could not start");
        crypto_generichash_init(&state_, nullptr, 0, digest_bytes);
        add(std::as_bytes(std::span(&tick, 1)));
    }

    void add(const Checkpoint& checkpoint) {
        for (const auto& [name, array] : checkpoint.arrays) {
            Bytes label;
            ByteWriter out(label);
            out.put_text(name);
            out.put(std::uint64_t{array.bytes.size()});
            add(label);
            add(array.bytes);
        }
    }

    std::string finish() {
        std::array<unsigned char, digest_bytes> digest{};
        crypto_generichash_final(&state_, digest.data(), digest.size());
        std::array<char, 2 * digest_bytes + 1> hex{};
        return sodium_bin2hex(hex.data(), hex.size(), digest.data(), digest.size());
    }

  private:
    static constexpr std::size_t digest_bytes = 16;

    void add(ByteView bytes) {
        crypto_generichash_update(&state_, reinterpret_cast<const unsigned char*>(bytes.data()),
                                  bytes.size());
    }

    crypto_generichash_state state_{};
};

}  // namespace

std::string Checkpoint::hash() const {
    StateHash hash(tick);
    hash.add(*this);
    return hash.finish();
}

std::string Checkpoint::hash_of(Tick tick, const std::function<void(Checkpoint&)>& save) {
    constexpr std::size_t at_a_time = 4;
    std::set<std::string> names;
    Checkpoint roll{.wanted = [&](const std::string& name) {
        names.insert(name);
        return false;
    }};
    save(roll);
    StateHash hash(tick);
    while (!names.empty()) {
        std::set<std::string> some;
        while (some.size() < at_a_time && !names.empty()) some.insert(names.extract(names.begin()));
        Checkpoint part{.wanted = [&](const std::string& name) { return some.contains(name); }};
        save(part);
        hash.add(part);
    }
    return hash.finish();
}

ByteView Checkpoint::find(const std::string& name, const std::string& type) const {
    const auto found = arrays.find(name);
    if (found == arrays.end() || found->second.type != type) {
        throw Malformed("the checkpoint has no array " + name + " of type " + type);
    }
    return found->second.bytes;
}

}  // namespace skittish
