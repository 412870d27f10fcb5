#pragma once

#include "common/vocabulary.hpp"

namespace skittish {

inline constexpr Posture last_grazing_state = Posture::raising_head;

/// The state that follows `state` in the automaton of Delgado-Mata's table 5.3, for a `chance`
/// uniform in [0, 1). Its exit on fear is the brain's: any other action leaves from any state.
constexpr Posture next_grazing_state(Posture state, float chance) {
    using enum Posture;
    switch (state) {
        case standing:
            if (chance < 0.6F) return chance < 0.3F ? walking : lowering_head;
            return chance < 0.8F ? turning_left : turning_right;
        case walking: return chance < 0.3F ? standing : walking;
        case turning_left:
        case turning_right: return chance < 0.9F ? standing : state;
        case lowering_head: return eating;
        case eating: return chance < 0.6F ? eating : raising_head;
        default: return standing;
    }
}

}  // namespace skittish
