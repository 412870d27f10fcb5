#include "lab/study/serve/secret.hpp"

#include <fcntl.h>
#include <sodium.h>

#include <array>
#include <fstream>
#include <system_error>

#include "common/error.hpp"
#include "common/os/descriptor.hpp"
#include "common/text.hpp"

namespace skittish::study {
namespace {

constexpr std::size_t secret_bytes = 16;

std::string new_secret(const std::filesystem::path& path) {
    if (sodium_init() < 0) throw std::runtime_error("libsodium could not start");
    std::array<unsigned char, secret_bytes> bytes{};
    randombytes_buf(bytes.data(), bytes.size());
    std::array<char, 2 * secret_bytes + 1> digits{};
    std::string secret = sodium_bin2hex(digits.data(), digits.size(), bytes.data(), bytes.size());

    const std::string line = secret + "\n";
    // NOLINTNEXTLINE(*-vararg)
    const Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
    if (file.number() < 0 || write(file.number(), line.data(), line.size()) != std::ssize(line) ||
        fsync(file.number()) != 0) {
        throw InputError({path},
                         "cannot write this file: " + std::generic_category().message(errno));
    }
    return secret;
}

}  // namespace

std::string link_secret(const std::filesystem::path& folder) {
    const std::filesystem::path path = folder / "link-secret";
    if (!std::filesystem::exists(path)) return new_secret(path);
    std::ifstream file(path);
    if (!file)
        throw InputError({path},
                         "cannot read this file: " + std::generic_category().message(errno));
    std::string line;
    std::getline(file, line);
    const std::string_view secret = trimmed(line);
    if (secret.size() != 2 * secret_bytes ||
        secret.find_first_not_of("0123456789abcdef") != std::string::npos) {
        throw InputError({path},
                         "expected the 32 hexadecimal digits at the end of the study's link. Put "
                         "them back, or delete this file for a new link");
    }
    return std::string(secret);
}

std::optional<std::string_view> path_after(std::string_view secret, std::string_view path) {
    // In constant time, so that the delay of a refusal tells nothing.
    if (path.size() <= secret.size() || !path.starts_with('/') ||
        sodium_memcmp(&path[1], secret.data(), secret.size()) != 0) {
        return std::nullopt;
    }
    return path.substr(1 + secret.size());
}

}  // namespace skittish::study
