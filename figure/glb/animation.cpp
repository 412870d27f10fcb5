#include "figure/glb/animation.hpp"

#include <fmt/core.h>

#include <optional>
#include <ranges>
#include <utility>

#include "common/text.hpp"

namespace skittish::figure::glb {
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

std::vector<AnimalAnimation> empty_animations(const Recording& recording, const Model& scenario,
                                              const FigureSet& figure_set) {
    const std::string& path = recording.path();
    const std::vector<Species>& species = scenario.settings.conditions().species;
    std::vector<AnimalAnimation> animations;
    std::size_t joints = 0;
    for (const AnimalRange& range : recording.head().animals) {
        const auto kind = index_of(std::views::transform(species, &Species::name), range.kind);
        if (!kind) throw DamagedRecording(path, "its animals are not those of its scenario");
        const std::size_t each = figure_set.figure(*kind).joints.size();
        joints += each * range.count;
        if (joints > most_joints) {
            too_large(path,
                      fmt::format("its animals have over {} joints, as {} of the species {} do",
                                  with_commas(most_joints), with_commas(most_joints / each + 1),
                                  range.kind));
        }
        for (AnimalId id = range.first; id < range.first + range.count; ++id) {
            animations.push_back({.name = fmt::format("{} {}", range.kind, id),
                                  .species = *kind,
                                  .joints = std::vector<Motion>(each)});
        }
    }
    return animations;
}

/// Returns how many keys the animal's animation now has.
std::size_t add_sample(const Animator& animator, const Terrain& terrain, float time_s,
                       AnimalAnimation& animal) {
    const glm::vec4 scale(animator.now().posture == Posture::absent ? 0 : animator.scale());
    if (animal.scale.empty() && time_s > 0) animal.scale.push_back({0, {}});
    if (animal.scale.empty() || animal.scale.back().value != scale)
        animal.scale.push_back({time_s, scale});

    std::size_t keys = 0;
    const auto add = [&](Motion& motion, const Transform& transform) {
        motion.add(time_s, transform);
        keys += motion.translation.keys().size() + motion.rotation.keys().size();
    };
    add(animal.placement, animator.placement());
    const Pose pose = animator.pose(terrain);
    for (std::size_t j = 0; j < pose.local.size(); ++j) add(animal.joints[j], pose.local[j]);
    return keys;
}

/// Steps through a recording's frames, which it reads only as they are needed.
class Sampler {
  public:
    explicit Sampler(Recording& recording) : recording_(&recording) {}

    /// `time_s` may only grow, and only up to the last frame.
    void seek(double time_s) {
        const double tick = time_s * recording_->head().tick_rate_hz;
        if (after_.next_id == 0 || after_.tick < tick - 1e-6) {
            // The last frame before the time, so that a frame at the time is the one after.
            before_ =
                recording_->frame_at(static_cast<Tick>(std::max(std::ceil(tick - 1e-6) - 1, 0.0)));
            after_ =
                recording_->frame_at(recording_->tick_after(before_.tick).value_or(before_.tick));
        }
        const double span = after_.tick - before_.tick;
        blend_ = static_cast<float>(span > 0 ? std::min((tick - before_.tick) / span, 1.0) : 1);
    }

    [[nodiscard]] Tick tick() const { return after_.tick; }
    [[nodiscard]] AnimalSample animal(AnimalId id) const {
        return animal_sample_of(id, before_, after_, blend_);
    }

