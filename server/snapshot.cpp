#include "server/snapshot.hpp"

#include <ranges>

#include "common/recording/rounding.hpp"
#include "common/text.hpp"
#include "server/ranks/whole_world.hpp"
#include "world/inputs/records.hpp"
#include "world/modules/generations/life_cycle.hpp"

namespace skittish {
namespace {

/// A column's values in these slots.
template <class To, class From>
std::vector<To> in_slots(std::span<const From> column, std::span<const Slot> slots) {
    std::vector<To> values(slots.size());
    std::ranges::transform(slots, values.begin(),
                           [&](Slot slot) { return static_cast<To>(column[slot]); });
    return values;
}

void add_life_columns(const World& world, std::span<const Slot> slots, Frame& frame) {
    using enum Frame::Column;
    const View<Reads<col::species, col::radius_m, col::sex, col::family, col::generation,
                     col::traits, col::breeding_values>>
        herd(world.herd());
    const std::vector<Species>& species = world.settings().conditions().species;
    frame.columns.resize(index(first_gene) + herd[col::breeding_values].size());
    frame[kind] = in_slots<std::int32_t>(herd[col::species], slots);
    frame[sex] = in_slots<std::int32_t>(herd[col::sex], slots);
    frame[family] = in_slots<std::int32_t>(herd[col::family], slots);
    frame[generation] = in_slots<std::int32_t>(herd[col::generation], slots);
    std::vector<float> sizes(slots.size());
    std::ranges::transform(slots, sizes.begin(), [&](Slot slot) {
        return herd[col::radius_m][slot] / species[herd[col::species][slot]].radius_m.usual;
    });
    frame[size] = thousandths(sizes);
    for (std::size_t gene = 0; gene < herd[col::breeding_values].size(); ++gene) {
        for (const Slot slot : slots)
            frame.columns[index(first_gene) + gene].push_back(
                std::bit_cast<std::int32_t>(herd[col::traits][gene][slot]));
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

std::vector<Slot> present_by_id(const World& world) {
    std::vector<Slot> slots = world.herd().by_id();
    std::erase_if(slots, [postures = values_of<col::posture>(world.herd())](Slot slot) {
        return postures[slot] == Posture::absent;
    });
    return slots;
}

Frame frame_of(const World& world, std::span<const Slot> slots) {
    using enum Frame::Column;
    const View<Reads<col::position, col::z, col::velocity, col::vz, col::action, col::posture,
                     col::emotions, col::heading>>
        herd(world.herd());
    Frame frame{world.tick(), world.id_count(), in_slots<AnimalId>(herd.ids(), slots)};
    const auto put = [&](Frame::Column column, std::span<const float> values) {
        frame[column] = thousandths(in_slots<float>(values, slots));
    };
    put(x, herd[col::position].x);
    put(y, herd[col::position].y);
    put(z, herd[col::z]);
    put(vx, herd[col::velocity].x);
    put(vy, herd[col::velocity].y);
    put(vz, herd[col::vz]);
    put(fear, herd[col::emotions][fear_row]);
    frame[action] = in_slots<std::int32_t>(herd[col::action], slots);
    frame[posture] = in_slots<std::int32_t>(herd[col::posture], slots);
    frame[heading] = hundredths_of_degrees({in_slots<float>(herd[col::heading].x, slots),
                                            in_slots<float>(herd[col::heading].y, slots)});
    if (world.model().has_births) add_life_columns(world, slots, frame);
    return frame;
}

Frame frame_of(const World& world) { return frame_of(world, present_by_id(world)); }

StoredCheckpoint checkpoint_of(const World& world) {
    std::vector<Chunk> chunks;
    whole::save(world, [&](Chunk chunk) { chunks.push_back(std::move(chunk)); });
    return {world.tick(), whole::hash(world), source_of(std::move(chunks))};
}

RecordingHead recording_head(const World& world, double record_rate_hz) {
    const Model& scenario = world.model();
    RecordingHead head{model_version, scenario.tick_rate_hz, record_rate_hz, world.recipe(), {}};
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
