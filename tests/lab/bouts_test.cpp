// Grazing and escapes, in tracks whose figures can be worked out on paper.
#include <gtest/gtest.h>

#include <algorithm>

#include "lab/measures/measures.hpp"

namespace skittish::test {
namespace {

/// Animals in a rank, 3 m apart, each of which has gone `gone_m(id, time_s)` to the east.
lab::Measures measures_of_rank(std::size_t animals, double duration_s, double step_s,
                               const std::function<double(double, double)>& gone_m) {
    lab::Tracks tracks{"made", std::vector<lab::Tracks::Animal>(animals, {"", "goat"}), {}};
    for (int sample = 0; sample * step_s <= duration_s; ++sample) {
        tracks.samples.push_back({sample * step_s, {}});
        for (std::uint32_t id = 0; id < animals; ++id)
            tracks.samples.back().fixes.push_back({gone_m(id, sample * step_s), 3.0 * id});
    }
    return lab::measure(tracks, {.complexity = false});
}

TEST(Bouts, AHerdThatMovesAsOneHasTheSameFiguresAtAnyRateOfFixes) {
    // They walk at 0.7 m/s for 9 s of every 40. Over 4 s, that is above 0.3 m/s in 10 samples.
    const auto gone_m = [](double, double time_s) {
        return 0.7 *
               (9 * std::floor(time_s / 40) + std::clamp(std::fmod(time_s, 40) - 15, 0.0, 9.0));
    };
    for (const double step_s : {1.0, 0.25, 0.1}) {
        const lab::Grazing grazing = measures_of_rank(8, 4000, step_s, gone_m).grazing;
        EXPECT_NEAR(grazing.share_moving(), 0.25, 0.001);
        EXPECT_NEAR(grazing.bout_s(true), 10, 1e-9);
        EXPECT_NEAR(grazing.bout_s(false), 30, 0.1);
        EXPECT_NEAR(grazing.variance_ratio(), 8, 1e-6);
        EXPECT_NEAR(grazing.median_nearest_m(), 3, 0.003);
        EXPECT_NEAR(grazing.polarisations.spread().mean, 1, 1e-9);
    }
    EXPECT_TRUE(std::isnan(measures_of_rank(8, 4000, 10, gone_m).grazing.share_moving()));
}

TEST(Bouts, ACollarThatIsALittleLateEachSecondStillShowsAnEscape) {
    const auto measures = measures_of_rank(
        5, 60, 1.03, [](double, double time_s) { return 6 * std::clamp(time_s - 20, 0.0, 10.0); });
    ASSERT_EQ(measures.escapes.size(), 1U);
    EXPECT_EQ(measures.escapes[0].onsets, 5U);
    EXPECT_NEAR(measures.escapes[0].duration_s, 10, 0.5);
}

TEST(Bouts, EachEscapeOfAWaveAlongARankIsFound) {
    // Each sets off 0.2 s after the last, and runs at 6 m/s for 10 s. A minute later they do again.
    const auto measures = measures_of_rank(11, 120, 0.2, [](double id, double time_s) {
        const auto run_s = [&](double from_s) {
            return std::clamp(time_s - from_s - 0.2 * id, 0.0, 10.0);
        };
        return 6 * (run_s(20.1) + run_s(80.1));
    });
    ASSERT_EQ(measures.escapes.size(), 2U);
    for (double begins_s = 20.3; const lab::Escape& escape : measures.escapes) {
        EXPECT_NEAR(escape.begins_s, std::exchange(begins_s, begins_s + 60), 1e-6);
        EXPECT_EQ(escape.onsets, 11U);
        EXPECT_NEAR(escape.onset_spread_s, 1.6, 1e-6);
        EXPECT_NEAR(escape.peak_speed_m_per_s, 6, 1e-6);
        EXPECT_NEAR(escape.duration_s, 10, 1e-6);
        EXPECT_NEAR(escape.onset_gap_s[0], 0.2, 1e-6);
        EXPECT_NEAR(escape.onset_gap_s[1], 0.4, 1e-6);
    }
}

}  // namespace
}  // namespace skittish::test
