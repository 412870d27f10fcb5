#include "body/neighbours.hpp"

#include <limits>
#include <utility>

namespace skittish {
namespace {

constexpr int side = Strips::columns_per_strip;
/// A cell with more animals than it has bins is seen as its bins. This bounds the work of seeing
/// however tightly a frightened flock packs.
constexpr std::uint32_t bins = side * side;

int cell_of(int column) { return column >> 2; }  // NOLINT(hicpp-signed-bitwise): rounds down
static_assert(side == 4);

/// Writes the cell's groups from `next` on, and returns their end.
std::uint32_t add_bins(const Strips& strips, std::size_t strip, Span cell,
                       Vec2Span<const float> velocity, Sightings& sightings, std::uint32_t next) {
    const int first_column = cell_of(strips.columns[cell.begin]) * side;
    const auto row = static_cast<float>(strips.first_strip + static_cast<int>(strip));
    // Offsets from one member keep the sums small, and so precise.
    const Vec2 origin = strips.position[cell.begin];
    std::array<Sightings::Group, bins> sums{};
    for (std::uint32_t i = cell.begin; i < cell.end; ++i) {
        const int north =
            std::clamp(static_cast<int>((strips.position.y[i] * strips.strips_per_m - row) * side),
                       0, side - 1);
        Sightings::Group& sum =
            sums.at(static_cast<unsigned>((strips.columns[i] - first_column) * side + north));
        sum.position = sum.position + (strips.position[i] - origin);
        sum.velocity = sum.velocity + velocity[strips.slots[i]];
        sum.count += 1;
    }
    for (std::uint32_t bin = 0; bin < bins; ++bin) {
        const Sightings::Group& sum = sums.at(bin);
        if (sum.count == 0) continue;
        const float share = 1 / sum.count;
        sightings.groups[next] = {origin + sum.position * share, sum.velocity * share, sum.count};
        sightings.columns[next++] = first_column + static_cast<int>(bin) / side;
    }
    return next;
}

/// A strip keeps its own room, so that strips can be listed apart. What its groups leave unused has
/// a column beyond any search.
void list_strip(const Strips& strips, std::size_t strip, Vec2Span<const float> velocity,
                Sightings& sightings) {
    const Span all = strips.items(strip);
    std::uint32_t next = all.begin;
    for (std::uint32_t i = all.begin; i < all.end;) {
        const int cell = cell_of(strips.columns[i]);
        std::uint32_t end = i + bins;
        if (end < all.end && cell_of(strips.columns[end]) == cell) {
            while (end < all.end && cell_of(strips.columns[end]) == cell) ++end;
            next = add_bins(strips, strip, {i, end}, velocity, sightings, next);
            i = end;
        } else {
            sightings.groups[next] = {strips.position[i], velocity[strips.slots[i]], 1};
            sightings.columns[next++] = strips.columns[i++];
        }
    }
    std::fill_n(sightings.columns.begin() + next, all.end - next, std::numeric_limits<int>::max());
}

void list_sightings(const Context& context, const Strips& strips, Vec2Span<const float> velocity,
                    Sightings& sightings) {
    sightings.strips_per_m = strips.strips_per_m;
    sightings.columns_per_m = strips.columns_per_m;
    sightings.first_strip = strips.first_strip;
    sightings.starts = strips.starts;
    sightings.columns.resize(strips.size());
    sightings.groups.resize(strips.size());
    context.threads.for_ranges(strips.strip_count(), strips.size(),
                               [&](std::size_t begin, std::size_t end) {
                                   for (std::size_t strip = begin; strip < end; ++strip)
                                       list_strip(strips, strip, velocity, sightings);
                               });
}

void sort_flock(const Context& context, const Indexing& herd, const Census& census,
                std::size_t kind, Flock& flock) {
    flock.strips.sort(census.living[kind], herd[col::position], herd.ids(),
                      context.conditions.species[kind].flocking.radius_m.most(), context.threads);
}

void list_predators(const Context& context, const Indexing& herd, const Census& census,
                    std::vector<Predator>& predators) {
    predators.clear();
    for (const std::uint8_t kind : context.reach.species()) {
        if (context.conditions.species[kind].diet != Diet::meat) continue;
        for (const Slot slot : census.living[kind])
            predators.push_back({herd[col::position][slot], herd.id(slot), slot});
    }
    std::ranges::sort(predators, {}, [](const Predator& predator) { return predator.place.y; });
}

}  // namespace

void index_neighbours(const Context& context, const Indexing& herd, const Census& census,
                      Neighbours& neighbours) {
    constexpr float carrion_strip_m = 30;
    list_predators(context, herd, census, neighbours.predators);
    if (std::exchange(neighbours.carrion_edition, census.carrion_edition) != census.carrion_edition)
        neighbours.carrion.sort(census.carcasses, herd[col::position], herd.ids(), carrion_strip_m,
                                context.threads);
    neighbours.flocks.resize(census.living.size());
    for (const std::uint8_t kind : context.reach.species()) {
        Flock& flock = neighbours.flocks[kind];
        const bool glancing = context.glancing(context.conditions.species[kind]);
        if (glancing || context.sniffing()) {
            sort_flock(context, herd, census, kind, flock);
        } else {
            flock.strips.starts.assign(1, 0);
        }
        if (glancing) list_sightings(context, flock.strips, herd[col::velocity], flock.sightings);
    }
}

void sort_flocks(const Context& context, const Indexing& herd, const Census& census,
                 Neighbours& neighbours) {
    for (const std::uint8_t kind : context.reach.species()) {
        if (neighbours.flocks[kind].strips.size() == 0)
            sort_flock(context, herd, census, kind, neighbours.flocks[kind]);
    }
}

}  // namespace skittish
