#pragma once

#include <vector>

#include "common/maths/vec.hpp"
#include "common/stimuli.hpp"
#include "common/xml/reader.hpp"

namespace skittish {

/// What a scenario asks of a herd or an animal, beyond being there.
struct Itinerary {
    struct Goal {
        Vec2 place;
        float radius_m = 1;
        float m_per_s = 0;  ///< 0 for a brisk walk
        double from_s = 0;
        float stay_s = 0;  ///< before the next
    };

    struct Act {
        double at_s = 0;
        Deed deed = Deed::call;
        float lasts_s = 0;
    };

    std::vector<Goal> goals;  ///< in turn
    std::vector<Act> acts;
};

/// The deeds that a keeper can do at will, and how long each lasts unless a scenario says.
inline constexpr auto keepers_deeds = std::to_array<std::pair<Deed, float>>(
    {{Deed::call, 5}, {Deed::shout, 2}, {Deed::good_food, 15}, {Deed::bad_food, 15}});
inline constexpr auto keepers_deed_names =
    std::to_array<std::string_view>({"call", "shout", "good-food", "bad-food"});

/// From the <goal>s and <deed>s of a <herd> or an <animal> of `count` animals.
Itinerary read_itinerary(const xml::Element& group, std::uint32_t count, const Box& bounds);

}  // namespace skittish
