#pragma once

#include "server/snapshot.hpp"
#include "tests/support/worlds.hpp"
#include "viewer/world_view.hpp"

namespace skittish::test {

/// A world in this process, as the viewer's parts see it.
struct WatchedWorld {
    explicit WatchedWorld(const std::string& body) : scenario(scenario_of(body)) {}

    /// Good until the next call.
    viewer::WorldView view() {
        frame = frame_of(world);
        complete_for_watching(frame, *scenario,
                              [&](AnimalId id) { return world.at(col::species, id); });
        const FramePair moment{&frame, &frame, 0, world.time_s()};
        herd.move(moment);
        return {*scenario, world.settings(), ground, herd, moment, {.live = true}};
    }

    std::shared_ptr<const Model> scenario;
    World world{scenario};
    Frame frame;
    HerdNode herd{scenario};
    viewer::Ground ground{scenario->land};
};

}  // namespace skittish::test
