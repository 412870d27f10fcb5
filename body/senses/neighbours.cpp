#include "body/senses/senses.hpp"
#include "common/parallel.hpp"

namespace skittish {
namespace {

constexpr float crowd_strip_m = 2;
constexpr int side = Strips::columns_per_strip;
/// A cell with more animals than it has bins is seen as its bins. This bounds the work of seeing
/// however tightly a frightened flock packs.
constexpr std::uint32_t bins = side * side;

int cell_of(int column) { return column >> 2; }  // NOLINT(hicpp-signed-bitwise): rounds down
static_assert(side == 4);

void add_bins(const Strips& strips, std::size_t strip, Span cell, const Vec2Column& velocity,
              Sightings& sightings) {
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
        sum.velocity = sum.velocity + velocity[strips.ids[i]];
        sum.count += 1;
    }
    for (std::uint32_t bin = 0; bin < bins; ++bin) {
        const Sightings::Group& sum = sums.at(bin);
        if (sum.count == 0) continue;
        const float share = 1 / sum.count;
        sightings.groups.push_back(
            {origin + sum.position * share, sum.velocity * share, sum.count});
        sightings.columns.push_back(first_column + static_cast<int>(bin) / side);
    }
}

void list_sightings(const Strips& strips, const Vec2Column& velocity, Sightings& sightings) {
    sightings.strips_per_m = strips.strips_per_m;
    sightings.columns_per_m = strips.columns_per_m;
    sightings.first_strip = strips.first_strip;
    sightings.starts.assign(1, 0);
    sightings.columns.clear();
    sightings.groups.clear();
    for (std::size_t strip = 0; strip < strips.strip_count(); ++strip) {
        const Span all = strips.items(strip);
        for (std::uint32_t i = all.begin; i < all.end;) {
            const int cell = cell_of(strips.columns[i]);
            std::uint32_t end = i + bins;
            if (end < all.end && cell_of(strips.columns[end]) == cell) {
                while (end < all.end && cell_of(strips.columns[end]) == cell) ++end;
                add_bins(strips, strip, {i, end}, velocity, sightings);
                i = end;
            } else {
                sightings.groups.push_back({strips.position[i], velocity[strips.ids[i]], 1});
                sightings.columns.push_back(strips.columns[i++]);
            }
        }
        sightings.starts.push_back(static_cast<std::uint32_t>(sightings.groups.size()));
    }
}

}  // namespace

void index_neighbours(const Context& context, Herd& herd) {
    herd.take_census();
    const Bodies& bodies = herd.bodies;
    // The crowd is job 0, and each flock another.
    parallel_ranges(herd.flocks.size() + 1, herd.size(), [&](std::size_t begin, std::size_t end) {
        for (std::size_t job = begin; job < end; ++job) {
            if (job == 0) {
                herd.crowd.sort(herd.walkers, bodies.position, crowd_strip_m);
                herd.crowd.gather(bodies.radius_m, herd.crowd_radius_m);
                continue;
            }
            Flock& flock = herd.flocks[job - 1];
            flock.strips.sort(flock.members, bodies.position,
                              context.conditions.species[job - 1].flocking.radius_m);
            list_sightings(flock.strips, bodies.velocity, flock.sightings);
        }
    });
}

}  // namespace skittish
