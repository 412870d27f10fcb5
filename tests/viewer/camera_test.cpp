#include "viewer/camera/camera.hpp"

#include <gtest/gtest.h>

#include "tests/viewer/watched_world.hpp"

namespace skittish::test {
namespace {

constexpr float picture_s = 1.0F / 30;

bool is_well_in_frame(const viewer::Camera& camera, const WatchedWorld& watched, AnimalId id) {
    const auto pixel = camera.shot().pixel_of(watched.herd.position(id));
    return pixel && Box{{160, 90}, {1120, 630}}.contains(*pixel);
}

TEST(Orbit, KeepsUpWithItsHerdAtAnySpeed) {
    for (const double speed : {1, 16}) {
        WatchedWorld watched(R"(<field width="600" depth="100"/>
            <animal><waypoint t="0" x="-200" y="0"/><waypoint t="80" x="200" y="0"/></animal>)");
        viewer::Camera camera({});
        while (watched.world.time_s() < 20) {
            camera.update(watched.view(), {}, picture_s);
            ASSERT_TRUE(is_well_in_frame(camera, watched, 0)) << watched.world.time_s();
            run_for(watched.world, speed * picture_s);
        }
    }
}

TEST(Orbit, KeepsUpWithAChosenAnimalThatLeavesTheHerd) {
    for (const std::optional<double> distance_m : {std::optional<double>(), {10.0}}) {
        WatchedWorld watched(R"(<field width="600" depth="100"/> <herd count="20" radius="6"/>
            <animal><waypoint t="0" x="0" y="0"/><waypoint t="20" x="240" y="0"/></animal>)");
        viewer::Camera camera({.distance_m = distance_m});
        while (watched.world.time_s() < 20) {
            camera.update(watched.view(), {.animal = 20}, picture_s);
            ASSERT_TRUE(is_well_in_frame(camera, watched, 20)) << watched.world.time_s();
            run_for(watched.world, 0.2);
        }
    }
}

TEST(Orbit, GlidesToAFarAnimalThatIsChosen) {
    WatchedWorld watched(R"(<field width="600" depth="100"/> <herd count="5" radius="3"/>
                            <animal species="wolf" x="200"/>)");
    viewer::Camera camera({});
    camera.update(watched.view(), {}, picture_s);
    camera.update(watched.view(), {.animal = 5}, picture_s);
    EXPECT_LT(camera.shot().subject().x(), 15);
    for (int picture = 0; picture < 200; ++picture)
        camera.update(watched.view(), {.animal = 5}, picture_s);
    EXPECT_TRUE(is_well_in_frame(camera, watched, 5));
}

TEST(Orbit, ShowsTheLargerPartOfASplitHerdAndNotTheGrassBetween) {
    WatchedWorld watched(R"(<field width="600" depth="100"/>
        <herd count="12" x="-35" radius="5"/> <herd count="20" x="35" radius="5"/>)");
    viewer::Camera camera({});
    camera.update(watched.view(), {}, picture_s);
    EXPECT_NEAR(camera.shot().subject().x(), 35, 5);
}

TEST(Orbit, StandsStillOnlyWhileItIsHeld) {
    WatchedWorld watched(R"(<field width="600" depth="100"/>
        <animal><waypoint t="0" x="0" y="0"/><waypoint t="10" x="100" y="0"/></animal>)");
    viewer::Camera camera({});
    camera.update(watched.view(), {}, picture_s);
    camera.hold(true);
    run_for(watched.world, 10);
    camera.update(watched.view(), {}, picture_s);
    EXPECT_NEAR(camera.shot().subject().x(), 0, 0.01);
    camera.hold(false);
    camera.update(watched.view(), {}, 10);
    EXPECT_NEAR(camera.shot().subject().x(), 100, 1);
}

}  // namespace
}  // namespace skittish::test
