#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

/// The secret in a study's link, which keeps out whoever merely finds the port.
namespace skittish::study {

/// 32 hexadecimal digits, kept in the folder's file `link-secret` so that links outlast a restart.
/// The file is made if need be, for its owner alone to read.
std::string link_secret(const std::filesystem::path& folder);

/// What follows "/SECRET" in `path`, or nothing if `path` does not start so.
std::optional<std::string_view> path_after(std::string_view secret, std::string_view path);

}  // namespace skittish::study
