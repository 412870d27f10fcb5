#include "api/readings.hpp"

#include <fmt/core.h>

#include "common/text.hpp"
#include "world/modules/generations/life_cycle.hpp"
#include "world/senses.hpp"

namespace skittish {
namespace {

using Slots = std::span<const Slot>;
using Values = std::span<double>;

/// A gene needs this before its name only if a column, a sense or an emotion has that name too.
constexpr std::string_view gene_prefix = "gene.";

void gather_values(const auto& column, Slots slots, Values values) {
    std::ranges::transform(slots, values.begin(),
                           [&](Slot slot) { return static_cast<double>(column[slot]); });
}

template <const auto& column>
void read_column(const World& world, Slots slots, Values values) {
    gather_values(values_of<column>(world.herd()), slots, values);
}

template <const auto& column, bool north>
void read_side(const World& world, Slots slots, Values values) {
    const auto vectors = values_of<column>(world.herd());
    gather_values(north ? vectors.y : vectors.x, slots, values);
}

template <const auto& column, float (*measure)(Vec2)>
void read_measure(const World& world, Slots slots, Values values) {
    const auto vectors = values_of<column>(world.herd());
    std::ranges::transform(slots, values.begin(),
                           [&](Slot slot) { return measure(vectors[slot]); });
}

void read_time(const World& world, Slots /*slots*/, Values values) {
    std::ranges::fill(values, world.time_s());
}

/// -1 stands for a parent that is not known.
template <const auto& column>
void read_parent(const World& world, Slots slots, Values values) {
    std::ranges::transform(slots, values.begin(), [&](Slot slot) -> double {
        const AnimalId parent = value_of(world.herd(), column, slot);
        return world.model().has_births && parent != no_animal ? parent : -1.0;
    });
}

/// False if no species has the gene. It is NaN for an animal of a species that lacks it.
bool read_gene(const World& world, std::string_view name, Slots slots, Values values) {
    if (name.starts_with(gene_prefix)) name.remove_prefix(gene_prefix.size());
    std::vector<std::optional<std::size_t>> rows;
    for (const Species& species : world.settings().conditions().species)
        rows.push_back(number_of_gene(species, name));
    const View<Reads<col::species, col::traits>> herd(world.herd());
    std::ranges::transform(slots, values.begin(), [&](Slot slot) {
        const std::optional<std::size_t> row = rows[herd[col::species][slot]];
        return row ? herd[col::traits][*row][slot] : std::numeric_limits<float>::quiet_NaN();
    });
    return std::ranges::any_of(rows, [](const auto& row) { return row.has_value(); });
}

/// Only a field with a site has these. A timestamp is in seconds since 1970 began in UTC.
constexpr auto site_readings =
    std::to_array<std::string_view>({"longitude", "latitude", "timestamp"});

void read_on_globe(const World& world, const Site& site, std::string_view name, Slots slots,
                   Values values) {
    const auto places = values_of<col::position>(world.herd());
    std::ranges::transform(slots, values.begin(), [&](Slot slot) {
        if (name == "timestamp") return world.model().start_utc_s + world.time_s();
        const GlobePoint place = site.to_globe({places.x[slot], places.y[slot]});
        return name == "longitude" ? place.longitude : place.latitude;
    });
}

/// These need no sensing, even those that are senses too.
struct PlainReading {
    std::string_view name;
    void (*read)(const World&, Slots, Values);
};
constexpr auto plain_readings = std::to_array<PlainReading>({
    {"time", read_time},
    {"id", read_column<col::id>},
    {"kind", read_column<col::species>},
    {"x", read_side<col::position, false>},
    {"y", read_side<col::position, true>},
    {"z", read_column<col::z>},
    {"vx", read_side<col::velocity, false>},
    {"vy", read_side<col::velocity, true>},
    {"vz", read_column<col::vz>},
    {"heading", read_measure<col::heading, degrees_of>},
    {"action", read_column<col::action>},
    {"posture", read_column<col::posture>},
    {"alive", read_column<col::alive>},
    {"speed", read_measure<col::velocity, length>},
    {"species", read_column<col::species>},
    {"sex", read_column<col::sex>},
    {"mother", read_parent<col::mother>},
    {"father", read_parent<col::father>},
    {"generation", read_column<col::generation>},
});

std::string with_hyphens(std::string_view name) {
    std::string spelt(name);
    std::ranges::replace(spelt, '_', '-');
    return spelt;
}

void read_sensed(const World& world, std::size_t sense, Slots slots, Values values) {
    const auto herd_size = static_cast<Slot>(world.herd().owned());
    if (slots.size() > herd_size / 4) {
        std::vector<float> all(herd_size);
        world.read_sense(sense, {0, herd_size}, World::Reader::any, all.data());
        gather_values(all, slots, values);
        return;
    }
    std::ranges::transform(slots, values.begin(), [&](Slot slot) {
        float value = 0;
        world.read_sense(sense, {slot, slot + 1}, World::Reader::any, &value);
        return value;
    });
}

/// A twin that has sensed all that an outside brain could, even between two sniffs.
World onlooker_of(World world) {
    world.apply(input::HandOutside{});
    world.apply(input::Set{"air.sniff-rate", fmt::format("{}", world.model().tick_rate_hz)});
    world.sense();
    return world;
}

}  // namespace

std::vector<std::string> reading_names(const World& world) {
    std::vector<std::string> names;
    for (const PlainReading& reading : plain_readings) intern(names, reading.name);
    if (world.model().land.site)
        names.insert(names.end(), site_readings.begin(), site_readings.end());
    for (const std::string_view sense : sense_names()) intern(names, sense);
    for (const std::string& emotion : world.settings().emotions()) intern(names, emotion);
    for (const Species& species : world.settings().conditions().species) {
        for (const Gene& gene : genes_of(species))
            intern(names, std::string(gene_prefix) + gene.name);
    }
    return names;
}

std::vector<Slot> living_slots(const World& world) {
    std::vector<Slot> slots = world.herd().by_id();
    if (world.census().living_count() < slots.size()) {
        std::erase_if(slots, [alive = values_of<col::alive>(world.herd())](Slot slot) {
            return alive[slot] == 0;
        });
    }
    return slots;
}

std::vector<Slot> slots_of(const Simulation& simulation, std::span<const AnimalId> ids) {
    std::vector<Slot> slots(ids.size());
    std::ranges::transform(ids, slots.begin(), [&](AnimalId id) { return simulation.slot_of(id); });
    return slots;
}

std::optional<std::size_t> sense_called(std::string_view name) {
    return index_of(sense_names(), with_hyphens(name));
}

void take_readings(Simulation& simulation, std::string_view name, Slots slots, Values values) {
    const World& world = simulation.world();
    const auto* const plain = std::ranges::find(plain_readings, name, &PlainReading::name);
    const auto emotions = std::views::transform(world.settings().emotions(), with_hyphens);
    if (plain != plain_readings.end()) {
        plain->read(world, slots, values);
    } else if (const auto& site = world.model().land.site; site && index_of(site_readings, name)) {
        read_on_globe(world, *site, name, slots, values);
    } else if (const auto sense = sense_called(name)) {
        if (world.skips(sense_names()[*sense])) {
            read_sensed(onlooker_of(simulation.settled()), *sense, slots, values);
        } else {
            read_sensed(simulation.sensed(), *sense, slots, values);
        }
    } else if (const auto row = index_of(emotions, with_hyphens(name))) {
        gather_values(values_of<col::emotions>(world.herd())[*row], slots, values);
    } else if (!read_gene(world, name, slots, values)) {
        const std::vector<std::string> names = reading_names(world);
        const std::vector<std::string_view> known(names.begin(), names.end());
        throw InputError(fmt::format("there is no column or sense {}: {}", excerpt(name),
                                     expected_one_of(name, known)));
    }
}

}  // namespace skittish
