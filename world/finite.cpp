#include "world/finite.hpp"

#include <fmt/core.h>

#include <atomic>
#include <bit>

namespace skittish {
namespace {

constexpr Tick full_check_every = 64;

/// Adding 1 to an exponent of all ones carries into the sign. With no branch, the loop vectorises.
bool all_finite(std::span<const float> values) {
    std::uint32_t carries = 0;
    for (const float value : values)
        carries |= (std::bit_cast<std::uint32_t>(value) & 0x7F80'0000U) + 0x0080'0000U;
    return carries < 0x8000'0000U;
}

/// Calls `visit(name, values)` for each array of floats that is due to be checked.
void for_each_due(const Context& context, const Herd& herd, const auto& visit) {
    const auto visit_column = [&](const Herd::Stored* column) {
        if (column == nullptr || column->info->kind != 'f' || column->info->bytes != sizeof(float))
            return;
        for (const Herd::Array& array : column->arrays) {
            if (array.in_use())
                visit(array.name,
                      std::span(reinterpret_cast<const float*>(array.bytes.data()), herd.owned()));
        }
    };
    for (const std::uint64_t key : {col::velocity.key, col::position.key, col::emotions.key})
        visit_column(herd.find(key));
    if (context.tick % full_check_every != 0) return;
    for (const Herd::Stored& column : herd.columns()) {
        if (column.info->keep > Keep::tick) visit_column(&column);
    }
}

}  // namespace

void require_finite(const Context& context, const Herd& herd) {
    constexpr std::size_t at_a_time = 512;
    std::atomic<bool> sound = true;
    const Span owned{0, static_cast<std::uint32_t>(herd.owned())};
    context.threads.for_ranges(
        owned.size() / at_a_time + 1, owned.size(), [&](std::size_t begin, std::size_t end) {
            const Span slots = owned.within(begin * at_a_time, end * at_a_time);
            for_each_due(context, herd,
                         [&](const std::string& /*name*/, std::span<const float> values) {
                             if (!all_finite(values.subspan(slots.begin, slots.size())))
                                 sound = false;
                         });
        });
    if (sound) return;
    // The lowest id is named, whichever thread came to its own first.
    for (const Slot slot : herd.by_id()) {
        for_each_due(context, herd, [&](const std::string& name, std::span<const float> values) {
            if (slot >= values.size() || std::isfinite(values[slot])) return;
            throw std::runtime_error(fmt::format(
                "the run stopped in tick {}: animal {} ({}) has {} in its {}. This is a fault in "
                "Skittish, so please report it with the scenario",
                context.tick, herd.ids()[slot],
                context.conditions.species[values_of<col::species>(herd)[slot]].name,
                std::isnan(values[slot]) ? "a NaN" : "an infinity", name));
        });
    }
}

}  // namespace skittish
