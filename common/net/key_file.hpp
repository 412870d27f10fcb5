#pragma once

#include <string>

namespace skittish::net {

/// The file that holds this user's own key, which is made at first use and which nobody else can
/// read. It is in the user's configuration folder or, if that cannot keep it, in a private folder
/// under TMPDIR. python/skittish/keys.py must choose the same file.
///
/// With nowhere to write, each call gives a new key in memory, which only child processes can use.
std::string own_key_file();

/// `given`, as for --key-file, or the user's own if that is empty.
inline std::string chosen_key_file(const std::string& given) {
    return given.empty() ? own_key_file() : given;
}

}  // namespace skittish::net
