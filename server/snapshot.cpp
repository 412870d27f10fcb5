#include "server/snapshot.hpp"

#include <ranges>

#include "common/recording/rounding.hpp"
#include "common/text.hpp"
#include "world/inputs/records.hpp"

namespace skittish {
namespace {

template <class Enum>
std::vector<std::int32_t> numbers(std::span<const Enum> column) {
    std::vector<std::int32_t> values(column.size());
    std::ranges::transform(column, values.begin(),
                           [](Enum value) { return static_cast<std::int32_t>(value); });
    return values;
}

/// Takes a frame from the order of the slots to that of the ids, in which the gone are absent.
void put_in_id_order(Frame& frame, const Herd& herd, AnimalId count) {
    const std::span<const AnimalId> ids = herd.ids();
    if (ids.size() == count && std::ranges::is_sorted(ids)) return;
    for (std::size_t column = 0; column < Frame::column_count; ++column) {
        const bool is_posture = column == index(Frame::Column::posture);
        std::vector<std::int32_t> by_id(
            count, is_posture ? static_cast<std::int32_t>(Posture::absent) : 0);
        for (Slot slot = 0; slot < ids.size(); ++slot)
            by_id[ids[slot]] = frame.columns.at(column)[slot];
        frame.columns.at(column) = std::move(by_id);
    }
}

}  // namespace

std::vector<Input> history_of(const World& world) {
    std::vector<Input> records;
    for (const auto& [tick, input] : world.state().history)
        records.push_back(record_of(input, tick));
    return records;
}

std::vector<std::uint8_t> placed_species(const World& world) {
    const auto names = std::views::transform(world.settings().conditions().species, &Species::name);
    std::vector<std::uint8_t> species;
    for (const input::Stamped& stamped : world.state().history) {
        if (const auto* const place = std::get_if<input::Place>(&stamped.input))
            species.push_back(
                static_cast<std::uint8_t>(index_of(names, place->species).value_or(0)));
    }
    return species;
}

Frame frame_of(const World& world) {
    using enum Frame::Column;
    const View<Reads<col::position, col::z, col::velocity, col::vz, col::action, col::posture,
                     col::emotions, col::heading>>
        herd(world.herd());
    Frame frame;
    frame.tick = world.tick();
    frame[x] = thousandths(herd[col::position].x);
    frame[y] = thousandths(herd[col::position].y);
    frame[z] = thousandths(herd[col::z]);
    frame[vx] = thousandths(herd[col::velocity].x);
    frame[vy] = thousandths(herd[col::velocity].y);
    frame[vz] = thousandths(herd[col::vz]);
    frame[action] = numbers(herd[col::action]);
    frame[posture] = numbers(herd[col::posture]);
    frame[fear] = thousandths(herd[col::emotions][fear_row]);
    frame[heading] = hundredths_of_degrees(herd[col::heading]);
    put_in_id_order(frame, world.herd(), world.id_count());
    frame.clear_absent();
    return frame;
}

StoredCheckpoint checkpoint_of(const World& world) {
    std::vector<Chunk> chunks;
    world.save([&](Chunk chunk) { chunks.push_back(std::move(chunk)); });
    return {world.tick(), world.hash(), source_of(std::move(chunks))};
}

RecordingHead recording_head(const World& world, double record_rate_hz) {
    const Model& scenario = world.model();
    RecordingHead head{model_version, scenario.tick_rate_hz, record_rate_hz, scenario.recipe, {}};
    for (const Group& group : scenario.groups) {
        if (group.count == 0) continue;
        const std::string& kind = scenario.settings.conditions().species[group.species].name;
        if (head.animals.empty() || head.animals.back().kind != kind)
            head.animals.push_back({group.first, 0, kind});
        head.animals.back().count += group.count;
    }
    return head;
}

}  // namespace skittish
