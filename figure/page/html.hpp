#pragma once

#include <span>
#include <string>

#include "common/shipped_files.hpp"

namespace skittish::figure::page {

/// The files of web/ and those of three.js, which cmake/build_in.cmake builds into the code.
std::span<const ShippedFile> web_files();

/// The whole page round a run, which is JSON that is safe inside a <script>. No other part of the
/// page comes from a user.
std::string html_of(std::string_view run);

}  // namespace skittish::figure::page
