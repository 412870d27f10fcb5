#pragma once

#include <string>

#include "common/sources.hpp"

namespace skittish::xml {

/// A text file as UTF-8 with LF line ends and no byte-order mark. The bytes decide the encoding,
/// since editors convert a file and leave its declaration as it was.
std::string decoded(const Source& source);

}  // namespace skittish::xml
