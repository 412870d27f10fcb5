#include "tests/support/files.hpp"

#include <cstdlib>
#include <fstream>
#include <sstream>

namespace skittish::test {

namespace fs = std::filesystem;

Scratch::Scratch() {
    std::string pattern = fs::temp_directory_path() / "skittish-test-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr)
        throw std::runtime_error("cannot make a scratch folder");
    folder_ = pattern;
}

Scratch::~Scratch() {
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
}

std::string Scratch::write(const std::string& name, const std::string& bytes) const {
    fs::create_directories((folder_ / name).parent_path());
    std::ofstream(folder_ / name, std::ios::binary) << bytes;
    return path(name);
}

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
