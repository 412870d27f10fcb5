#include "body/neighbours.hpp"

#include <limits>

namespace skittish {
namespace {

using Placed = View<Reads<col::position, col::velocity, col::radius_m, col::mover>>;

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

void index_flock(const Context& context, const Placed& herd, const Census& census, std::size_t kind,
                 Flock& flock) {
    const Species& species = context.conditions.species[kind];
    const bool sorted = flock.edition == census.edition;
    if (sorted && census.living[kind].empty() && flock.strips.size() == 0) return;
    if (sorted && !context.glancing(species) && !context.sniffing()) {
        flock.strips.follow(herd[col::position], context.threads);
        return;
    }
    flock.strips.sort(census.living[kind], herd[col::position], species.flocking.radius_m,
                      context.threads);
    flock.edition = census.edition;
    if (context.glancing(species))
        list_sightings(context, flock.strips, herd[col::velocity], flock.sightings);
}

/// Scripted animals pass through each other, so any number can stand on one spot, at a cost of the
/// square of their number. Only the first few in each column of a strip are felt as bodies.
void thin_scripted_piles(const Context& context, const Placed& herd, Strips& crowd) {
    constexpr std::uint32_t most_felt = 64;
    if (context.reach.scripted <= most_felt) return;
    std::vector<std::uint32_t> felt;
    for (std::size_t strip = 0; strip < crowd.strip_count(); ++strip) {
        const Span items = crowd.items(strip);
        for (std::uint32_t i = items.begin; i < items.end; ++i) {
            const bool piled =
                i >= items.begin + most_felt && crowd.columns[i - most_felt] == crowd.columns[i];
            if (!piled || herd[col::mover][crowd.slots[i]] != Mover::script) felt.push_back(i);
        }
    }
    if (felt.size() < crowd.size()) crowd = crowd.subset(felt);
}

}  // namespace

void index_neighbours(const Context& context, const Placed& herd, const Census& census,
                      Neighbours& neighbours) {
    constexpr float carrion_strip_m = 30;
    const Threads& threads = context.threads;
    if (std::exchange(neighbours.carrion_edition, census.carrion_edition) != census.carrion_edition)
        neighbours.carrion.sort(census.carcasses, herd[col::position], carrion_strip_m, threads);
    neighbours.flocks.resize(census.living.size());
    // The crowd is job 0, and each flock another.
    threads.for_ranges(
        census.living.size() + 1, herd.size(), [&](std::size_t begin, std::size_t end) {
            for (std::size_t job = begin; job < end; ++job) {
                if (job > 0) {
                    index_flock(context, herd, census, job - 1, neighbours.flocks[job - 1]);
                    continue;
                }
                neighbours.crowd.sort(census.walkers, herd[col::position],
                                      Neighbours::crowd_strip_m, threads);
                thin_scripted_piles(context, herd, neighbours.crowd);
                neighbours.crowd.gather(herd[col::radius_m], neighbours.crowd_radius_m, threads);
            }
        });
}

}  // namespace skittish
