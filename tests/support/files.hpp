#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "common/error.hpp"
#include "common/os/tool.hpp"

namespace skittish::test {

using Scratch = TemporaryFolder;

std::string read_file(const std::filesystem::path& path);
std::filesystem::path source_folder();

/// Delgado-Mata's own configuration files, which are not part of this project. They are looked for
/// in ../shared/thesis-config, and the tests that read them are skipped where they are absent.
std::optional<std::filesystem::path> thesis_folder();

/// The message of the InputError that `action` throws, or a note that it threw none.
template <class Action>
std::string input_error_of(const Action& action) {
    try {
        action();
    } catch (const InputError& error) {
        return error.what();
    }
    return "(no error)";
}

}  // namespace skittish::test
