#include "world/bands/balance.hpp"

#include <utility>

#include "world/brains.hpp"

namespace skittish {
namespace {

/// Each edge runs between two rows of the grass, so that a cell has one owner.
std::vector<float> balanced_edges(const Herd& herd, const Box& field, const Bands& bands) {
    struct Row {
        std::uint32_t number;
        std::uint32_t animals;
    };
    std::vector<std::uint64_t> counts(static_cast<std::size_t>(field.size().y / Grass::cell_m) + 1);
    for (const float y : values_of<col::position>(herd).y)
        ++counts[static_cast<std::size_t>((std::clamp(y, field.low.y, field.high.y) - field.low.y) /
                                          Grass::cell_m)];
    std::vector<Row> rows;
    for (std::uint32_t row = 0; row < counts.size(); ++row) {
        if (counts[row] > 0)
            rows.push_back({row, static_cast<std::uint32_t>(std::exchange(counts[row], 0))});
    }
    std::uint64_t all = 0;
    for (const auto [number, animals] : bands.pool_items(std::move(rows))) {
        counts[number] += animals;
        all += animals;
    }
    std::vector<float> edges;
    std::uint64_t south = 0;
    for (std::size_t row = 0; edges.size() + 1 < bands.count();) {
        const std::uint64_t wanted = all * (edges.size() + 1) / bands.count();
        while (row + 1 < counts.size() && south + counts[row] / 2 < wanted) south += counts[row++];
        edges.push_back(
            Grass::edge_of_row_near(field, field.low.y + static_cast<float>(row) * Grass::cell_m));
    }
    return edges;
}

/// Hands over at most `most` of the animals that belong elsewhere. Returns whether any are left.
bool hand_over_some(const Bands& bands, std::size_t most, Herd& herd, Journeys& journeys) {
    std::vector<std::vector<Slot>> slots(bands.count());
    const View<Reads<col::position, col::brain>> animals(herd);
    std::size_t leaving = 0;
    for (const Slot slot : herd.by_id()) {
        const std::size_t band = animals[col::brain][slot] == outside_brain
                                     ? 0
                                     : bands.at(animals[col::position].y[slot]);
        slots[band == bands.own() || ++leaving > most ? bands.own() : band].push_back(slot);
    }
    std::vector<Bytes> messages(bands.count());
    for (std::size_t band = 0; band < bands.count(); ++band) {
        if (band == bands.own() || slots[band].empty()) continue;
        Chunk chunk = herd.pack(slots[band], Keep::tick);
        journeys.save(chunk.get<AnimalId>("id"), chunk);
        ByteWriter out(messages[band]);
        put_chunk(out, chunk);
    }
    if (leaving > 0) {
        std::ranges::sort(slots[bands.own()]);
        herd.rearrange(slots[bands.own()]);
        journeys.keep_only_those_of(herd);
    }
    for (const Bytes& message : bands.trade(std::move(messages))) {
        if (message.empty()) continue;
        ByteReader in(message);
        const Chunk chunk = get_chunk(in);
        herd.unpack(chunk, Herd::Strangers::add);
        journeys.restore(chunk);
    }
    return leaving > most;
}

}  // namespace

void balance_bands(Bands& bands, State& state) {
    if (!bands.divided()) return;
    bands.move_edges(balanced_edges(state.herd, state.land->field, bands));
    state.grass.follow_edges(bands);
    // Animals on their way take three times their memory, so they go a share at a time.
    const std::size_t at_a_time = 16'384 + state.herd.size() / 16;
    while (bands.any(hand_over_some(bands, at_a_time, state.herd, state.journeys))) {
    }
}

}  // namespace skittish
