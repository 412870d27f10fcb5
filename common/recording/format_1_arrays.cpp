// The arrays of a format 1 checkpoint, as the chunks that today's engine takes.
#include <fmt/core.h>

#include <cstring>

#include "common/recording/format_1.hpp"
#include "common/stimuli.hpp"

namespace skittish {
namespace {

constexpr auto new_names = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"sense.boldness", "body.boldness"},
    {"sense.running", "body.running"},
    {"sense.fullness", "body.fullness"},
    {"sense.strength", "body.strength"},
    {"sense.illness", "body.illness"},
    {"sense.chewing", "body.chewing"},
    {"sense.food-at-mouth", "ground.food_at_mouth"},
    {"sense.water-at-mouth", "ground.water_at_mouth"},
    {"sense.water-known", "ground.water_known"},
    {"sense.water-scent", "ground.water_scent"},
    {"sense.food-scent", "ground.food_scent"},
    {"sense.no-route", "goal.no_route"},
});

void rename_array(Chunk& chunk, std::string_view from, std::string_view to) {
    auto array = chunk.arrays.extract(std::string(from));
    if (array) chunk.arrays[std::string(to)] = std::move(array.mapped());
}

/// Moves the arrays whose names start with `prefix` to another chunk.
void move_arrays(Chunk& from, std::string_view prefix, Chunk& to) {
    for (auto next = from.arrays.begin(); next != from.arrays.end();) {
        const auto array = next++;
        if (array->first.starts_with(prefix)) to.arrays.insert(from.arrays.extract(array));
    }
}

/// The given items of an array that has `count`.
Chunk::Array items_of(const Chunk::Array& array, std::size_t count,
                      std::span<const std::uint32_t> items) {
    const auto size = static_cast<std::size_t>(array.type.back() - '0');
    if (array.bytes.size() != count * size) throw Malformed("an array has the wrong length");
    Chunk::Array some{array.type, Bytes(items.size() * size)};
    for (std::size_t i = 0; i < items.size(); ++i)
        std::memcpy(&some.bytes[i * size], &array.bytes[items[i] * size], size);
    return some;
}

/// Format 1 had every stage of puffs end to end, each in the order that noses took them in reverse.
void add_puffs(Chunk& all, std::vector<Chunk>& chunks) {
    const std::vector<std::uint32_t> sizes = all.get<std::uint32_t>("air.stages");
    const std::size_t count = all.get<double>("air.x").size();
    all.arrays.erase("air.stages");
    Chunk air;
    move_arrays(all, "air.", air);
    std::uint32_t next = 0;
    for (std::size_t stage = 0; stage < sizes.size(); ++stage) {
        if (sizes[stage] > count - next) throw Malformed("the air is cut short");
        std::vector<std::uint32_t> items(sizes[stage]);
        for (std::uint32_t& item : items) item = next++;
        Chunk& chunk = chunks.emplace_back();
        for (const auto& [name, array] : air.arrays)
            chunk.arrays[name] = items_of(array, count, items);
        chunk.put("air.stage", std::vector{static_cast<std::uint8_t>(stage)});
        chunk.put("air.key", std::vector<std::uint64_t>(items.begin(), items.end()));
    }
}

/// Format 1 had each grazed tile's 64 cells, in the order that the tiles were first grazed.
Chunk grass_cells(Chunk& all) {
    constexpr std::uint32_t tile_cells = 64;
    const std::vector<std::uint32_t> tiles = all.get<std::uint32_t>("grass.slots");
    const std::vector<double> stored = all.get<double>("grass.full_at");
    all.arrays.erase("grass.slots");
    all.arrays.erase("grass.full_at");
    std::vector<std::uint32_t> cells;
    std::vector<double> full_at;
    for (std::uint32_t tile = 0; tile < tiles.size(); ++tile) {
        if (tiles[tile] >= stored.size() / tile_cells) throw Malformed("the grass is cut short");
        for (std::uint32_t cell = 0; cell < tile_cells && tiles[tile] != 0; ++cell) {
            cells.push_back(tile * tile_cells + cell);
            full_at.push_back(stored[std::size_t{tiles[tile]} * tile_cells + cell]);
        }
    }
    Chunk chunk;
    chunk.put("grass.cell", cells);
    chunk.put("grass.full_at", full_at);
    return chunk;
}

