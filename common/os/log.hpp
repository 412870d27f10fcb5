#pragma once

#include <string_view>

#include "common/error.hpp"

/// Everything a program says that is not its result. It goes to standard error.
namespace skittish::log {

void info(std::string_view message);
void warn(std::string_view message);
void error(std::string_view message);
void warn(const Warnings& warnings);

/// On a terminal, a line that the next message replaces; elsewhere an ordinary line.
void progress(std::string_view message);
bool is_terminal();

/// Leaves only warnings and errors.
void be_quiet();

}  // namespace skittish::log