  private:
    Recording* recording_;
    Frame before_;
    Frame after_;
    float blend_ = 0;
};

/// How many keys an animal gains at a sample, on average. Keys are dropped where a joint is still,
/// so the only way to know is to animate some of the animals, for a second here and there.
double keys_per_sample(Recording& recording, const Terrain& terrain, const FigureSet& figure_set,
                       const std::vector<AnimalAnimation>& animations, double end_s) {
    constexpr std::size_t spells = 24;
    constexpr std::size_t animals_per_spell = 16;
    constexpr std::size_t settling = 10;  // samples, since every curve starts with keys of its own
    constexpr std::size_t counted = 30;
    std::size_t gained = 0;
    for (std::size_t spell = 0; spell < spells; ++spell) {
        const double start_s = (end_s - (settling + counted) / samples_per_s) *
                               (static_cast<double>(spell) + 0.5) / spells;
        Sampler sampler(recording);
        sampler.seek(start_s);
        struct Trial {
            AnimalId id;
            Animator animator;
            AnimalAnimation animal;
            std::size_t keys = 0;
        };
        std::vector<Trial> trials;
        for (std::size_t i = 0; i < animals_per_spell; ++i) {
            // Sample animals evenly over the ids, and different ones each time. An animal that is
            // absent adds no keys.
            const auto id = static_cast<AnimalId>((i * spells + spell * 7 % spells) *
                                                  animations.size() / (animals_per_spell * spells));
            if (sampler.animal(id).posture == Posture::absent) continue;
            trials.push_back(
                {id, figure_set.animator(animations[id].species, id, sampler.animal(id), start_s),
                 animations[id]});
        }
        for (std::size_t sample = 1; sample <= settling + counted; ++sample) {
            const double time_s = start_s + static_cast<double>(sample) / samples_per_s;
            sampler.seek(time_s);
            for (Trial& trial : trials) {
                if (sampler.animal(trial.id).posture == Posture::absent) continue;
                trial.animator.advance(sampler.animal(trial.id), time_s);
                const std::size_t keys =
                    add_sample(trial.animator, terrain, static_cast<float>(time_s), trial.animal);
                if (sample > settling) gained += keys - trial.keys;
                trial.keys = keys;
            }
        }
    }
    return static_cast<double>(gained) / (spells * animals_per_spell * counted);
}

double duration_of(const Recording& recording) {
    return recording.last_tick() / recording.head().tick_rate_hz;
}

}  // namespace

void Motion::add(float time_s, const Transform& transform) {
    translation.add(time_s, {to_gltf(transform.translation), 0});
    const glm::quat turn = glm::normalize(transform.rotation);
    const glm::vec4 value(to_gltf({turn.x, turn.y, turn.z}), turn.w);
    // q and -q are one rotation, but only the nearer of them interpolates the short way.
    const bool flip = !rotation.keys().empty() && glm::dot(value, rotation.keys().back().value) < 0;
    rotation.add(time_s, flip ? -value : value);
}

void check_size(Recording& recording, const Model& scenario, const FigureSet& figure_set) {
    const std::vector<AnimalAnimation> animations =
        empty_animations(recording, scenario, figure_set);
    const double end_s = duration_of(recording);
    if (end_s > longest_s) too_large(recording.path(), "it lasts more than a day");
    std::size_t curves = 0;
    for (const AnimalAnimation& animal : animations) curves += 2 * (animal.joints.size() + 1);
    const double samples = end_s * samples_per_s;
    if (static_cast<double>(curves) * samples <= most_keys) return;  // even if no key is dropped
    const double keys =
        samples * static_cast<double>(animations.size()) *
        keys_per_sample(recording, scenario.land.terrain, figure_set, animations, end_s);
    // The margin is for the estimate's error, so that what would fit is let through.
    if (keys <= 1.15 * most_keys) return;
    too_large(recording.path(), fmt::format("only about {:.0f} s of its {:.0f} s would fit",
                                            end_s * most_keys / keys, end_s));
}

std::vector<AnimalAnimation> animate(Recording& recording, const Model& scenario,
                                     const FigureSet& figure_set,
                                     const std::function<void(Tick)>& reached) {
    std::vector<AnimalAnimation> animations = empty_animations(recording, scenario, figure_set);
    const double end_s = duration_of(recording);
    std::vector<std::optional<Animator>> animators(animations.size());
    Sampler sampler(recording);
    const auto last_sample = static_cast<std::size_t>(std::ceil(end_s * samples_per_s - 0.5));
    for (std::size_t sample = 0; sample <= last_sample; ++sample) {
        const double time_s =
            sample == last_sample ? end_s : static_cast<double>(sample) / samples_per_s;
        sampler.seek(time_s);
        reached(sampler.tick());
        std::size_t keys = 0;
        for (AnimalId id = 0; id < animations.size(); ++id) {
            AnimalSample now = sampler.animal(id);
            std::optional<Animator>& animator = animators[id];
            if (now.posture == Posture::absent) {
                if (!animator) continue;
                now = animator->now();  // it stays where it was last seen
                now.posture = Posture::absent;
            }
            if (!animator) animator = figure_set.animator(animations[id].species, id, now, time_s);
            animator->advance(now, time_s);
            keys += add_sample(*animator, scenario.land.terrain, static_cast<float>(time_s),
                               animations[id]);
        }
        // Memory stays bounded even if `check_size` has happened on only the quiet moments.
        if (keys > 2 * most_keys) {
            too_large(recording.path(),
                      fmt::format("less than {:.0f} s of its {:.0f} s would fit", time_s, end_s));
        }
    }
    // No frame shows an animal that came after the last, or that lived only between two.
    std::erase_if(animations, [](const AnimalAnimation& animal) { return animal.scale.empty(); });
    return animations;
}

}  // namespace skittish::figure::glb
