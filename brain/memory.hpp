#pragma once

#include <array>
#include <string>
#include <vector>

#include "common/stimuli.hpp"

/// The emotional profile of Mocholí et al., "An Emotional Path Finding Mechanism for Augmented
/// Reality Applications", section 3: a character, and a memory of what each individual has caused.
namespace skittish::brain {

/// A place in each of the four ranges, from -1 to 1.
using Feeling = std::array<float, 4>;
inline constexpr auto range_names =
    std::to_array<std::string_view>({"courage", "calmness", "happiness", "faithfulness"});

/// What the most intense stimulus gives a brain's sensors: both ends of each range, and then how
/// near it is and whether it calls.
inline constexpr auto feeling_names = std::to_array<std::string_view>(
    {"fear", "courage", "aggressiveness", "calmness", "sadness", "happiness", "disloyalty",
     "faithfulness", "nearness", "called"});

struct Memory {
    /// What a species or a deed makes the animal feel, whoever it comes from.
    struct Innate {
        std::string cause;
        Deed deed = Deed::none;  ///< none for a species
        float look = -1;
        Feeling feeling{};

        friend bool operator==(const Innate&, const Innate&) = default;
    };

    std::vector<Innate> innate;
    float spread = 0.3F;      ///< the share by which individuals feel more or less in each range
    std::uint32_t slots = 8;  ///< individuals remembered
    float span_s = 60;        ///< older experience counts for no more than this
    float tolerance = 0.2F;   ///< a route is rejected if it passes one who is feared more

    // Rows of the state, from Program::network_rows on.
    static constexpr std::size_t traits_row = 0;
    static constexpr std::size_t feelings_row = traits_row + range_names.size();
    static constexpr std::size_t focus_row = feelings_row + feeling_names.size();
    static constexpr std::size_t shun_row = focus_row + 1;
    static constexpr std::size_t slots_row = shun_row + 1;
    /// A slot is whom it holds (a label), the seconds of experience, and their centroid.
    static constexpr std::size_t slot_rows = 2 + range_names.size();

    friend bool operator==(const Memory&, const Memory&) = default;
};

struct Program;
struct Batch;
struct Step;

/// Learns from each animal's stimuli, picks the one to react to, and judges the proposed route.
void appraise(const Program& program, const Step& step, const Batch& batch);

}  // namespace skittish::brain
