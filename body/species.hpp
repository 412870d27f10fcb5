#pragma once

#include <array>
#include <bitset>
#include <optional>
#include <string>
#include <vector>

#include "body/columns.hpp"
#include "common/bag.hpp"
#include "environment/air.hpp"

namespace skittish {

/// The emotions that bodies respond to, by name. Species may add more after these.
inline constexpr auto basic_emotions =
    std::to_array<std::string_view>({"fear", "anger", "joy", "distress", "desire"});
inline constexpr std::size_t fear_row = 0;
inline constexpr std::size_t desire_row = 4;

/// A weight that emotions scale: weight · max(0, 1 + Σ by · emotion). Delgado-Mata's Cf · Cef.
struct Factor {
    struct Scale {
        std::size_t emotion;
        Trait by;
    };

    Trait weight = 0;
    std::vector<Scale> scales;

    /// The weight as one animal's emotions scale it.
    [[nodiscard]] float scaled(const auto& herd, Slot slot) const {
        float scale = 1;
        for (const auto& [emotion, by] : scales)
            scale += herd.own(by, slot) * herd[col::emotions][emotion][slot];
        return herd.own(weight, slot) * std::max(scale, 0.0F);
    }
};

enum class Diet : std::uint8_t { grass, meat };

/// Where an odour came from, to the animal that smells it.
enum class OdourOrigin : std::uint8_t { own_species, other_species, water, food };
inline constexpr auto origin_names =
    std::to_array<std::string_view>({"own", "other", "water", "food"});

struct Nose {
    Trait threshold = 2e-14F;  ///< a mole fraction
    /// Each receptor's gain for its odour, by origin. The default is Delgado-Mata's appendix F.
    std::array<std::array<float, odour_names.size()>, origin_names.size()> gains{{
        {0.9F, 0.5F, 0.7F, 0, 0},
        {0.4F, 0.7F, 0.1F, 0, 0},
        {0, 0, 0, 0.9F, 0},
        {0.9F, 0.5F, 0.7F, 0, 0.9F},
    }};

    [[nodiscard]] float gain(OdourOrigin origin, Odour odour) const {
        return gains.at(index(origin)).at(index(odour));
    }
};

struct Gland {
    std::size_t emotion = 0;
    Trait above = 0.4F;
    TraitOf<double> molecules = 5e16;
    /// While this sense is above 0 the gland puffs again and again; otherwise once an episode.
    std::optional<std::size_t> repeat_while;
    Trait every_s = 1;
    Trait rearm_s = 10;
    std::uint8_t most_relays = 32;
};

/// The cosine of half the angle of a blind spot.
float blind_cosine_of(float degrees);

/// What a kind of animal is like. docs/xml.md describes each value.
struct Species {
    std::string name;
    std::uint8_t number = 0;  ///< among those of its world
    Diet diet = Diet::grass;
    std::vector<std::string> prey_names;  ///< if there are none, a meat-eater hunts every grazer
    std::bitset<256> prey;                ///< by number
    bool is_hunted = false;
    /// What it looks like: the name of a shipped figure, or the key of a file among the scenario's.
    std::string figure;

    Trait radius_m = 0.22F;
    Trait height_m = 0.75F;
    Trait meat_s = 300;
    Trait boldness = 0;

    /// Individuals differ by up to this share either way.
    struct {
        float size = 0.1F;
        float speed = 0.1F;
        float boldness = 1;
    } spread;

    struct {
        Trait walk_m_per_s = 0.6F;
        Factor top_m_per_s{3, {}};
        Trait lag_s = 0.5F;
        Trait turn_degrees_per_s = 270;
    } motion;

    /// A velocity that wanders at random, for all that moves an animal and the rules leave out.
    struct {
        Factor m_per_s{0, {}};
        Trait time_s = 1;
    } jostle;

    /// Bian and Liu's runner. A body without it never tires.
    struct Stamina {
        Trait mass_kg = 70;
        Trait force_n = 100;
        Trait drag_per_m = 0.01F;  ///< times mass and the square of speed
        Trait strength_j = 10'000;
        Trait recovery_w = 150;  ///< of one that is exhausted: their k times lung capacity
        std::vector<Factor::Scale> burdens;  ///< the weights of the emotions that sap its force
    };
    std::optional<Stamina> stamina;

    Trait sight_m = 100;
    Trait night_sight = 1;  ///< the share of every range of sight that is left in the dark
    double glance_rate_hz = 5;

    /// For a brain with a memory.
    struct {
        Trait range_m = 40;
        Trait berth_m = 8;     ///< that it gives to one whom it will not pass
        Trait reach_m = 1.5F;  ///< how close it comes to one whom it approaches
    } attention;

    struct {
        Trait radius_m = 15;
        Trait blind_spot_degrees = 60;
        float blind_cosine = 0;  ///< of half the usual angle
        Trait memory_s = 3;
        Trait lead_s = 0;     ///< it runs from where a predator will be after this long
        Trait still = 1;      ///< the share of its urge to run that a standing predator raises
        std::string ignores;  ///< a species that it has no fear of
    } flight_zone;

    Nose nose;
    std::array<std::optional<Gland>, pheromone_count> glands;
    std::vector<std::size_t> gland_order;  ///< their odours, as the file lists them

    /// The weights are in metres a second, except alignment's, which multiplies a velocity.
    struct {
        Trait radius_m = 15;
        Trait given_spacing_m =
            0;  ///< if this is 0, the spacing is the least of 7 m and the radius
        Trait separation_m = 1.2F;
        Factor cohesion{0.2F, {}};
        Factor spacing{0.5F, {}};
        Factor alignment{0.5F, {}};
        Factor separation{1.5F, {}};
        Factor escape{3, {}};
    } flocking;

    struct {
        /// The mean stay in each state of the automaton, indexed by Posture.
        std::array<Trait, index(Posture::raising_head) + 1> dwell_s{1.5F, 2, 1, 1, 0.6F, 12, 0.6F};
        Trait step_m_per_s = 0.35F;
        Trait turn_degrees_per_s = 45;
        Trait cell_lasts_s = 240;
    } grazing;

    struct {
        Trait stalk_m_per_s = 1.2F;
        Trait reach_m = 0.5F;
    } hunting;

    struct {
        Trait fills_s = 900;
        Trait ruminates_s = 600;
        Trait starves_s = 10 * 86'400;
        Trait parches_s = 3 * 86'400;
        Trait repays = 10;  ///< a second of eating makes up for this many without
    } needs;

    bool breeds = false;
    /// A value that differs among individuals. Its place among `traits` is its row of col::traits.
    struct Varied {
        float usual = 0;
        float low = 0;
        float high = 0;
        std::uint16_t brain_row = Variation::no_row;  ///< for a number of the species' brain

        friend bool operator==(const Varied&, const Varied&) = default;
    };
    std::vector<Varied> traits;

    Bag modules;  ///< what modules have read from the species' file

    [[nodiscard]] float widest_m() const { return radius_m.most() * (1 + spread.size); }
    [[nodiscard]] bool hunts(const Species& other) const { return prey[other.number]; }
};

}  // namespace skittish