/// Format 1 kept five numbers for each flier in "swarm.FIRST-ID.fliers".
void add_fliers(Chunk& global, std::size_t count, Chunk& animals) {
    constexpr auto names = std::to_array<const char*>(
        {"flier.course_x", "flier.course_y", "flier.climb", "flier.hop", "flier.stamina"});
    std::vector columns(names.size(), std::vector<float>(count));
    for (const auto& [name, array] : global.arrays) {
        if (!name.starts_with("swarm.") || !name.ends_with(".fliers")) continue;
        const std::size_t first =
            std::strtoul(name.substr(name.find('.') + 1).c_str(), nullptr, 10);
        const std::vector<double> numbers = global.get<double>(name);
        if (first > count || numbers.size() > (count - first) * names.size())
            throw Malformed("a swarm has too many fliers");
        for (std::size_t i = 0; i < numbers.size(); ++i)
            columns[i % names.size()][first + i / names.size()] =
                static_cast<float>(std::clamp(numbers[i], -1e9, 1e9));
    }
    for (std::size_t i = 0; i < names.size(); ++i) animals.put(names.at(i), columns[i]);
}

/// Format 1 left out some arrays while they were all 0.
void add_zeros(Chunk& animals, std::size_t count) {
    for (const char* const name : {"sense.strength", "body.deed_left"}) {
        if (!animals.arrays.contains(name)) animals.put(name, std::vector<float>(count));
    }
    if (!animals.arrays.contains("body.deed"))
        animals.put("body.deed", std::vector<std::uint8_t>(count));
}

void rename_columns(Chunk& animals) {
    for (const auto& [from, to] : new_names) rename_array(animals, from, to);
    for (const std::string_view odour : {"fear", "anger", "joy"}) {
        rename_array(animals, fmt::format("gland.{}.quiet", odour),
                     fmt::format("gland.quiet.{}", odour));
        rename_array(animals, fmt::format("gland.{}.wait", odour),
                     fmt::format("gland.wait.{}", odour));
        rename_array(animals, fmt::format("gland.{}.relays", odour),
                     fmt::format("nose.relays.{}", odour));
        rename_array(animals, fmt::format("sense.{}-scent", odour),
                     fmt::format("nose.level.{}", odour));
    }
    for (std::size_t number = 1; number <= stimulus_count; ++number) {
        for (const auto& [from, to] : {std::pair("look", "look"),
                                       {"deed", "deed"},
                                       {"near", "near"},
                                       {"on-route", "on_route"}})
            rename_array(animals, fmt::format("sense.seen{}-{}", number, from),
                         fmt::format("noticed.{}.{}", to, number));
        const std::string who = fmt::format("sense.seen{}-who", number);
        if (!animals.arrays.contains(who)) continue;
        const std::vector<float> labels = animals.get<float>(who);
        std::vector<AnimalId> ids(labels.size());
        std::ranges::transform(labels, ids.begin(), id_of);
        animals.put(fmt::format("noticed.who.{}", number), ids);
    }
}

}  // namespace

std::vector<Chunk> chunks_of_format_1(Chunk all_arrays) {
    const std::vector<Posture> postures = all_arrays.get<Posture>("body.posture");
    std::vector<Chunk> chunks(2);
    chunks[0].put("next_id", std::vector{static_cast<AnimalId>(postures.size())});
    for (const std::string_view prefix : {"air.drift", "grass.grown", "swarm.", "formation."})
        move_arrays(all_arrays, prefix, chunks[0]);
    move_arrays(all_arrays, "journey.", chunks[1]);
    add_puffs(all_arrays, chunks);
    chunks.push_back(grass_cells(all_arrays));

    // What is left has a value for every id, even those of animals that are gone.
    add_fliers(chunks[0], postures.size(), all_arrays);
    add_zeros(all_arrays, postures.size());
    rename_columns(all_arrays);
    std::vector<AnimalId> present;
    for (AnimalId id = 0; id < postures.size(); ++id) {
        if (postures[id] != Posture::absent) present.push_back(id);
    }
    for (const auto& [name, array] : all_arrays.arrays)
        chunks[1].arrays[name] = items_of(array, postures.size(), present);
    chunks[1].put("id", present);
    return chunks;
}

}  // namespace skittish
