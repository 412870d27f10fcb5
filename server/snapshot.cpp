#include "server/snapshot.hpp"

#include "common/recording/rounding.hpp"

namespace skittish {
namespace {

template <class Enum>
std::vector<std::int32_t> numbers(const std::vector<Enum>& column) {
    std::vector<std::int32_t> values(column.size());
    std::ranges::transform(column, values.begin(),
                           [](Enum value) { return static_cast<std::int32_t>(value); });
    return values;
}

}  // namespace

Frame frame_of(const World& world) {
    using enum Frame::Column;
    const Herd& herd = world.herd();
    const Bodies& bodies = herd.bodies;
    Frame frame;
    frame.tick = world.tick();
    frame[x] = thousandths(bodies.position.x);
    frame[y] = thousandths(bodies.position.y);
    frame[z] = thousandths(bodies.z);
    frame[vx] = thousandths(bodies.velocity.x);
    frame[vy] = thousandths(bodies.velocity.y);
    frame[vz] = thousandths(bodies.vz);
    frame[action] = numbers(herd.action);
    frame[posture] = numbers(bodies.posture);
    frame[fear] = thousandths(herd.emotions[fear_column]);
    frame[heading] = hundredths_of_degrees(bodies.heading);
    frame.clear_absent();
    return frame;
}

StoredCheckpoint checkpoint_of(const World& world) {
    std::vector<Chunk> chunks;
    world.save([&](Chunk chunk) { chunks.push_back(std::move(chunk)); });
    return {world.tick(), world.hash(), source_of(std::move(chunks))};
}

RecordingHead recording_head(const World& world, double record_rate_hz) {
    const Scenario& scenario = world.scenario();
    RecordingHead head{model_version, scenario.tick_rate_hz, record_rate_hz, scenario.recipe, {}};
    for (const Cohort& cohort : world.herd().cohorts) {
        const std::string& kind = scenario.settings.conditions().species[cohort.species].name;
        if (head.animals.empty() || head.animals.back().kind != kind)
            head.animals.push_back({cohort.begin, 0, kind});
        head.animals.back().count += cohort.end - cohort.begin;
    }
    return head;
}

}  // namespace skittish
