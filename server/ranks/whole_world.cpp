#include "server/ranks/whole_world.hpp"

#include <bit>

#include "server/snapshot.hpp"

namespace skittish::whole {
namespace {

Bytes bytes_of_chunk(const Chunk& chunk) {
    Bytes bytes;
    ByteWriter out(bytes);
    put_chunk(out, chunk);
    return bytes;
}

Chunk chunk_in(ByteView bytes) {
    ByteReader in(bytes);
    return get_chunk(in);
}

/// For rank 0, the lists of all the ranks, end to end.
std::vector<Bytes> gather_lists(const World& world, const std::vector<Bytes>& own) {
    Bytes bundle;
    for (const Bytes& one : own) ByteWriter(bundle).put_text(text_of(one));
    std::vector<Bytes> all;
    for (const Bytes& received : world.bands().gather(std::move(bundle))) {
        for (ByteReader in(received); !in.rest().empty();) {
            const ByteView one = bytes_of(in.get_text());
            all.emplace_back(one.begin(), one.end());
        }
    }
    return all;
}

std::uint64_t count_in(const World& world, const Box& region) {
    const auto position = values_of<col::position>(world.herd());
    std::uint64_t count = 0;
    for (Slot slot = 0; slot < world.herd().owned(); ++slot)
        count += region.contains(position[slot]) ? 1U : 0U;
    return world.bands().sum(count);
}

}  // namespace

void apply(World& world, const Input& input) {
    world.apply(input);
    announce(world, order::Apply{input});
    // Rank 0 is the one that speaks to outside brains, so their animals move there at once.
    if (input.kind == Input::outside && world.bands().divided()) world.tidy();
}

void restore(World& world, const order::Restore& order, const ChunkSource& source) {
    announce(world, order);
    if (world.tick() > 0 || !world.state().history.empty()) world.reset();
    const Bands& bands = world.bands();
    const ChunkSource shared = [&]() -> std::optional<Chunk> {
        // Waiting for every rank keeps chunks from piling up at the slowest.
        std::ignore = bands.sum(0);
        const std::optional<Chunk> read = bands.own() == 0 ? source() : std::nullopt;
        const Bytes bytes = bands.broadcast(read ? bytes_of_chunk(*read) : Bytes());
        return bytes.empty() ? std::nullopt : std::optional(chunk_in(bytes));
    };
    world.restore(order.tick, bands.divided() ? shared : source, order.earlier);
}

std::string hash(const World& world) {
    announce(world, order::Hash{});
    return world.hash();
}

// Rank 0 asks for each chunk in turn, so that no more than one is ever on its way.
void save(const World& world, const ChunkSink& sink) {
    announce(world, order::Save{});
    const Bands& bands = world.bands();
    if (bands.own() > 0) {
        const auto answer = [&](Bytes bytes) {
            std::ignore = bands.receive(0);
            bands.send(0, std::move(bytes));
        };
        world.save([&](const Chunk& chunk) { answer(bytes_of_chunk(chunk)); });
        answer({});
        return;
    }
    world.save(sink);
    for (std::size_t band = 1; band < bands.count();) {
        bands.send(band, {});
        if (const Bytes bytes = bands.receive(band); bytes.empty()) {
            ++band;
        } else {
            sink(chunk_in(bytes));
        }
    }
}

std::vector<Bytes> recorded_frame(const World& world, bool key, FrameEncoder& encoder) {
    announce(world, order::RecordFrame{key});
    const std::vector<Slot> slots = present_by_id(world);
    const auto present = static_cast<std::uint32_t>(world.bands().sum(slots.size()));
    return gather_lists(world, encoder.encode_next(frame_of(world, slots), key, present));
}

std::vector<Bytes> snapshot(const World& world, const Interest& interest, std::uint32_t most) {
    announce(world, order::Snapshot{interest, most});
    std::vector<Slot> slots = present_by_id(world);
    if (world.bands().sum(slots.size()) > most) {
        // A power of two keeps the same animals in the picture as the region changes a little.
        const std::uint64_t stride =
            std::bit_ceil((count_in(world, interest.region) + most - 1) / most);
        const View<Reads<col::position>> herd(world.herd());
        std::erase_if(slots, [&](Slot slot) {
            return herd.id(slot) != interest.animal &&
                   ((herd.id(slot) & (stride - 1)) != 0 ||
                    !interest.region.contains(herd[col::position][slot]));
        });
    }
    const auto present = static_cast<std::uint32_t>(world.bands().sum(slots.size()));
    return gather_lists(world, FrameEncoder().encode_next(frame_of(world, slots), true, present));
}

Frame frame(const World& world) {
    if (!world.bands().divided()) return frame_of(world);
    return frame_in(snapshot(world, {}, no_animal));
}

Bytes detail(const World& world, const Interest& interest) {
    announce(world, order::Detail{interest});
    const Box everywhere = Box{}.grown(static_cast<float>(col::position.bounds.high));
    Box region{everywhere.nearest(interest.region.low), everywhere.nearest(interest.region.high)};
    Vec2 centre = (region.low + region.high) * 0.5F;
    std::vector<Vec2> found;
    if (world.herd().slot_of(interest.animal) < world.herd().owned())
        found.push_back(world.at(col::position, interest.animal));
    for (const Vec2 place : world.bands().pool_items(std::move(found))) {
        if (!region.contains(place))
            region = {region.low + (place - centre), region.high + (place - centre)};
        centre = place;
    }
    const float reach_m = std::min(world.sensing_reach_m(), everywhere.size().x);
    while (length(region.size()) > 1 && count_in(world, region.grown(reach_m)) > most_in_detail)
        region = {(region.low + centre) * 0.5F, (region.high + centre) * 0.5F};

    Bytes own;
    ByteWriter out(own);
    world.save_region([&](const Chunk& chunk) { put_chunk(out, chunk); }, region.grown(reach_m));
    Bytes all;
    for (const Bytes& part : world.bands().gather(std::move(own))) ByteWriter(all).put_bytes(part);
    return all;
}

}  // namespace skittish::whole
