#pragma once

#include <string>
#include <variant>
#include <vector>

#include "brain/program.hpp"
#include "common/bytes.hpp"
#include "common/maths/portable.hpp"

/// All that can come from outside a world. Nothing else changes its state but `step`.
namespace skittish::input {

using Animals = std::vector<AnimalId>;

// These take effect between two ticks.

/// Changes a value, as an <event> does.
struct Set {
    std::string path;
    std::string value;
};
/// Adds an animal that has no brain, frightens, and never catches. It takes the next id. Any
/// species of the scenario will do, and every scenario has "wolf" and "person".
struct Place {
    std::string species;
    Vec2 where;
};
/// Takes hold of animals, which then run straight to `where`, through anything, and stay.
struct Drag {
    Animals animals;
    Vec2 where;
};
/// Gives dragged animals back to their brains. A scripted one stays where it was taken.
struct Release {
    Animals animals;
};
/// Takes placed animals out of the world.
struct Remove {
    Animals animals;
};
/// Has animals call, shout or hold out food, as a keeper does.
struct StartDeed {
    Animals animals;
    Deed deed;
};
/// Gives animals another brain or, with none, the one that they were born with. Unless it is just
/// like the last, each starts afresh.
struct GiveBrain {
    Animals animals;
    std::optional<brain::Program> program;
};
/// Hands animals to outside brains, for good. A founder takes its family with it.
struct HandOutside {
    Animals animals;
};
/// Sets a body's place and velocity, to follow a real animal. A recording cannot keep this.
struct Pose {
    AnimalId animal;
    Vec2 position;
    Vec2 velocity;
};

// These take effect between sensing and acting.

/// These animals' intents came too late, so they do not think in this tick.
struct Late {
    Animals animals;
};
/// More than any body can do. It runs at its top speed instead.
inline constexpr float fastest_m_per_s = 1000;
inline constexpr float widest_heading_degrees = 1e6F;
/// What an outside brain asks of one animal. It lasts until the next.
struct Intent {
    AnimalId id = 0;
    Action action = Action::stand;
    Vec2 course;
    std::vector<float> emotions;  ///< one for each of the world's
};
/// The course of an intent. Only Action::move has one.
inline Vec2 course_of(Action action, float heading_degrees, float speed_m_per_s) {
    return action == Action::move
               ? portable::direction(portable::radians(heading_degrees)) * speed_m_per_s
               : Vec2{};
}
struct Intents {
    std::vector<Intent> all;
};
/// What a daemon's thinking made of some animals that share a program: their choices, and then each
/// row of their state. The world would think the same, so a recording need not keep this.
struct Thoughts {
    std::span<const AnimalId> animals;
    ByteView columns;
};

using Any = std::variant<Set, Place, Drag, Release, Remove, StartDeed, GiveBrain, HandOutside, Pose,
                         Late, Intents, Thoughts>;

struct Stamped {
    Tick tick;
    Any input;
};

}  // namespace skittish::input
