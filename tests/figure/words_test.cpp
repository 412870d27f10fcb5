#include "figure/words.hpp"

#include <gtest/gtest.h>

namespace skittish::test {
namespace {

TEST(PlainWords, ReplaceTheJargonOfTheShippedBrains) {
    EXPECT_EQ(figure::in_plain_words("sexual"), "urge to mate");
    EXPECT_EQ(figure::in_plain_words("ruminate"), "chew cud");
    EXPECT_EQ(figure::in_plain_words("fear-scent"), "smells fear");
}

TEST(PlainWords, KeepAnyOtherNameButForItsHyphens) {
    EXPECT_EQ(figure::in_plain_words("hunger"), "hunger");
    EXPECT_EQ(figure::in_plain_words("fear-of-Tractors"), "fear of Tractors");
    EXPECT_EQ(figure::in_plain_words(""), "");
}

}  // namespace
}  // namespace skittish::test
