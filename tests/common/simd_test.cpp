#include "common/maths/simd.hpp"

#include <gmock/gmock.h>

namespace skittish::test {
namespace {

// The tests that compare instruction sets would pass with only one, so this shows that they have
// the ones that they are meant to compare.
TEST(Simd, ScalarCodeAndTheProcessorsVectorsCanEachBeChosen) {
    const std::vector<std::string> names = simd::available();
#ifdef __aarch64__
    EXPECT_THAT(names, testing::ElementsAre("neon", "scalar"));
#else
    EXPECT_THAT(names, testing::IsSupersetOf({"ssse3", "scalar"}));
    EXPECT_THAT(names, testing::IsSubsetOf({"avx512", "avx2", "sse4", "ssse3", "scalar"}));
#endif
    for (const std::string& name : names) EXPECT_EQ(simd::Target(name).name(), name);
    EXPECT_EQ(simd::Target("auto").name(), names.front());
    EXPECT_EQ(names.back(), "scalar");
}

}  // namespace
}  // namespace skittish::test
