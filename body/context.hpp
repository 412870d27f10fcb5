#pragma once

#include <span>

#include "body/reach.hpp"
#include "common/host/parallel.hpp"
#include "common/maths/simd.hpp"
#include "environment/grass.hpp"
#include "environment/landscape.hpp"
#include "environment/weather.hpp"

namespace skittish {

/// Parts of the model that a scenario can switch off, each without touching the others.
struct Rules {
    bool flocking = true;
    bool escape = true;
    bool emotion = true;
    bool pheromones = true;
    bool grazing = true;
    bool stamina = true;
    bool starvation = false;
    bool routes = false;  ///< for flight, and for dogs
    // A field with an elevation has these two on.
    bool hills_hide = false;
    bool slope = false;
    // Each of these matters only to a species that has the habit.
    bool sight_alarm = true;
    bool calls = true;
    bool copying = true;
    bool vigilance = true;
    bool packs = true;

    friend bool operator==(const Rules&, const Rules&) = default;
};

/// The settings that an event can change while a world runs.
struct Conditions {
    Rules rules;
    Weather weather;
    Diffusion diffusion;
    GrassSettings grass;
    double sniff_rate_hz = 5;
    std::vector<Gate> gates;
    std::vector<Species> species;
};

/// What every phase of one tick may read.
struct Context {
    // NOLINTBEGIN(*-avoid-const-or-ref-data-members): a bundle of arguments, never stored
    const Conditions& conditions;
    const Landscape& land;
    const Threads& threads;
    const Reach& reach;
    // NOLINTEND(*-avoid-const-or-ref-data-members)
    std::uint64_t seed;
    Tick tick;
    double tick_rate_hz;

    simd::Target simd;
    /// Kernels read this in their loops, where a division would not be hoisted.
    float tick_s = static_cast<float>(1 / tick_rate_hz);

    [[nodiscard]] const Rules& rules() const { return conditions.rules; }
    [[nodiscard]] float dt_s() const { return tick_s; }
    [[nodiscard]] double time_s() const { return tick / tick_rate_hz; }

    [[nodiscard]] bool ground_may_hide() const {
        return rules().hills_hide || land.cover.has_woods();
    }
    /// Whether a wood or a hill keeps an animal at `eye` from seeing one at `place`.
    [[nodiscard]] bool ground_hides(Vec2 eye, Vec2 place) const {
        return land.cover.hides(eye, place) ||
               (rules().hills_hide && land.terrain.hides(eye, place));
    }
    /// The same, or a wall or a rock.
    [[nodiscard]] bool hides(Vec2 eye, Vec2 place) const {
        return land.barriers.hides(eye, place) || (ground_may_hide() && ground_hides(eye, place));
    }

    [[nodiscard]] Tick ticks_at(double rate_hz) const {
        return std::max(static_cast<Tick>(2 * tick_rate_hz / rate_hz + 1) / 2, Tick{1});
    }
    /// An animal looks round at its flockmates only on every few ticks.
    [[nodiscard]] bool glancing(const Species& species) const {
        return tick % ticks_at(species.glance_rate_hz) == 0;
    }
    [[nodiscard]] float glance_interval_s(const Species& species) const {
        return static_cast<float>(ticks_at(species.glance_rate_hz) / tick_rate_hz);
    }
    /// Noses, glands, jaws and the slow senses also work only on every few ticks.
    [[nodiscard]] Tick ticks_per_sniff() const { return ticks_at(conditions.sniff_rate_hz); }
    [[nodiscard]] bool sniffing() const { return tick % ticks_per_sniff() == 0; }
    [[nodiscard]] float sniff_interval_s() const {
        return static_cast<float>(ticks_per_sniff() / tick_rate_hz);
    }
};

/// How much of every range of sight the light leaves to the animals of one species.
class Light {
  public:
    Light() = default;
    Light(const Context& context, const Species& species)
        : night_sight_(species.night_sight),
          level_(night_sight_.least() == 1
                     ? 1
                     : context.conditions.weather.light_at(context.time_s())) {}

    [[nodiscard]] float level() const { return level_; }
    [[nodiscard]] float share_for(float night_sight) const {
        return night_sight + (1 - night_sight) * level_;
    }
    /// What is left of one animal's `range_m`.
    [[nodiscard]] float dims(const Trait& range_m, const auto& herd, Slot slot) const {
        return herd.own(range_m, slot) * share_for(herd.own(night_sight_, slot));
    }

  private:
    Trait night_sight_ = 1;
    float level_ = 1;
};

}  // namespace skittish
