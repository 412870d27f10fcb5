#include "common/net/key_file.hpp"

#include <fmt/core.h>
#include <pwd.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>

#include "common/error.hpp"
#include "common/net/key.hpp"
#include "common/os/log.hpp"
#include "common/os/memory_file.hpp"

namespace skittish::net {
namespace {

namespace fs = std::filesystem;

/// Empty unless the variable holds an absolute path, since programs in different working folders
/// must find the same key.
fs::path folder_named_by(const char* variable) {
    const char* const value = secure_getenv(variable);
    return value != nullptr && *value == '/' ? value : "";
}

/// Empty if the user has no home.
fs::path configuration_folder() {
    if (fs::path named = folder_named_by("XDG_CONFIG_HOME"); !named.empty()) return named;
    fs::path home = folder_named_by("HOME");
    // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing else here reads the list of users
    if (const passwd* const user = home.empty() ? getpwuid(geteuid()) : nullptr)
        home = user->pw_dir;
    std::error_code absent;
    return fs::is_directory(home, absent) ? home / ".config" : "";
}

/// Whether this user owns the file or folder, and also the link if the path is one.
bool is_own(const fs::path& path) {
    struct stat named{};
    struct stat target{};
    return lstat(path.c_str(), &named) == 0 && stat(path.c_str(), &target) == 0 &&
           named.st_uid == geteuid() && target.st_uid == geteuid();
}

/// Takes away any access that others have. False if they may still have some.
bool make_private(const fs::path& path) {
    constexpr fs::perms others = fs::perms::group_all | fs::perms::others_all;
    std::error_code failed;
    const auto is_shut = [&] {
        return (fs::status(path, failed).permissions() & others) == fs::perms::none;
    };
    if (!is_own(path)) return false;
    if (!is_shut()) fs::permissions(path, others, fs::perm_options::remove, failed);
    return is_shut();
}

/// The key is written under another name and then linked into place, so nobody reads half of it. If
/// two programs start together, the second keeps the key that the first wrote.
void make_key_file(const fs::path& file) {
    const std::string line = unpredictable_text() + '\n';
    std::string draft = file.string() + ".XXXXXX";
    const int descriptor = mkstemp(draft.data());  // mode 0600
    if (descriptor < 0) return;
    std::error_code lost_the_race;
    if (::write(descriptor, line.data(), line.size()) == std::ssize(line) && fsync(descriptor) == 0)
        fs::create_hard_link(draft, file, lost_the_race);
    close(descriptor);
    unlink(draft.c_str());
}

/// Whether `file` now holds a key that only this user can read or replace.
bool keep_key_at(const fs::path& file) {
    std::error_code failed;
    mkdir(file.parent_path().c_str(), S_IRWXU);
    if (!make_private(file.parent_path())) return false;
    if (!fs::exists(file, failed)) make_key_file(file);
    return make_private(file);
}

/// Under sudo, HOME may be another user's, who must not be left with a folder of root's.
bool make_own_folders(const fs::path& folder) {
    std::error_code failed;
    fs::path existing = folder;
    while (!fs::exists(existing, failed) && existing.has_relative_path())
        existing = existing.parent_path();
    const bool for_anyone =
        (fs::status(existing, failed).permissions() & fs::perms::others_write) != fs::perms::none;
    if (is_own(existing) || for_anyone) fs::create_directories(folder, failed);
    return fs::exists(folder, failed);
}

}  // namespace

std::string own_key_file() {
    if (const fs::path configuration = configuration_folder(); !configuration.empty()) {
        const fs::path usual = configuration / "skittish" / "key";
        if (make_own_folders(usual.parent_path()) && keep_key_at(usual)) return usual;
        std::error_code absent;
        if (fs::exists(usual, absent))
            log::warn(Location{usual}.say("warning: not used, since it is not yours alone"));
    }
    const fs::path temporary = folder_named_by("TMPDIR");
    const fs::path spare =
        (temporary.empty() ? "/tmp" : temporary) / fmt::format("skittish-{}", geteuid()) / "key";
    if (keep_key_at(spare)) return spare;
    log::warn(fmt::format(
        "warning: cannot keep a key in your home or in {}, so programs that you start separately "
        "need --key-file to reach each other",
        spare.parent_path().string()));
    return file_in_memory(unpredictable_text());
}

}  // namespace skittish::net
