#pragma once

#include <optional>
#include <string_view>

/// How --help groups commands and options by task. docs/commands.md follows the same order.
namespace skittish::cli {

std::string_view heading_of_command(std::string_view name);
/// Commands are listed in the order of these numbers.
std::size_t place_in_help(std::string_view name);
/// Empty for the everyday options, which stand first.
std::optional<std::string_view> heading_of_option(std::string_view name);

}  // namespace skittish::cli
