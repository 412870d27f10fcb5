#include "world/finite.hpp"

#include <fmt/core.h>

#include <atomic>
#include <bit>

#include "common/os/parallel.hpp"

namespace skittish {
namespace {

constexpr Tick full_check_every = 64;

struct Checked {
    std::string name;
    const Column* column;
};

/// Adding 1 to an exponent of all ones carries into the sign. With no branch, the loop vectorises.
bool all_finite(std::span<const float> values) {
    std::uint32_t carries = 0;
    for (const float value : values)
        carries |= (std::bit_cast<std::uint32_t>(value) & 0x7F80'0000U) + 0x0080'0000U;
    return carries < 0x8000'0000U;
}

/// The lowest id is named, whichever thread comes to its own first.
void require_finite_in(const Context& context, const Herd& herd, std::span<const Checked> checked) {
    std::atomic<bool> sound = true;
    parallel_ranges(herd.cohorts.size(), herd.size(), [&](std::size_t first, std::size_t end) {
        if (first == end) return;
        const Span ids{herd.cohorts[first].begin, herd.cohorts[end - 1].end};
        for (const Checked& one : checked) {
            if (!all_finite(std::span(*one.column).subspan(ids.begin, ids.size()))) sound = false;
        }
    });
    if (sound) return;
    for (AnimalId id = 0; id < herd.size(); ++id) {
        for (const auto& [name, column] : checked) {
            if (std::isfinite((*column)[id])) continue;
            throw std::runtime_error(fmt::format(
                "the run stopped in tick {}: animal {} ({}) has {} in its {}. This is a fault in "
                "Skittish, so please report it with the scenario",
                context.tick, id, context.conditions.species[herd.species[id]].name,
                std::isnan((*column)[id]) ? "a NaN" : "an infinity", name));
        }
    }
}

}  // namespace

void require_finite(const Context& context, const Herd& herd, const Minds& minds) {
    const Bodies& bodies = herd.bodies;
    std::vector<Checked> checked;
    checked.reserve(4 + herd.emotions.size());
    for (const Column* part : {&bodies.velocity.x, &bodies.velocity.y})
        checked.push_back({"velocity", part});
    for (const Column* part : {&bodies.position.x, &bodies.position.y})
        checked.push_back({"position", part});
    for (const Column& emotion : herd.emotions) checked.push_back({"emotions", &emotion});
    if (context.tick % full_check_every == 0) {
        for (const Column& row : minds.state) checked.push_back({"brain's state", &row});
        herd.for_each_float_column([&](std::string_view name, const Column& column) {
            checked.push_back({std::string(name), &column});
        });
    }
    require_finite_in(context, herd, checked);
}

}  // namespace skittish
