#include "world/memory_estimate.hpp"

#include <fmt/core.h>

#include "common/host/memory.hpp"
#include "common/text.hpp"
#include "world/world.hpp"

namespace skittish {
namespace {

/// Measured on the standard herd: its indexes and grass, and the frames of a recording.
constexpr std::uint64_t other_bytes_each = 190;
constexpr std::uint64_t recording_bytes_each = 100;

std::uint64_t column_bytes_each(const std::shared_ptr<const Model>& model) {
    const World empty = World::region_of(model, {});
    std::uint64_t bytes = 0;
    for (const auto& [column, arrays] : empty.herd().columns())
        bytes += column->bytes *
                 static_cast<std::size_t>(std::ranges::count_if(arrays, &Herd::Array::in_use));
    return bytes;
}

}  // namespace

void require_memory(const std::shared_ptr<const Model>& model, const MemoryUse& use) {
    constexpr std::uint32_t too_few_to_matter = 100'000;
    const std::uint32_t animals = model->has_births ? model->population_limit : model->animals;
    if (animals <= too_few_to_matter) return;
    const std::uint64_t each =
        column_bytes_each(model) + other_bytes_each + (use.recorded ? recording_bytes_each : 0);
    const std::uint64_t a_rank = each * animals / use.ranks;
    const std::uint64_t allowed = address_space_bytes();
    const std::uint64_t needed = a_rank > allowed ? a_rank : a_rank * use.ranks_here;
    const std::uint64_t room = a_rank > allowed ? allowed : free_memory_bytes();
    if (needed <= room) return;
    throw InputError(fmt::format(
        "{} animals will not fit in memory: at about {} bytes each, {} would need {:.1f} GB, and "
        "{} {:.1f} GB. Use {}, or more hosts with `skittish launch --ranks N`",
        with_commas(animals), each, a_rank > allowed ? "one process" : "this host",
        1e-9 * static_cast<double>(needed),
        a_rank > allowed ? "`ulimit -v` allows" : "has room for", 1e-9 * static_cast<double>(room),
        model->has_births ? "a lower population-limit" : "fewer"));
}

}  // namespace skittish
