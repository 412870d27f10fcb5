#include <gmock/gmock.h>

#include <cmath>

#include "lab/study/presets.hpp"
#include "lab/study/serve/swarms.hpp"

namespace skittish::test {
namespace {

using enum flight::Parameter;

study::Study study_of_moods() {
    Warnings warnings;
    return study::load_study("swarm-moods", warnings);
}

study::StepAnswers synthetic_rating(double rating, const flight::Preset& sliders) {
    study::StepAnswers sheet{.condition = "angry", .answers = {{"rating", rating}}};
    for (std::size_t i = 0; i < sliders.values.size(); ++i)
        sheet.answers[std::string(flight::parameter_names.at(i))] = sliders.values.at(i);
    return sheet;
}

// The example in Law's section 4.2.2. She prints 76.46, from rounding a third to 0.33.
TEST(RatedPresets, AreTheMeanWeightedByRating) {
    const study::Study moods = study_of_moods();
    const study::RatedPresets presets(
        moods, std::array{synthetic_rating(5, {{80, 12, 4, 4, 30, 12, 1.03, 2.59}}),
                          synthetic_rating(3, {{80, 12, 4, 4, 30, 12, 1.45, 2.59}}),
                          synthetic_rating(4, {{70, 14, 8, 8, 30, 18, 1.42, 2.68}})});
    const std::array expected{76.667, 12.667, 5.333, 5.333, 30.0, 14.0, 1.265, 2.62};
    EXPECT_THAT(presets.of("angry").values,
                testing::Pointwise(testing::DoubleNear(5e-4), expected));
    EXPECT_EQ(presets.of("sad"), moods.presets.at(index(flight::Mood::sad)));
}

TEST(RatedPresets, StayAsTheyWereAfterRatingsOfZeroOrBelow) {
    const study::Study moods = study_of_moods();
    const flight::Preset low{{10, 30, 30, 30, 5, 5, 1, 1}};
    const flight::Preset high{{70, 10, 10, 10, 90, 90, 2, 2}};
    study::RatedPresets presets(moods, {});
    for (const double rating : {0, 0, -5, -1}) {
        presets.add(synthetic_rating(rating, high));
        EXPECT_EQ(presets.all(), moods.presets);
    }
    presets.add(synthetic_rating(5, low));
    const flight::Presets before = presets.all();
    presets.add(synthetic_rating(-5, high));  // which Law would divide by zero for
    EXPECT_EQ(presets.all(), before);
    EXPECT_DOUBLE_EQ(presets.of("angry")[separation], 10);
}

class LiveSwarms : public testing::Test {
  protected:
    bool flies(std::uint32_t participant, double now_s) {
        return swarms.fly(participant, mood, preset, now_s).has_value();
    }

    /// Of the first flier, over a quarter of a second, after three to settle.
    double distance_flown_mm(std::uint32_t participant, const flight::Preset& sliders) {
        study::Flight flight;
        for (int i = 0; i < 13; ++i)
            flight = swarms.fly(participant, mood, sliders, i / 4.0).value_or(study::Flight{});
        const auto along = [&](std::size_t axis) {
            return flight.frames.back().at(axis) - flight.frames.at(0).at(axis);
        };
        return std::hypot(along(0), along(1), along(2));
    }

    study::Study moods = study_of_moods();
    study::Condition mood = moods.conditions.front();
    flight::Preset preset = moods.presets.front();
    study::Swarms swarms;
};

TEST_F(LiveSwarms, EachObeysItsOwnSliders) {
    flight::Preset faster = preset;
    faster[velocity] *= 4;
    const double usual_mm = distance_flown_mm(1, preset);
    EXPECT_GT(distance_flown_mm(2, faster), 1.5 * usual_mm);
    EXPECT_EQ(distance_flown_mm(3, preset), usual_mm);
}

TEST_F(LiveSwarms, AreBoundedInNumberAndPace) {
    for (std::uint32_t participant = 1; participant <= study::Swarms::most_at_once; ++participant)
        ASSERT_TRUE(flies(participant, 0));
    EXPECT_FALSE(flies(1000, 1));
    int flights = 0;
    while (flies(1, 1)) ++flights;
    EXPECT_EQ(flights, 12);
    EXPECT_TRUE(flies(1000, study::Swarms::patience_s + 0.5));
}

}  // namespace
}  // namespace skittish::test
