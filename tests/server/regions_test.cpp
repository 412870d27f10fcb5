// What a viewer is sent of a world, whether or not it is split.
#include <gtest/gtest.h>

#include "server/net/viewer_sessions.hpp"
#include "server/ranks/whole_world.hpp"
#include "server/snapshot.hpp"
#include "tests/support/worlds.hpp"

namespace skittish::test {
namespace {

World grazing_world() {
    World world(
        scenario_of(R"(<field width="100" depth="3000"/><herd count="3000" width="90" depth="2900"/>
        <herd species="wolf" count="20" width="90" depth="2900"/>)"));
    run_for(world, 2);
    return world;
}

TEST(Regions, ASnapshotOfALargeWorldHasItsRegionThinnedAndTheAnimalOfInterest) {
    const World world = grazing_world();
    const Interest interest{{{-50, 0}, {50, 900}}, 7};
    const Frame all = frame_of(world);
    const Frame some = frame_in(whole::snapshot(world, interest, 300)).with_every_id();
    int shown = 0;
    for (AnimalId id = 0; id < world.id_count(); ++id) {
        // About 940 are in the region, so every fourth is shown.
        const bool wanted =
            id == 7 || (id % 4 == 0 && interest.region.contains(place_of(world, id)));
        ASSERT_EQ(some.is_absent(id), !wanted) << id;
        if (!wanted) continue;
        ASSERT_EQ(some[Frame::Column::y][id], all[Frame::Column::y][id]);
        ++shown;
    }
    EXPECT_NEAR(shown, 235, 50);
}

TEST(Regions, AVastWorldIsNeverSentWhole) {
    const World band = World::region_of(scenario_of(R"(<field width="20000" depth="20000"/>
        <herd count="10000001" width="19000"/>)"),
                                        {});
    ViewerSessions sessions(band, true);
    ViewerSessions::Viewer viewer{};
    EXPECT_TRUE(sessions.offer(viewer, {}, 0));
    EXPECT_FALSE(viewer.snapshot);
    EXPECT_EQ(viewer.notice, "this world is too large to send whole: name a region");
}

TEST(Regions, AnAnimalsDetailSensesAndThinksAsItDoesInTheWholeWorld) {
    World world = grazing_world();
    const Bytes bytes = whole::detail(world, {Box{}.grown(5), 7});
    std::vector<Chunk> chunks;
    for (ByteReader in(bytes); !in.rest().empty();) chunks.push_back(get_chunk(in));
    World region = World::region_of(load_scenario(world.model().recipe), {});
    region.restore(world.tick(), source_of(chunks), {});
    EXPECT_LT(region.herd().size(), 600U);
    for (World* const one : {&world, &region}) {
        one->sense();
        one->think();
    }
    for (const char* const sense :
         {"x", "y", "crowding", "companions", "flight-zone", "fear-scent", "food-scent"})
        EXPECT_EQ(region.sense_of(7, sense), world.sense_of(7, sense)) << sense;
    for (std::size_t row = 0; row < 13; ++row)
        EXPECT_EQ(region.at(col::brain_state, 7, row), world.at(col::brain_state, 7, row));
}

}  // namespace
}  // namespace skittish::test
