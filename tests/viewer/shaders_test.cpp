// GLSL leaves some calls undefined, and Mesa happens to give them the intended result. So no
// picture here can show such a fault, and the shaders' text is checked instead.
#include <gmock/gmock.h>

#include <regex>

#include "common/text.hpp"
#include "tests/support/files.hpp"

namespace skittish::test {
namespace {

std::string text_of_shaders() {
    std::string text;
    for (const auto& file :
         std::filesystem::recursive_directory_iterator(source_folder() / "viewer")) {
        const std::string source = file.is_regular_file() ? read_file(file) : "";
        if (source.find("void main()") != std::string::npos) text += source;
    }
    return text;
}

TEST(Shaders, EverySmoothstepHasFixedEdgesThatRise) {
    const std::string text = text_of_shaders();
    const std::regex call(R"(smoothstep\(([^,]*), ([^,]*),)");
    int calls = 0;
    for (std::sregex_iterator at(text.begin(), text.end(), call), end; at != end; ++at, ++calls) {
        const auto low = parse_number(at->str(1));
        const auto high = parse_number(at->str(2));
        EXPECT_TRUE(low && high && *low < *high) << at->str();
    }
    EXPECT_GT(calls, 10);
}

TEST(Shaders, NoPowerOrRootIsTakenOfWhatMayBeNegative) {
    const std::string text = text_of_shaders();
    const std::regex call(R"([^:\w](pow|sqrt|inversesqrt|log|log2)\((.*))");
    int calls = 0;
    for (std::sregex_iterator at(text.begin(), text.end(), call), end; at != end; ++at, ++calls)
        EXPECT_THAT(at->str(2), testing::ContainsRegex(R"(^(max|clamp|abs)\()")) << at->str();
    EXPECT_GT(calls, 2);
}

}  // namespace
}  // namespace skittish::test
