#include "tests/support/worlds.hpp"

#include <fmt/core.h>

#include "body/senses/senses.hpp"
#include "figure/with_figures.hpp"

namespace skittish::test {
namespace {

std::vector<Override> overrides_of(const std::vector<std::string>& sets) {
    std::vector<Override> overrides;
    overrides.reserve(sets.size());
    for (const std::string& set : sets)
        overrides.push_back({set.substr(0, set.find('=')), set.substr(set.find('=') + 1)});
    return overrides;
}

}  // namespace

std::shared_ptr<const Model> scenario_of(const std::string& body,
                                         const std::vector<std::string>& sets) {
    Warnings warnings;
    return figure::with_figures(parse_scenario("test.xml", "<scenario>" + body + "</scenario>",
                                               overrides_of(sets), warnings));
}

std::shared_ptr<const Model> shipped(const std::string& name,
                                     const std::vector<std::string>& sets) {
    Warnings warnings;
    return figure::with_figures(load_scenario(name, overrides_of(sets), warnings));
}

std::shared_ptr<const Model> abridged(const std::string& name) {
    if (name == "day") return shipped(name, {"weather.hour=4.4", "scenario.duration=2400"});
    if (name == "goats") return shipped(name, {"scenario.duration=300"});
    if (name == "generations")
        return shipped(name, {"flock.count=150", "wolves.count=12", "scenario.duration=300"});
    return shipped(name);
}

std::vector<Chunk> chunks_of(const World& world) {
    std::vector<Chunk> chunks;
    world.save([&](Chunk chunk) { chunks.push_back(std::move(chunk)); });
    return chunks;
}

void restore_from(World& copy, const World& original, std::span<const Input> earlier) {
    copy.restore(original.tick(), source_of(chunks_of(original)), earlier);
}

void run_for(World& world, double seconds, const std::function<void()>& after_tick) {
    for (auto left = std::lround(seconds * world.model().tick_rate_hz); left > 0; --left) {
        world.step();
        if (after_tick) after_tick();
    }
}

std::vector<float> smelt_by_each(const World& world, std::span<const Cloud> clouds, Odour odour) {
    Herd herd = world.herd();
    herd.use(col::scents, index(odour), "tested");
    herd.use(col::relays_smelt, index(odour), "tested");
    Neighbours neighbours;
    index_neighbours(world.context(), herd, world.census(), neighbours);
    sniff(world.context(), herd, neighbours, clouds);
    std::vector<float> levels;
    for (const Slot slot : herd.by_id())
        levels.push_back(value_of(herd, col::scents, slot, index(odour)));
    return levels;
}

float most_fear(const World& world) {
    return std::ranges::max(column_of(world, col::emotions, fear_row));
}

float peak_fear(World& world, AnimalId id, double seconds) {
    float peak = 0;
    run_for(world, seconds, [&] { peak = std::max(peak, fear_of(world, id)); });
    return peak;
}

double nearest_neighbour_m(const World& world, AnimalId count) {
    double sum_m = 0;
    for (AnimalId a = 0; a < count; ++a) {
        float nearest_m = 1e9;
        for (AnimalId b = 0; b < count; ++b) {
            if (a != b)
                nearest_m = std::min(nearest_m, length(place_of(world, a) - place_of(world, b)));
        }
        sum_m += nearest_m;
    }
    return sum_m / count;
}

std::string wolf_at(float x, float y, double leaves_s) {
    return fmt::format(R"(<animal species="wolf"><waypoint t="0" x="{0}" y="{1}"/>
        <waypoint t="{2}"/><waypoint t="{2}" x="-9000" y="-9000"/></animal>)",
                       x, y, leaves_s);
}

}  // namespace skittish::test
