// libFuzzer's way in. scripts/fuzz says which target to run, and where its corpus is.
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <stdexcept>

#include "tests/fuzz/targets.hpp"

namespace {

skittish::fuzz::Target chosen_target() {
    const char* const name = secure_getenv("SKITTISH_FUZZ_TARGET");
    for (const skittish::fuzz::Target& target : skittish::fuzz::targets()) {
        if (name != nullptr && target.name == name) return target;
    }
    throw std::runtime_error("SKITTISH_FUZZ_TARGET names no target");
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names
extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
    const char* const corpus = secure_getenv("SKITTISH_FUZZ_CORPUS");
    if (corpus == nullptr) return 0;
    int number = 0;
    for (const std::string& seed : chosen_target().seeds())
        std::ofstream(std::filesystem::path(corpus) / ("seed-" + std::to_string(number++)),
                      std::ios::binary)
            << seed;
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    static const skittish::fuzz::Target target = chosen_target();
    target.run({data, size});
    return 0;
}
// NOLINTEND(readability-identifier-naming)
