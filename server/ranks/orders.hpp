#pragma once

#include "server/fields.hpp"
#include "world/world.hpp"

/// A split world has one band in each of its processes, which are its ranks. Rank 0 runs it as it
/// would run any world, and announces each thing that it does. The other ranks follow it.
namespace skittish {

/// What a viewer is looking at.
struct Interest {
    Box region = Box{}.grown(1e30F);
    AnimalId animal = no_animal;

    friend bool operator==(const Interest& a, const Interest& b) {
        return a.region.low == b.region.low && a.region.high == b.region.high &&
               a.animal == b.animal;
    }
};

namespace order {

/// Start any daemons of your own, and wait for them to join.
struct StartBrains {
    std::string brains;  ///< as for --brains
    bool real_time = false;
    double wait_s = 0;

    static auto fields(auto& m) { return std::tie(m.brains, m.real_time, m.wait_s); }
};
struct Apply {
    Input input;

    static auto fields(auto& m) { return std::tie(m.input); }
};
/// The checkpoint's chunks follow.
struct Restore {
    Tick tick = 0;
    std::vector<Input> earlier;

    static auto fields(auto& m) { return std::tie(m.tick, m.earlier); }
};
/// Simulate a recorded tick again, with what its brains gave.
struct Replay {
    std::vector<Input> of_thinking;

    static auto fields(auto& m) { return std::tie(m.of_thinking); }
};
/// A whole tick, with no brain outside the ranks.
struct Step {};
/// The first half of any other tick. Some questions may come before the order to act.
struct Think {
    double time_left_s = 0;  ///< in real time, for the daemons to answer in
};
struct Act {};
struct Hash {};
struct Save {};
struct RecordFrame {
    bool key = false;
};
struct Snapshot {
    Interest interest;
    std::uint32_t most = 0;
};
struct Detail {
    Interest interest;
};
struct Count {};
struct Report {};
struct End {};

using Any = std::variant<StartBrains, Apply, Restore, Replay, Step, Think, Act, Hash, Save,
                         RecordFrame, Snapshot, Detail, Count, Report, End>;

}  // namespace order

/// On rank 0 of a split world, this has the other ranks do likewise. Elsewhere it does nothing, so
/// a function that begins with it can serve every rank, and a world that is not split.
template <class Order>
void announce(const World& world, const Order& order) {
    if (world.bands().divided() && world.bands().own() == 0)
        std::ignore = world.bands().broadcast(fields::encode_any(order::Any(order)));
}

/// For rank 0, each rank's `part`. For the others, nothing.
template <class Part>
std::vector<Part> gather(const World& world, const Part& part) {
    std::vector<Part> parts;
    for (const Bytes& bytes : world.bands().gather(fields::encode(part)))
        parts.push_back(fields::decode<Part>(bytes));
    return parts;
}

}  // namespace skittish
