#include "world/finite.hpp"

#include <fmt/core.h>

#include <atomic>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "world/finite.cpp"
#include <hwy/foreach_target.h>

#include "common/maths/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace skittish::HWY_NAMESPACE {
namespace {

bool all_finite(const float* values, Span slots) {
    Mask spoilt = first_lanes(0);
    for (std::size_t i = slots.begin; i < slots.end; i += lane_count)
        spoilt =
            spoilt | !(abs(Lanes(i, slots.end).load(values)) <= std::numeric_limits<float>::max());
    return !any(spoilt);
}

}  // namespace
}  // namespace skittish::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skittish {
namespace {

HWY_EXPORT(all_finite);

constexpr Tick full_check_every = 64;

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
    for (const std::uint64_t key : {col::velocity.key, col::position.key})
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
                             if (!SKITTISH_KERNEL(context.simd, all_finite)(values.data(), slots))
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
#endif
