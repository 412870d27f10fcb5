#include "figure/page/motion.hpp"

#include <ranges>

#include "common/text.hpp"

namespace skittish::figure::page {
namespace {

constexpr std::uint64_t most_of_a_rare_species = 500;
/// A value of motion packs into a third of a byte or less, and a browser must hold them all.
constexpr std::size_t values_per_byte = 3;

/// In the order of Motion::Value.
std::vector<Channel> motion_channels(bool has_births) {
    std::vector<Channel> channels{
        {"x", 0.01},      {"y", 0.01}, {"z", 0.01}, {"heading", glm::pi<double>() / 120},
        {"speed", 0.05},  {"move"},    {"action"},  {"fear", 0.02},
        {"scale", 0.005}, {"species"}};
    if (has_births) channels.insert(channels.end(), {{"sex"}, {"generation"}});
    return channels;
}

std::size_t most_at_once(Recording& recording) {
    constexpr std::uint64_t looks = 8;
    std::size_t most = 0;
    for (std::uint64_t look = 0; look <= looks; ++look)
        most = std::max(
            most,
            recording.frame_at(static_cast<Tick>(recording.last_tick() * look / looks)).size());
    return most;
}

}  // namespace

Cast::Cast(Recording& recording, const Model& scenario, std::size_t most)
    : one_in_(static_cast<std::uint32_t>(
          1 + (std::max<std::size_t>(most_at_once(recording), 1) - 1) / most)) {
    const auto names =
        std::views::transform(scenario.settings.conditions().species, &Species::name);
    std::vector<std::uint64_t> counts(names.size());
    for (const AnimalRange& range : recording.head().animals) {
        const std::optional<std::size_t> species = index_of(names, range.kind);
        if (!species)
            throw DamagedRecording(recording.path(), "its animals are not those of its scenario");
        firsts_.push_back(range.first);
        species_.push_back(*species);
        counts[*species] += range.count;
    }
    for (const std::uint64_t count : counts) is_rare_.push_back(count <= most_of_a_rare_species);
}

std::size_t Cast::species_of(AnimalId id) const {
    return species_.at(
        static_cast<std::size_t>(std::ranges::upper_bound(firsts_, id) - firsts_.begin()) - 1);
}

Motion::Motion(Recording& recording, const Cast& cast, const FigureSet& figure_set,
               std::size_t most_bytes, const std::function<void(Tick)>& reached)
    : channels_(motion_channels(recording.frame_at(0).has_births())),
      stills_(values_per_byte * most_bytes) {
    const auto still_at = [&](Tick tick) {
        const Frame& frame = recording.frame_at(tick);
        Still still{tick / recording.head().tick_rate_hz};
        for (std::size_t row = 0; row < frame.size(); ++row) {
            const AnimalId id = frame.ids[row];
            if (frame.is_absent(row) || !cast.shows(id)) continue;
            const AnimalSample now = animal_sample_of(id, frame, frame, 0);
            const std::size_t species = cast.species_of(id);
            const float scale = figure_set.scale(species, id, now) * now.size.value_or(1);
            const Move move = move_for(now, scale * figure_set.figure(species).height_m);
            const auto of_births = [&](Frame::Column column) -> double {
                return frame.has_births() ? frame[column][row] : 0;
            };
            still.add(
                id, channels_,
                std::to_array<double>({now.position.x, now.position.y, now.position.z, now.heading,
                                       length(now.velocity), static_cast<double>(move),
                                       static_cast<double>(now.action), now.fear, scale,
                                       static_cast<double>(species), of_births(Frame::Column::sex),
                                       of_births(Frame::Column::generation)}));
        }
        return still;
    };
    const Tick last = recording.last_tick();
    for (std::optional<Tick> tick = 0; tick && *tick <= last; tick = recording.tick_after(*tick)) {
        reached(*tick);
        stills_.offer(*tick == last, [&] { return still_at(*tick); });
    }
    packed_ =
        stills_.fit(most_bytes, [&](const auto& chosen) { return packed_reel(channels_, chosen); });
}

}  // namespace skittish::figure::page
