#include "world/bands/sharing.hpp"

#include <limits>

namespace skittish {
namespace {

/// Sends a chunk to each band, and returns those that the others sent to this one.
std::vector<Chunk> trade_chunks(const Bands& bands, const auto& chunk_for) {
    std::vector<Bytes> messages(bands.count());
    for (std::size_t band = 0; band < bands.count(); ++band) {
        ByteWriter out(messages[band]);
        if (band != bands.own()) put_chunk(out, chunk_for(band));
    }
    std::vector<Chunk> received;
    for (const Bytes& message : bands.trade(std::move(messages))) {
        ByteReader in(message);
        if (!message.empty()) received.push_back(get_chunk(in));
    }
    return received;
}

/// Each band's animals among those that `herd` owns, in the order of their ids.
std::vector<std::vector<Slot>> slots_near_bands(const Herd& herd, const Bands& bands,
                                                float reach_m) {
    std::vector<std::vector<Slot>> slots(bands.count());
    const auto y = values_of<col::position>(herd).y;
    for (const Slot slot : herd.by_id()) {
        const Span near = bands.near(y[slot], reach_m);
        for (std::size_t band = near.begin; band < near.end; ++band) slots[band].push_back(slot);
    }
    return slots;
}

void keep_only(std::vector<Slot> slots, Herd& herd, Journeys& journeys) {
    if (slots.size() == herd.size()) return;
    std::ranges::sort(slots);
    herd.rearrange(slots);
    std::erase_if(journeys.all,
                  [&](const auto& entry) { return herd.slot_of(entry.first.first) == no_slot; });
}

/// The farthest that a walker can go in a tick.
float longest_step_m(const Context& context, const Species& species) {
    float scale = 1;
    for (const Factor::Scale& scaling : species.motion.top_m_per_s.scales)
        scale += std::max(scaling.by, 0.0F);
    return species.motion.top_m_per_s.weight * scale * static_cast<float>(col::pace.bounds.high) *
           context.dt_s();
}

}  // namespace

std::vector<float> balanced_edges(const Herd& herd, const Box& field, std::size_t count) {
    const auto y = values_of<col::position>(herd).y;
    std::vector<float> sorted(y.begin(), y.end());
    std::ranges::sort(sorted);
    std::vector<float> edges;
    for (std::size_t band = 1; band < count; ++band) {
        const float wanted = sorted.empty() ? 0 : sorted[band * sorted.size() / count];
        edges.push_back(Grass::edge_of_row_near(field, wanted));
    }
    return edges;
}

void keep_own_band(State& state, const Bands& bands) {
    keep_only(slots_near_bands(state.herd, bands, 0)[bands.own()], state.herd, state.journeys);
    const auto is_own = [&](float y) { return bands.at(y) == bands.own(); };
    state.grass.keep_rows(is_own);
    // The first band hands the puffs out at the next sniff.
    if (bands.own() > 0) state.air.drop_puffs();
}

// A cell of the flock's strips or of the crowd's is seen as a whole, so each reach takes in one
// more.
float sensing_reach_m(const Context& context) {
    float reach_m = 0;
    for (const std::uint8_t kind : context.reach.species()) {
        const Species& species = context.conditions.species[kind];
        const float touching_m =
            std::max(context.reach.crowd_m(),
                     2 * (context.reach.widest_m + longest_step_m(context, species)));
        reach_m = std::max(
            {reach_m, touching_m + Neighbours::crowd_strip_m, species.flight_zone.radius_m});
        if (context.glancing(species) || species.diet == Diet::meat)
            reach_m = std::max(reach_m, std::max(species.sight_m, species.flocking.radius_m) +
                                            species.flocking.radius_m);
    }
    return reach_m + 1;
}

void copy_neighbours(const Context& context, const Bands& bands, const Schedule& schedule,
                     Herd& herd, Census& census) {
    if (!bands.divided()) return;
    const float reach_m = std::max(sensing_reach_m(context), schedule.extra_reach_m(context));
    const std::vector<std::vector<Slot>> slots = slots_near_bands(herd, bands, reach_m);
    for (const Chunk& chunk :
         trade_chunks(bands, [&](std::size_t band) { return herd.pack(slots[band], Keep::seen); }))
        herd.unpack_copies(chunk);
    census.update(herd, context.conditions.species.size());
}

void hand_over_migrants(const Context& context, const Bands& bands, Herd& herd, Journeys& journeys,
                        Census& census) {
    if (!bands.divided()) return;
    herd.truncate(herd.owned());
    const std::vector<std::vector<Slot>> slots = slots_near_bands(herd, bands, 0);
    const std::vector<Chunk> arrivals = trade_chunks(bands, [&](std::size_t band) {
        Chunk chunk = herd.pack(slots[band], Keep::tick);
        journeys.save(chunk.get<AnimalId>("id"), chunk);
        return chunk;
    });
    keep_only(slots[bands.own()], herd, journeys);
    for (const Chunk& chunk : arrivals) {
        herd.unpack(chunk);
        journeys.restore(chunk);
    }
    census.update(herd, context.conditions.species.size());
}

}  // namespace skittish
