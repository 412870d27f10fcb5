#pragma once

#include <string>
#include <string_view>

namespace skittish {

/// The name of a file that is on no disk. It lasts as long as this process and the programs that it
/// starts, and only their user can read it.
std::string file_in_memory(std::string_view bytes);

}  // namespace skittish
