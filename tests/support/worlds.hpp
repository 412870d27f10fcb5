#pragma once

#include <functional>
#include <string>
#include <vector>

#include "world/world.hpp"

namespace skittish::test {

/// `body` is what stands inside <scenario>. Each of `sets` is "PATH=VALUE".
std::shared_ptr<const Model> scenario_of(const std::string& body,
                                         const std::vector<std::string>& sets = {});
std::shared_ptr<const Model> shipped(const std::string& name,
                                     const std::vector<std::string>& sets = {});
/// A shipped scenario to run to its end many times. Of the longest, this is only a part.
std::shared_ptr<const Model> abridged(const std::string& name);

/// A checkpoint of the world.
std::vector<Chunk> chunks_of(const World& world);
/// Brings `copy` to where `original` is, through a checkpoint.
void restore_from(World& copy, const World& original, std::span<const Input> earlier = {});

/// Steps for this long, and calls `after_tick` after every tick.
void run_for(World& world, double seconds, const std::function<void()>& after_tick = {});

/// Each animal's value in a column, by id.
template <class Declared>
auto column_of(const World& world, const Declared& column, std::size_t row = 0) {
    std::vector<decltype(world.at(column, 0))> values;
    values.reserve(world.id_count());
    for (AnimalId id = 0; id < world.id_count(); ++id) values.push_back(world.at(column, id, row));
    return values;
}

/// What each animal would smell of `odour` if these clouds were all the air held, by id.
std::vector<float> smelt_by_each(const World& world, std::span<const Cloud> clouds,
                                 Odour odour = Odour::fear);

inline float fear_of(const World& world, AnimalId id) {
    return world.at(col::emotions, id, fear_row);
}
inline Vec2 place_of(const World& world, AnimalId id) { return world.at(col::position, id); }
/// The highest fear of any animal now.
float most_fear(const World& world);
/// The highest fear that one animal reaches over the next `seconds`.
float peak_fear(World& world, AnimalId id, double seconds);
/// The mean distance from each of the first `count` animals to the nearest of the others.
double nearest_neighbour_m(const World& world, AnimalId count);

/// A scripted wolf that stands at a place until `leaves_s`, and is then far away.
std::string wolf_at(float x, float y, double leaves_s = 1e6);

}  // namespace skittish::test
