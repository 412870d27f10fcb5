#include <gtest/gtest.h>

#include "server/replay.hpp"
#include "server/run/run_recorder.hpp"
#include "server/snapshot.hpp"
#include "tests/support/files.hpp"
#include "tests/support/worlds.hpp"
#include "world/inputs/records.hpp"

namespace skittish::test {
namespace {

std::string hash_after(const std::shared_ptr<const Model>& scenario, double seconds) {
    World world(scenario);
    run_for(world, seconds);
    return world.hash();
}

TEST(Determinism, AnotherSeedGivesAnotherHash) {
    EXPECT_NE(hash_after(shipped("hunt"), 1), hash_after(shipped("hunt", {"scenario.seed=2"}), 1));
}

TEST(Checkpoint, AWorldCarriesOnFromOneExactly) {
    const auto scenario = shipped("hills", {"event.at=10", "pack.x=15", "pack.y=-25"});
    World whole(scenario);
    for (const double seconds : {0.0, 7.1, 9.0, 20.03, 31.0}) {
        run_for(whole, seconds);
        World resumed(load_scenario(scenario->recipe));
        restore_from(resumed, whole);
        run_for(whole, 2);
        run_for(resumed, 2);
        EXPECT_EQ(resumed.hash(), whole.hash()) << whole.time_s();
    }
    EXPECT_GT(whole.death_count(), 0U);
}

TEST(Replay, EveryKindOfInterventionReplaysFromTheStartAndFromACheckpoint) {
    using namespace input;
    const Scratch scratch;
    World world(
        scenario_of("<herd count='10'/><rock x='30' radius='3'/>", {"scenario.tick-rate=10"}));
    const std::multimap<Tick, input::Any> script{{0, Set{"weather.wind-speed", "3"}},
                                                 {20, Place{"wolf", {-30, 0}}},
                                                 {20, Drag{{10}, {-5, 0}}},
                                                 {100, Drag{{3}, {30, 0}}},
                                                 {150, Release{{3}}},
                                                 {300, Set{"sheep.fear.fall", "2"}},
                                                 {590, Drag{{4}, {60, 60}}},
                                                 {600, Place{"person", {0, 9}}},
                                                 {620, Remove{{10}}},
                                                 {640, Release{{4}}}};
    std::map<Tick, Frame> frames;
    {
        RunRecorder run_recorder(world, scratch.path("a.herd"), 10, false);
        while (world.tick() < 700) {
            for (auto [due, last] = script.equal_range(world.tick()); due != last; ++due) {
                world.apply(due->second);
                run_recorder.add(record_of(due->second, world.tick()));
            }
            world.step();
            run_recorder.follow(0);
            frames[world.tick()] = frame_of(world);
        }
        run_recorder.close();
    }
    EXPECT_GT(frames[60][Frame::Column::fear][0], 400);
    EXPECT_EQ(frames[140][Frame::Column::x][3], 30'000);
    EXPECT_TRUE(world.model().land.barriers.has_room(place_of(world, 3), 0.1F));
    EXPECT_FALSE(frames[700].row_of(10));

    Recording recording(scratch.path("a.herd"));
    EXPECT_EQ(Replay(recording, Replay::Start::beginning).at(700).hash(), world.hash());
    EXPECT_EQ(recording.checkpoint_at(700).hash, world.hash());
    EXPECT_THAT(recording.births(),
                testing::ElementsAre(Births{0, {0, 10, "sheep"}}, Births{20, {10, 1, "wolf"}},
                                     Births{600, {11, 1, "person"}}));
    EXPECT_THAT(recording.deaths(), testing::ElementsAre(Deaths{620, "removed", {10}}));
    Replay replay(recording);
    for (const Tick tick : {699, 21, 601, 20, 20}) {
        EXPECT_EQ(frame_of(replay.at(tick)), frames[tick]) << tick;
        EXPECT_EQ(recording.frame_at(tick), frames[tick]) << tick;
        EXPECT_EQ(replay.sensing_at(tick, 1e9)->tick(), tick);
    }
}

// Users' recordings must open for ever, so this file is never made again.
TEST(Replay, ARecordingOfFormatVersion1OpensWhole) {
    const Scratch scratch;
    Recording recording(
        scratch.write("a.herd", read_file(source_folder() / "tests/data/version-1.herd")));
    EXPECT_EQ(load_scenario(recording.head().recipe)->animals, 4U);
    EXPECT_EQ(recording.last_tick(), 120U);
    EXPECT_EQ(recording.frame_at(120)[Frame::Column::x], (std::vector{257, 5134, 12666, -49067}));
    EXPECT_EQ(recording.checkpoint_at(120).hash, "7afef8a72ac6d2bbe46189404fb98769");
}

TEST(Interventions, OneThatIsRefusedChangesNothing) {
    using namespace input;
    World world(scenario_of("<herd count='3'/>"));
    for (const Input& record :
         {record_of(Set{"weather.wind-speed", "nan"}), record_of(Set{"herd.count", "5"}),
          record_of(Set{"sheep.figure", "a.xml"}), record_of(Place{"yeti", {}}),
          record_of(Place{"wolf", {1e9, 0}}), record_of(Drag{{3}, {}}), record_of(Remove{{0}}),
          Input{.kind = "dance"}}) {
        EXPECT_THROW(world.apply(record), InputError) << record.kind << ' ' << record.text;
    }
    run_for(world, 1);
    EXPECT_EQ(world.hash(), hash_after(scenario_of("<herd count='3'/>"), 1));
}

}  // namespace
}  // namespace skittish::test
