#pragma once

#include "world/schedule.hpp"

/// The world keeps every brain's lasting state. Brains in this process think in it, and daemons
/// send it back with each intent, so any brain can be replaced at any tick.
namespace skittish {

/// In place of the number of a brain. The choice of an outside brain, which a user runs, is an
/// Action.
inline constexpr std::uint16_t no_brain = 0xFFFF;
inline constexpr std::uint16_t outside_brain = 0xFFFE;
constexpr bool is_program(std::uint16_t brain) { return brain < outside_brain; }
inline bool has_program(const Cohort& cohort) { return is_program(cohort.brain); }

namespace col {
/// An index into brain::Program::choices.
inline constexpr Of<"mind.choice", std::uint8_t> choice{"", bounds::up_to(255), lasting};
/// The rows of brain::Program.
inline constexpr Of<"mind.state", Rows<float>> brain_state{"", {-1e15, largest_label}, lasting};
/// Whether the animal thinks in this tick: it lives, and its intent is not late.
inline constexpr Of<"mind.awake", std::uint8_t> awake{"", bounds::share, tick};
/// The time since its last intent came.
inline constexpr Of<"mind.unheard", float> unheard_s{"s", bounds::positive, lasting};
}  // namespace col

/// Fills Schedule::wiring, and uses the rows that the brains need.
void wire_brains(Schedule& schedule);

using NewBrain = View<Reads<col::species, col::traits>,
                      Writes<col::brain, col::born_with, col::choice, col::brain_state>>;
/// Gives an animal a brain in its first state. An outside brain's animal stands until it is told
/// more.
void start_brain(const State& state, const NewBrain& herd, Slot slot, std::uint16_t brain);

void wake_brains(const View<Reads<col::alive>, Writes<col::awake>>& herd, const Cohort& cohort);

using Thinking = View<Reads<col::awake>, Writes<col::choice, col::brain_state>>;
void think(const Context& context, const Thinking& herd, const Cohort& cohort,
           const SenseValues& senses, const Settings& settings, const Schedule& schedule);

using Expressing = View<Reads<col::alive, col::awake, col::choice, col::brain_state>,
                        Writes<col::action, col::emotions, col::wishes, col::unheard_s>>;
/// Turns each brain's choice and state into its body's action, emotions and wishes.
void express_intents(const Context& context, const Expressing& herd, const Cohort& cohort,
                     const Settings& settings, const Schedule& schedule);

}  // namespace skittish
