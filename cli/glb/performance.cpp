#include "cli/glb/performance.hpp"

#include <fmt/core.h>

#include <optional>
#include <utility>

#include "common/text.hpp"

namespace skittish::cli::glb {
namespace {

/// A galloping stride takes about 0.4 s, so a recording's ten frames a second are too few for legs.
constexpr double samples_per_s = 30;

// The file is put together in memory. These keep that to about a gigabyte.
constexpr std::size_t most_joints = 25'000;
constexpr std::size_t most_keys = 15'000'000;
/// Times are 32-bit floats, which tell samples apart for no longer.
constexpr double longest_s = 86'400;

[[noreturn]] void too_large(const std::string& path, const std::string& why) {
    throw InputError({path}, "too large for a .glb: " + why +
                                 ". Record fewer animals or a shorter run, or export a .csv");
}

std::vector<Performance> line_up(const std::string& path, const RecordingHead& head,
                                 const Scenario& scenario, const figure::Cast& cast) {
    const std::vector<Species>& species = scenario.settings.conditions().species;
    std::vector<Performance> performances;
    std::size_t joints = 0;
    for (const AnimalRange& range : head.animals) {
        const auto kind = index_of(std::views::transform(species, &Species::name), range.kind);
        if (!kind || range.first != performances.size())
            throw InputError({path}, "its list of animals does not match its scenario");
        const std::size_t each = cast.figure(*kind).joints.size();
        joints += each * range.count;
        if (joints > most_joints) {
            too_large(path,
                      fmt::format("its animals have over {} joints, as {} of the species {} do",
                                  with_commas(most_joints), with_commas(most_joints / each + 1),
                                  range.kind));
        }
        for (AnimalId id = range.first; id < range.first + range.count; ++id) {
            performances.push_back({.name = fmt::format("{} {}", range.kind, id),
                                    .species = *kind,
                                    .joints = std::vector<Motion>(each)});
        }
    }
    return performances;
}

/// Returns how many keys the performance now has.
std::size_t add_sample(const figure::Animator& animator, const Terrain& terrain, float time_s,
                       Performance& performance) {
    const glm::vec4 scale(animator.now().posture == Posture::absent ? 0 : animator.scale());
    if (performance.scale.empty() && time_s > 0) performance.scale.push_back({0, {}});
    if (performance.scale.empty() || performance.scale.back().value != scale)
        performance.scale.push_back({time_s, scale});

    std::size_t keys = 0;
    const auto add = [&](Motion& motion, const figure::Transform& transform) {
        motion.add(time_s, transform);
        keys += motion.translation.keys().size() + motion.rotation.keys().size();
    };
    add(performance.placement, animator.placement());
    const figure::Pose pose = animator.pose(terrain);
    for (std::size_t j = 0; j < pose.local.size(); ++j) add(performance.joints[j], pose.local[j]);
    return keys;
}

}  // namespace

void Motion::add(float time_s, const figure::Transform& transform) {
    translation.add(time_s, {to_gltf(transform.translation), 0});
    const glm::quat turn = glm::normalize(transform.rotation);
    const glm::vec4 value(to_gltf({turn.x, turn.y, turn.z}), turn.w);
    // q and -q are one rotation, but only the nearer of them interpolates the short way.
    const bool flip = !rotation.keys().empty() && glm::dot(value, rotation.keys().back().value) < 0;
    rotation.add(time_s, flip ? -value : value);
}

std::vector<Performance> perform(const std::string& path, Recording& recording,
                                 const Scenario& scenario, const figure::Cast& cast,
                                 const std::function<void(Tick)>& reached) {
    std::vector<Performance> performances = line_up(path, recording.head(), scenario, cast);
    const double tick_rate_hz = recording.head().tick_rate_hz;
    const double end_s = recording.last_tick() / tick_rate_hz;
    if (end_s > longest_s) too_large(path, "it lasts more than a day");

    std::vector<figure::Animator> animators;
    Frame before = recording.frame_at(0);
    Frame after = before;
    const auto last_sample = static_cast<std::size_t>(std::ceil(end_s * samples_per_s - 0.5));
    for (std::size_t sample = 0; sample <= last_sample; ++sample) {
        const double time_s =
            sample == last_sample ? end_s : static_cast<double>(sample) / samples_per_s;
        while (after.tick / tick_rate_hz < time_s) {
            const std::optional<Tick> next = recording.tick_after(after.tick);
            if (!next) throw InputError({path}, "its last frames are missing");
            before = std::exchange(after, recording.frame_at(*next));
        }
        reached(after.tick);
        const double span = after.tick - before.tick;
        const auto blend =
            static_cast<float>(span > 0 ? (time_s * tick_rate_hz - before.tick) / span : 1);
        const std::size_t count =
            std::min((blend < 1 ? before : after).size(), performances.size());
        std::size_t keys = 0;
        for (AnimalId id = 0; id < count; ++id) {
            const figure::Glimpse now = figure::glimpse_of(id, before, after, blend);
            Performance& performance = performances[id];
            if (id == animators.size())
                animators.push_back(cast.animator(performance.species, id, now, time_s));
            animators[id].advance(now, time_s);
            keys += add_sample(animators[id], scenario.land.terrain, static_cast<float>(time_s),
                               performance);
        }
        if (keys > most_keys)
            too_large(path, fmt::format("only {:.0f} s of its {:.0f} s would fit", time_s, end_s));
    }
    performances.resize(animators.size());  // without any that came after the last frame
    return performances;
}

}  // namespace skittish::cli::glb
