#include <gmock/gmock.h>

#include "lab/report/estimate.hpp"
#include "lab/report/holm.hpp"
#include "lab/report/rounding.hpp"

namespace skittish::test {
namespace {

TEST(Holm, StepsDownUntilATestFails) {
    lab::Holm holm(0.05);
    // The bounds are 0.05 divided by 5, 4, 3, 2 and 1. So 0.012 passes, though Bonferroni's test
    // would fail it, and 0.024 fails because 0.02 has.
    for (const double p : {0.024, 0.012, lab::undefined, 0.5, 0.001, 0.02}) holm.add(p);
    EXPECT_EQ(holm.tests(), 5U);
    EXPECT_DOUBLE_EQ(holm.threshold(), 0.05 / 3);
}

TEST(PairedTest, IsStudentsButDoubtsAFewEqualDifferences) {
    const auto p_of = [](const std::vector<double>& differences) {
        return lab::paired_p(lab::estimate_of(differences));
    };
    EXPECT_NEAR(p_of({1.2, 2.4, 1.3, 1.3, 0.0, 1.0, 1.8, 0.8, 4.6, 1.4}), 0.002833, 1e-6);
    EXPECT_GT(p_of({1, 1, 1}), 0.05);
    EXPECT_GT(p_of({0.3 - 0.2, 0.2 - 0.1, 0.1}), 0.05);
    EXPECT_LT(p_of(std::vector(10, -1.0)), 1e-4);
    EXPECT_TRUE(std::isnan(p_of({0, 0, 0})));
    EXPECT_TRUE(std::isnan(p_of({5})));
}

TEST(Rounding, KeepsTwoDigitsOfTheMarginAtAnySize) {
    const auto text = [](double value, double margin) {
        const lab::Rounding rounded(value, margin);
        return rounded(value) + (margin > 0 ? " " + rounded(margin) : "");
    };
    EXPECT_EQ(text(5.91234, 0.3123), "5.91 0.31");
    EXPECT_EQ(text(-1234.5, 312.3), "-1234 312");
    EXPECT_EQ(text(2.1234e16, 3.1e14), "2.123e16 0.031e16");
    EXPECT_EQ(text(2.1234e-14, 3.1e-15), "2.12e-14 0.31e-14");
    EXPECT_EQ(text(0.123456, lab::undefined), "0.1235");
    EXPECT_EQ(text(20, 0), "20");
}

}  // namespace
}  // namespace skittish::test
