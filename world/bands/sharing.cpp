#include "world/bands/sharing.hpp"

#include "body/senses/senses.hpp"

namespace skittish {
namespace {

/// The farthest that a walker can go in a tick.
float longest_step_m(const Context& context, const Species& species) {
    float scale = 1;
    for (const Factor::Scale& scaling : species.motion.top_m_per_s.scales)
        scale += std::max(scaling.by.most(), 0.0F);
    return species.motion.top_m_per_s.weight.most() * scale *
           static_cast<float>(col::pace.bounds.high) * context.dt_s();
}

constexpr float narrowest_gap_m = 50;

/// A tall cohort is covered slice by slice, so that one stray does not claim all the ground
/// between.
void cover(const Cohort& cohort, std::span<const float> y, std::vector<Belt>& belts) {
    const Belt whole = cohort.bounds.belt();
    const float height_m = whole.north_m - whole.south_m;
    if (!(height_m > 4 * narrowest_gap_m)) {
        belts.push_back(whole);
        return;
    }
    constexpr std::size_t count = 32;
    std::array<Belt, count> slices{};
    slices.fill({whole.north_m, whole.south_m});
    for (Slot slot = cohort.begin; slot < cohort.end; ++slot) {
        Belt& slice = slices.at(static_cast<std::size_t>(
            std::clamp((y[slot] - whole.south_m) / height_m * count, 0.0F, count - 1.0F)));
        slice = {std::min(slice.south_m, y[slot]), std::max(slice.north_m, y[slot])};
    }
    std::ranges::copy_if(slices, std::back_inserter(belts),
                         [](const Belt& slice) { return slice.south_m <= slice.north_m; });
}

/// A few belts that cover a band's own animals, from the south.
std::vector<Presence> presence_of(const Herd& herd, const Census& census, std::size_t band) {
    std::vector<Belt> belts;
    for (const Cohort& cohort : census.cohorts)
        cover(cohort, values_of<col::position>(herd).y, belts);
    std::ranges::sort(belts, {}, &Belt::south_m);
    std::vector<Presence> joined;
    for (const Belt& belt : belts) {
        if (joined.empty() || !joined.back().belt.is_near(belt, narrowest_gap_m))
            joined.push_back({static_cast<std::uint32_t>(band), belt});
        joined.back().belt.north_m = std::max(joined.back().belt.north_m, belt.north_m);
    }
    return joined;
}

/// The runs of slots whose animals are within `reach_m` of some belts.
std::vector<Span> runs_near(std::span<const Presence> others, float reach_m, const Herd& herd,
                            const Census& census) {
    const auto is_near = [&](const Belt& belt) {
        return std::ranges::any_of(
            others, [&](const Presence& other) { return other.belt.is_near(belt, reach_m); });
    };
    std::vector<Span> runs;
    const auto add = [&](Span slots) {
        if (runs.empty() || runs.back().end != slots.begin) runs.push_back(slots);
        runs.back().end = slots.end;
    };
    const std::span y = values_of<col::position>(herd).y;
    for (const Cohort& cohort : census.cohorts) {
        if (!is_near(cohort.bounds.belt())) continue;
        if (std::ranges::any_of(others, [&](const Presence& other) {
                return other.belt.is_near({cohort.bounds.low.y, cohort.bounds.low.y}, reach_m) &&
                       other.belt.is_near({cohort.bounds.high.y, cohort.bounds.high.y}, reach_m);
            })) {
            add({cohort.begin, cohort.end});
            continue;
        }
        for (Slot slot = cohort.begin; slot < cohort.end; ++slot) {
            if (is_near({y[slot], y[slot]})) add({slot, slot + 1});
        }
    }
    return runs;
}

}  // namespace

// A cell of a flock's strips is seen as a whole, so the reach of a glance takes in one more.
float sensing_reach_m(const Context& context, const Schedule& schedule) {
    float reach_m = schedule.extra_reach_m(context);
    for (const std::uint8_t kind : context.reach.species()) {
        const Species& species = context.conditions.species[kind];
        const float touching_m = crowd_sensing_reach_m(context) +
                                 2 * (context.reach.widest_m + longest_step_m(context, species));
        reach_m = std::max({reach_m, touching_m, species.flight_zone.radius_m.most()});
        if (species.diet == Diet::meat)
            reach_m = std::max(reach_m, species.sight_m.most() + crowd_sensing_reach_m(context));
        if (context.glancing(species))
            reach_m = std::max(reach_m,
                               std::max(species.sight_m.most(), species.flocking.radius_m.most()) +
                                   species.flocking.radius_m.most());
    }
    return reach_m + 1;
}

void send_copies(const Context& context, const Bands& bands, const Schedule& schedule,
                 const Herd& herd, const Census& census, Neighbours& neighbours, Borders& borders) {
    const float reach_m = sensing_reach_m(context, schedule);
    const std::vector<Presence> own = presence_of(herd, census, bands.own());
    std::vector<Presence>& others = neighbours.other_bands = bands.pool_items(own);
    std::erase_if(others, [&](const Presence& other) { return other.band == bands.own(); });

    // Both sides of a border work this out alike. A sense of the whole field needs copies even in a
    // band that has no animals, since that band keeps the module's state too.
    borders.bands.clear();
    for (std::uint32_t band = 0; band < bands.count(); ++band) {
        const std::span<const Presence> theirs =
            std::ranges::equal_range(others, band, {}, &Presence::band);
        const bool meets = std::ranges::any_of(theirs, [&](const Presence& other) {
            return std::ranges::any_of(
                own, [&](const Presence& here) { return here.belt.is_near(other.belt, reach_m); });
        });
        if (band == bands.own() || !(meets || std::isinf(reach_m))) continue;
        borders.bands.push_back(band);
        bands.send(band,
                   herd.pack_copies(std::isinf(reach_m)
                                        ? std::vector<Span>{{0, static_cast<Slot>(herd.owned())}}
                                        : runs_near(theirs, reach_m, herd, census)));
    }
}

void receive_copies(const Context& context, const Bands& bands, const Borders& borders, Herd& herd,
                    Census& census) {
    for (const std::size_t band : borders.bands) herd.add_copies(bands.receive(band));
    census.list_copies(herd);
    measure_cohorts(context, herd, census.copies);
}

void drop_copies(Herd& herd, Census& census) {
    herd.drop_copies();
    census.drop_copies();
}

}  // namespace skittish
