#include "common/sources.hpp"

#include <fmt/core.h>

#include <array>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "common/file_kinds.hpp"
#include "common/limits.hpp"
#include "common/shipped_files.hpp"
#include "common/text.hpp"

namespace skittish {
namespace {

namespace fs = std::filesystem;

std::string_view extension_in(std::string_view folder) {
    if (folder == "python") return ".py";
    return folder == "shapes" ? ".svg" : ".xml";
}

std::string shipped_key(std::string_view folder, std::string_view name) {
    return fmt::format("{}{}/{}{}", shipped_prefix, folder, name, extension_in(folder));
}

[[noreturn]] void cannot_read(const std::string& path, const Location& asker,
                              const std::string& why) {
    if (asker.source.empty()) throw InputError({path}, "expected a readable file: " + why);
    throw InputError(asker, fmt::format("expected a readable file at {}: {}", path, why));
}

std::string read_file(const std::string& path, const Location& asker) {
    std::error_code ignored;
    if (fs::is_directory(path, ignored)) cannot_read(path, asker, "it is a folder");
    std::ifstream in(path, std::ios::binary);
    if (!in) cannot_read(path, asker, std::generic_category().message(errno));
    // In blocks, since a pipe or a device has no size to ask for.
    std::string bytes;
    std::array<char, 16'384> block{};
    while (in.read(block.data(), block.size()) || in.gcount() > 0) {
        bytes.append(block.data(), static_cast<std::size_t>(in.gcount()));
        if (bytes.size() > limits::file_bytes) {
            cannot_read(path, asker, fmt::format("it is over {} MiB", limits::file_bytes >> 20U));
        }
    }
    if (in.bad()) cannot_read(path, asker, "reading failed");
    return bytes;
}

std::string read_shipped(const std::string& key, const Location& asker) {
    const std::string path = fs::path(key.substr(shipped_prefix.size())).lexically_normal();
    const auto file = std::ranges::find(shipped_files(), path, &ShippedFile::path);
    if (file == shipped_files().end()) cannot_read(key, asker, "no such file ships");
    return std::string(file->bytes);
}

std::string expected_shipped(std::string_view folder, std::string_view name) {
    const std::vector<std::string> names = shipped_names(folder);
    const std::vector<std::string_view> known(names.begin(), names.end());
    const std::string own = fmt::format("{}{}", name, extension_in(folder));
    std::error_code absent;
    const auto nearest = fs::is_regular_file(own, absent) ? std::optional<std::string_view>(own)
                                                          : nearest_word(name, known);
    return fmt::format("expected the path of a {} file, or one of the shipped {}: {}{}",
                       extension_in(folder), folder, one_of(known),
                       nearest ? fmt::format("; did you mean {}?", *nearest) : "");
}

}  // namespace

Source Sources::open(const std::string& key, const Location& asker) {
    auto file = files_.find(key);
    if (file == files_.end()) {
        if (sealed_) cannot_read(key, asker, "it is not among the files kept with the scenario");
        const auto read = key.starts_with(shipped_prefix) ? read_shipped : read_file;
        file = files_.emplace(key, read(key, asker)).first;
    }
    return {key, file->second, sealed_};
}

Source Sources::open_beside(const std::string& from, std::string_view path, const Location& asker) {
    return open(key_beside(from, path), asker);
}

Source Sources::open_named(const std::string& from, std::string_view folder, std::string_view name,
                           const Location& asker) {
    if (!is_bare_name(name)) return open_beside(from, name, asker);
    const std::string key = shipped_key(folder, lower_case(name));
    if (!sealed_ && !files_.contains(key)) require_shipped(folder, name, asker);
    return open(key, asker);
}

void Sources::keep_unread(const std::string& key, const Location& asker) {
    if (files_.contains(key)) return;
    open(key, asker);
    unread_.push_back(key);
}

std::string key_beside(const std::string& from, std::string_view path) {
    std::string relative(path);
    std::ranges::replace(relative, '\\', '/');  // as written on Windows
    while (relative.starts_with("./")) relative.erase(0, 2);
    return fs::path(from).parent_path() / relative;
}

void require_shipped(std::string_view folder, std::string_view name, const Location& asker) {
    if (index_of(shipped_names(folder), lower_case(name))) return;
    throw InputError(asker,
                     fmt::format("\"{}\": {}", excerpt(name), expected_shipped(folder, name)));
}

std::vector<std::string> shipped_names(std::string_view folder) {
    std::vector<std::string> names;
    for (const ShippedFile& file : shipped_files()) {
        const fs::path path(file.path);
        if (path.parent_path() == folder) names.push_back(path.stem().string());
    }
    std::ranges::sort(names);
    return names;
}

std::string key_of_argument(const std::string& argument, std::string_view folder) {
    std::error_code absent;
    refuse_recording(argument);
    if (!is_bare_name(argument) || fs::is_regular_file(argument, absent)) return argument;
    if (!index_of(shipped_names(folder), argument)) {
        if (!fs::is_regular_file(argument + ".xml", absent))
            refuse_xml(argument, fmt::format("a .xml file or one of the shipped {}", folder));
        throw InputError({excerpt(argument)},
                         "no such file; " + expected_shipped(folder, argument));
    }
    return shipped_key(folder, argument);
}

bool is_bare_name(std::string_view name) {
    return name.find_first_of("./\\") == std::string_view::npos;
}

}  // namespace skittish
