#include "common/net/key.hpp"

#include <sodium.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "common/net/messages.hpp"
#include "common/sources.hpp"
#include "common/text.hpp"

namespace skittish::net {
namespace {

namespace fs = std::filesystem;

void start_sodium() {
    if (sodium_init() < 0) throw std::runtime_error("libsodium could not start");
}

const unsigned char* as_chars(ByteView bytes) {
    return reinterpret_cast<const unsigned char*>(bytes.data());
}

void make_key_file(const fs::path& file) {
    std::array<unsigned char, 32> secret{};
    randombytes_buf(secret.data(), secret.size());
    std::array<char, 2 * secret.size() + 1> line{};
    sodium_bin2hex(line.data(), line.size(), secret.data(), secret.size());
    line.back() = '\n';

    // Written aside and linked into place, so that nobody reads half a key, and of two servers that
    // start together the second keeps the first one's.
    std::error_code reported_below;
    fs::create_directories(file.parent_path(), reported_below);
    std::string draft = file.string() + ".XXXXXX";
    const int descriptor = mkstemp(draft.data());  // mode 0600
    const bool made = descriptor >= 0 &&
                      ::write(descriptor, line.data(), line.size()) == std::ssize(line) &&
                      (link(draft.c_str(), file.c_str()) == 0 || errno == EEXIST);
    const std::string why = std::generic_category().message(errno);
    if (descriptor >= 0) {
        close(descriptor);
        unlink(draft.c_str());
    }
    if (!made) throw InputError({file.string()}, "cannot make the key file: " + why);
}

}  // namespace

Key Key::read(const fs::path& file) {
    start_sodium();
    Sources sources;
    const ByteView text = bytes_of(trimmed(sources.open(file.string(), {}).bytes));
    if (text.size() < 16) throw InputError({file.string()}, "expected a key of 16 bytes or more");
    Key key;
    crypto_generichash(key.secret_.data(), key.secret_.size(), as_chars(text), text.size(), nullptr,
                       0);
    return key;
}

Key Key::read_or_make(const fs::path& file) {
    start_sodium();
    std::error_code absent;
    if (!fs::exists(file, absent)) make_key_file(file);
    return read(file);
}

fs::path Key::default_file() {
    const auto variable = [](const char* name) {
        const char* const value = secure_getenv(name);
        return fs::path(value != nullptr ? value : "");
    };
    const fs::path config = variable("XDG_CONFIG_HOME");
    return (config.empty() ? variable("HOME") / ".config" : config) / "skittish" / "key";
}

void Key::sign(std::span<std::byte> datagram) const {
    std::array<unsigned char, tag_bytes> tag{};
    crypto_generichash(tag.data(), tag.size(), as_chars(datagram), datagram.size(), secret_.data(),
                       secret_.size());
    std::memcpy(&datagram[tag_offset], tag.data(), tag.size());
}

bool Key::verify(std::span<std::byte> datagram) const {
    if (datagram.size() < header_bytes) return false;
    const std::span tag = datagram.subspan(tag_offset, tag_bytes);
    std::array<std::byte, tag_bytes> claimed{};
    std::ranges::swap_ranges(tag, claimed);
    sign(datagram);
    const bool right = sodium_memcmp(tag.data(), claimed.data(), tag_bytes) == 0;
    std::ranges::fill(tag, std::byte{0});
    return right;
}

std::uint64_t unpredictable_number() {
    start_sodium();
    std::uint64_t number = 0;
    randombytes_buf(&number, sizeof number);
    return number;
}

}  // namespace skittish::net
