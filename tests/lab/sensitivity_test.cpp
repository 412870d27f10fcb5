#include <gmock/gmock.h>

#include <numbers>
#include <random>
#include <set>

#include "lab/sensitivity/seed_share.hpp"
#include "lab/sensitivity/sobol_indices.hpp"
#include "lab/sensitivity/trends.hpp"

namespace skittish::test {
namespace {

using lab::Design;
using lab::DesignSample;
using lab::Places;

constexpr auto latin = Design::Kind::latin;
constexpr auto sobol = Design::Kind::sobol;

/// The design's samples, with `model(places, seed)` as the measure.
template <class Model>
std::vector<DesignSample> sampled(const Design& design, std::size_t values, std::size_t seeds,
                                  const Model& model) {
    std::vector<DesignSample> samples(design.samples);
    for (std::size_t point = 0; const Places& places : lab::points_of(design, values)) {
        lab::Response response{places};
        for (std::size_t seed = 0; seed < seeds; ++seed)
            response.runs.push_back(model(places, seed));
        samples[point++ / design.points_per_sample(values)].push_back(response);
    }
    return lab::with_shared_seeds(samples);
}

/// Uniform, with a mean of 0 and a variance of 1. The same keys give the same number, as the same
/// values and seed give the same run.
double luck_of(std::size_t seed, double key) {
    std::mt19937_64 random(std::bit_cast<std::uint64_t>(key) * 1'000'003 + seed);
    return std::sqrt(12) * (static_cast<double>(random() >> 11U) * 0x1p-53 - 0.5);
}

/// Ishigami and Homma (1990), with a = 7 and b = 0.1, and each x from −π to π.
double ishigami(const Places& places, std::size_t /*seed*/) {
    const auto x = [&](std::size_t i) { return std::numbers::pi * (2 * places[i] - 1); };
    return std::sin(x(0)) * (1 + 0.1 * std::pow(x(2), 4)) + 7 * std::pow(std::sin(x(1)), 2);
}

/// The first-order index and the total index of each x, from the exact partial variances.
std::array<std::pair<double, double>, 3> exact_ishigami_indices() {
    const double pi_4 = std::pow(std::numbers::pi, 4);
    const double v1 = std::pow(1 + 0.1 * pi_4 / 5, 2) / 2;
    const double v2 = 7.0 * 7.0 / 8;
    const double v13 = 0.1 * 0.1 * pi_4 * pi_4 * 8 / 225;
    const double v = v1 + v2 + v13;
    return {{{v1 / v, (v1 + v13) / v}, {v2 / v, v2 / v}, {0, v13 / v}}};
}

TEST(SampledDesign, PutsOnePointInEachStratumOfEveryRange) {
    for (const Design::Kind kind : {latin, sobol}) {
        const Design design{kind, 64};
        const std::vector<Places> points = lab::points_of(design, 5);
        ASSERT_EQ(points.size(), kind == latin ? 64U : 64U * 7);
        for (std::size_t value = 0; value < 5; ++value) {
            std::set<int> strata;
            for (std::size_t i = 0; i < points.size(); i += design.points_per_sample(5))
                strata.insert(static_cast<int>(64 * points[i][value]));
            EXPECT_THAT(strata,
                        testing::AllOf(testing::SizeIs(64), testing::Each(testing::Lt(64))));
        }
        EXPECT_NE(lab::points_of({kind, 64, 2}, 5), points);
    }
}

TEST(SobolIndices, AreTheExactOnesForIshigamisFunction) {
    const auto found = lab::sobol_indices(sampled({sobol, 8'192}, 3, 1, ishigami), 3);
    for (std::size_t i = 0; const auto& [first_order, total] : exact_ishigami_indices()) {
        EXPECT_NEAR(found[i].first_order.share, first_order, 0.005) << i;
        EXPECT_NEAR(found[i].total.share, total, 0.005) << i;
        RecordProperty("x" + std::to_string(i + 1), std::to_string(found[i].first_order.share) +
                                                        " " + std::to_string(found[i].total.share));
        ++i;
    }
}

TEST(SobolIndices, HaveIntervalsThatHoldTheExactOnes) {
    int held = 0;
    for (std::uint64_t seed = 1; seed <= 100; ++seed) {
        const auto found = lab::sobol_indices(sampled({sobol, 64, seed}, 3, 1, ishigami), 3);
        for (std::size_t i = 0; const auto& [first_order, total] : exact_ishigami_indices()) {
            const auto [first_found, total_found, noise] = found[i++];
            held += std::abs(first_found.share - first_order) <= first_found.margin ? 1 : 0;
            held += std::abs(total_found.share - total) <= total_found.margin ? 1 : 0;
        }
    }
    RecordProperty("held_of_600", held);
    EXPECT_GE(held, 0.95 * 600);
}

TEST(SobolIndices, TellTheSeedsNoiseFromWhatAValueDoes) {
    // The first value gives a variance of 1. The second only redraws a noise whose variance is 3,
    // or 3/4 in a mean of four seeds. The third does nothing.
    const auto samples = sampled({sobol, 1'024}, 3, 4, [](const Places& x, std::size_t seed) {
        return std::sqrt(12) * x[0] + std::numbers::sqrt3 * luck_of(seed, x[1]);
    });
    const auto found = lab::sobol_indices(samples, 3);
    EXPECT_NEAR(found[0].total.share, 1 / 1.75, 0.04);
    EXPECT_NEAR(found[0].total_noise, 0, 1e-12);
    EXPECT_NEAR(found[1].total.share, 0.75 / 1.75, 0.04);
    EXPECT_NEAR(found[1].total_noise, 0.75 / 1.75, 0.04);
    EXPECT_EQ(found[2].total.share, 0);
    EXPECT_NEAR(lab::seed_share(lab::independent_points(samples)), 0.75, 0.02);
}

TEST(SobolIndices, AreUndefinedForAConstant) {
    const auto samples = sampled({sobol, 8}, 2, 2, [](const Places&, std::size_t) { return 0.1; });
    EXPECT_TRUE(std::isnan(lab::sobol_indices(samples, 2)[0].total.share));
    EXPECT_TRUE(std::isnan(lab::seed_share(lab::independent_points(samples))));
    EXPECT_TRUE(std::isnan(lab::trends_in(samples, 2)[0].p));
}

TEST(SeedShare, IsWhatTheIntraclassCorrelationLeaves) {
    // Shrout and Fleiss's own example, for which ICC(2,1) is 0.29.
    const std::vector<lab::Response> rated{{{}, {9, 2, 5, 8}},  {{}, {6, 1, 3, 2}},
                                           {{}, {8, 4, 6, 8}},  {{}, {7, 1, 2, 6}},
                                           {{}, {10, 5, 6, 9}}, {{}, {6, 2, 4, 7}}};
    EXPECT_NEAR(lab::seed_share(rated), 1 - 0.29, 0.005);
}

class Trends : public testing::TestWithParam<Design::Kind> {};

TEST_P(Trends, AreExactForAStraightLineAndAbsentForAValueThatDoesNothing) {
    const auto line = [](const Places& x, std::size_t seed) {
        return 100 + 3 * x[0] - 2 * x[2] + luck_of(seed, 0);
    };
    const auto trends = lab::trends_in(sampled({GetParam(), 16}, 3, 3, line), 3);
    EXPECT_NEAR(trends[0].change, 3, 1e-9);
    EXPECT_NEAR(trends[2].change, -2, 1e-9);
    EXPECT_LT(trends[2].p, 1e-9);
    EXPECT_EQ(trends[1].change, 0);
    EXPECT_TRUE(std::isnan(trends[1].p));
}

TEST_P(Trends, HaveIntervalsThatAllowForASlopeThatIsPeculiarToEachSeed) {
    int held = 0;
    for (std::size_t set = 0; set < 200; ++set) {
        const auto model = [set](const Places& x, std::size_t run) {
            const std::size_t seed = 6 * set + run;
            return (2 + luck_of(seed, 0)) * x[0] + x[1] * luck_of(seed, x[0] + x[1]);
        };
        const lab::Trend trend = lab::trends_in(sampled({GetParam(), 32}, 2, 6, model), 2)[0];
        held += std::abs(trend.change - 2) <= trend.margin ? 1 : 0;
        ASSERT_EQ(trend.p<0.05, std::abs(trend.change)> trend.margin);
    }
    EXPECT_THAT(held, testing::AllOf(testing::Ge(182), testing::Le(199)));
}

TEST_P(Trends, AreNotFooledByTwoSeedsThatHappenToAgree) {
    int fooled = 0;
    for (std::size_t set = 0; set < 300; ++set) {
        const auto model = [set](const Places& x, std::size_t run) {
            const std::size_t seed = 2 * set + run;
            return luck_of(seed, 0) * x[0] + 0.2 * luck_of(seed, x[0]);
        };
        fooled += lab::trends_in(sampled({GetParam(), 16}, 1, 2, model), 1)[0].p < 0.002 ? 1 : 0;
    }
    EXPECT_LE(fooled, 3);
}

TEST_P(Trends, UseWhatIsLeftWhenRunsAreMissing) {
    const auto gappy = [](const Places& x, std::size_t seed) {
        const bool is_missing = x[0] > 0.8 || luck_of(seed, x[0] + x[1]) > 1;
        return is_missing ? lab::undefined : 3 * x[0];
    };
    const auto samples = sampled({GetParam(), 64}, 2, 4, gappy);
    EXPECT_THAT(samples.size(), testing::AllOf(testing::Gt(20U), testing::Lt(64U)));
    EXPECT_NEAR(lab::trends_in(samples, 2)[0].change, 3, 1e-9);
    EXPECT_TRUE(std::isnan(lab::trends_in({samples.begin(), samples.begin() + 3}, 2)[0].change));
    EXPECT_TRUE(std::isnan(lab::trends_in({}, 2)[1].change));
}

INSTANTIATE_TEST_SUITE_P(Of, Trends, testing::Values(latin, sobol),
                         [](const auto& test) { return test.param == latin ? "Latin" : "Sobol"; });

}  // namespace
}  // namespace skittish::test
