#include "tests/support/files.hpp"

#include <fstream>
#include <sstream>

namespace skittish::test {

namespace fs = std::filesystem;

std::string read_file(const fs::path& path) {
    std::ostringstream bytes;
    bytes << std::ifstream(path, std::ios::binary).rdbuf();
    return bytes.str();
}

fs::path source_folder() { return SKITTISH_SOURCE_FOLDER; }

std::optional<fs::path> thesis_folder() {
    const fs::path folder = source_folder().parent_path() / "shared" / "thesis-config";
    return fs::exists(folder) ? std::optional(folder) : std::nullopt;
}

}  // namespace skittish::test
