#include <gtest/gtest.h>

#include "tests/fuzz/targets.hpp"
#include "tests/support/files.hpp"

namespace skittish::fuzz {
namespace {

// An input that ever crashed a target is kept in tests/data/fuzz, under that target's name.
TEST(Fuzzers, EverySeedAndEveryPastCrashIsReadOrRefused) {
    for (const Target& target : targets()) {
        std::vector<std::string> inputs = target.seeds();
        EXPECT_GT(inputs.size(), 3U) << target.name;
        std::error_code none;
        for (const auto& entry : std::filesystem::directory_iterator(
                 test::source_folder() / "tests/data/fuzz" / target.name, none))
            inputs.push_back(test::read_file(entry.path()));
        for (std::size_t i = 0; i < inputs.size(); ++i)
            EXPECT_NO_THROW(target.run(inputs[i])) << target.name << ' ' << i;
    }
}

}  // namespace
}  // namespace skittish::fuzz
