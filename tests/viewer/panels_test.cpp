#include <gmock/gmock.h>

#include "server/watch/playback.hpp"
#include "tests/support/process.hpp"
#include "tests/viewer/watched_world.hpp"
#include "viewer/overview/herd_history.hpp"
#include "viewer/panels/key_list.hpp"
#include "viewer/panels/tally.hpp"

namespace skittish::test {
namespace {

using viewer::HerdHistory;

TEST(Tally, CountsPlacedAndScriptedAnimalsToo) {
    WatchedWorld watched(R"(<herd count="3" radius="3"/>
        <animal species="wolf"><waypoint x="45" y="45"/></animal>)");
    watched.world.apply(input::Place{"wolf", {-45, 45}});
    EXPECT_THAT(tally_of(watched.view()),
                testing::ElementsAre("sheep: 3 graze", "wolf: 1 scripted, 1 placed"));
}

TEST(KeyList, HasTheKeysForTimeThatWork) {
    const auto keys = [](const Feed::Status& status) {
        std::vector<std::string> names;
        for (const viewer::KeyHelp& help : viewer::keys_for(status)) names.emplace_back(help.keys);
        return names;
    };
    EXPECT_THAT(keys({.live = true, .controllable = true}),
                testing::AllOf(testing::IsSupersetOf({"Space", "full stop", "[  ]", "P"}),
                               testing::Not(testing::Contains("Home"))));
    EXPECT_THAT(keys({}), testing::IsSupersetOf(
                              {"Space", "full stop", "[  ]", "comma", "Left, Right", "Home"}));
}

TEST(HerdHistory, HasTheMeanFearAndTheNumbersOfTheLiving) {
    WatchedWorld watched(R"(<herd count="4" radius="3"/> <herd species="goat" count="1"/>
                            <herd species="wolf" count="2" x="40"/>)");
    const FramePair moment = watched.view().moment;
    watched.frame[Frame::Column::fear] = {900, 300, 0, 1000, 1000, 1000, 1000};
    watched.frame[Frame::Column::action][3] = static_cast<std::int32_t>(Action::dead);
    const HerdHistory::Sample sample = HerdHistory(*watched.scenario, 0).sample_of(moment);
    EXPECT_FLOAT_EQ(sample.fear, 0.4F);
    EXPECT_EQ(sample.herd, 3);
    EXPECT_EQ(sample.predators, 2);
}

TEST(HerdHistory, StaysSmallAndSpansTheWholeOfALongRun) {
    WatchedWorld watched("<animal/>");
    HerdHistory history(*watched.scenario, 0);
    FramePair moment = watched.view().moment;
    for (int tenths = 0; tenths <= 200'000; ++tenths) {
        moment.time_s = tenths / 10.0;
        history.note(moment);
        ASSERT_LE(history.samples().size(), HerdHistory::most_samples);
    }
    // 20,000 s falls in the span of 30,720 s, whose 480 steps are of 64 s.
    ASSERT_EQ(history.samples().size(), 313);
    EXPECT_EQ(history.samples().front().time_s, 0);
    EXPECT_EQ(history.samples().back().time_s, 312 * 64);
}

TEST(HerdHistory, IsTheSameHoweverARecordingWasScrubbed) {
    const Scratch scratch;
    const std::string path = scratch.path("hunt.herd");
    ASSERT_EQ(
        skittish({"run", "hunt", "--brains", "inline", "--duration", "300", "--out", path}).status,
        0);
    const auto fears_after = [&](std::initializer_list<double> visits_s) {
        Playback reader(path);
        HerdHistory history(*reader.model(), 0);
        for (const double time_s : visits_s) history.look_up(reader, time_s, 1e9);
        std::vector<float> fears;
        for (const HerdHistory::Sample& sample : history.samples()) fears.push_back(sample.fear);
        return fears;
    };
    const std::vector<float> early = fears_after({60});
    ASSERT_EQ(early.size(), 121);
    EXPECT_EQ(early.front(), 0);
    EXPECT_GT(std::ranges::max(early), 0.5F);
    EXPECT_EQ(fears_after({300, 10, 60}), early);
    EXPECT_EQ(fears_after({60, 300}), fears_after({300}));
}

}  // namespace
}  // namespace skittish::test
