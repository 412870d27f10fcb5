#pragma once

#include <functional>
#include <string>
#include <vector>

#include "world/world.hpp"

namespace skittish::test {

/// `body` is what stands inside <scenario>. Each of `sets` is "PATH=VALUE".
std::shared_ptr<const Scenario> scenario_of(const std::string& body,
                                            const std::vector<std::string>& sets = {});
std::shared_ptr<const Scenario> shipped(const std::string& name,
                                        const std::vector<std::string>& sets = {});

/// A checkpoint of the world.
std::vector<Chunk> chunks_of(const World& world);
/// Brings `world` to where `original` is, through a checkpoint.
void restore_from(World& world, const World& original, std::span<const Input> earlier = {});

/// Steps for this long, and calls `after_tick` after every tick.
void run_for(World& world, double seconds, const std::function<void()>& after_tick = {});

inline float fear_of(const World& world, AnimalId id) {
    return world.herd().emotions[fear_column][id];
}
inline Vec2 place_of(const World& world, AnimalId id) { return world.herd().bodies.position[id]; }
/// The highest fear of any animal now.
float most_fear(const World& world);
/// The highest fear that one animal reaches over the next `seconds`.
float peak_fear(World& world, AnimalId id, double seconds);
/// The mean distance from each of the first `count` animals to the nearest of the others.
double nearest_neighbour_m(const World& world, AnimalId count);

/// A scripted wolf that stands at a place until `leaves_s`, and is then far away.
std::string wolf_at(float x, float y, double leaves_s = 1e6);

}  // namespace skittish::test
