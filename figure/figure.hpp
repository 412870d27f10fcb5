#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "common/error.hpp"
#include "common/vocabulary.hpp"
#include "figure/texture.hpp"

/// What an animal looks like and how it moves; docs/figures.md describes the format. Nothing here
/// feeds back into the simulation, so it need not give the same bits everywhere.
///
/// A figure stands on the origin with x forward, y to its left and z up.
namespace skittish::figure {

using JointIndex = std::uint8_t;
using Colour = glm::vec3;  ///< sRGB, from 0 to 1

/// What fear tints a coat toward, as 0xRRGGBB. Its blue and its darkness set it apart from wool and
/// grass for those who confuse red with green.
inline constexpr std::uint32_t frightened_colour = 0xE03DA8;

inline constexpr std::size_t most_joints = 128;
inline constexpr std::size_t most_legs = 8;

/// A parent comes before its children. Joint 0 is the root, and its own parent.
struct Joint {
    std::string name;
    JointIndex parent = 0;
    glm::vec3 at{};  ///< at rest
};

/// Three joints in a row, which the animator bends to put the foot where it belongs.
struct Leg {
    JointIndex hip;
    JointIndex knee;
    JointIndex ankle;
};

enum class Detail : std::uint8_t { near, middle, far };
inline constexpr auto detail_names = std::to_array<std::string_view>({"near", "middle", "far"});

struct Coat {
    Colour sides{};
    Colour over{};   ///< the faces that look up
    Colour under{};  ///< and down

    static Coat plain(Colour colour) { return {colour, colour, colour}; }
};

/// An elliptical cross-section of a tube.
struct CrossSection {
    glm::vec3 at{};
    glm::vec2 radii{};  ///< across the figure, and at right angles to that
    JointIndex joint = 0;
    Coat coat;  ///< from here to the next ring
};

/// A surface stretched over a row of cross-sections.
struct Tube {
    std::vector<CrossSection> sections;
    int sides = 6;
    float roughness = 0;        ///< the share by which a corner may stand in or out
    Detail seen = Detail::far;  ///< the coarsest detail that has it
};

struct Triangle {
    std::array<glm::vec3, 3> corners;
    Colour colour;  ///< white if it has a texture
    std::array<glm::vec2, 3>
        texels{};  ///< each corner's place in the texture, from (0, 0) at its top left to (1, 1)
    std::shared_ptr<const Texture> texture;
};

/// A part that comes from a user's own model file.
struct MeshFile {
    std::string name;  ///< of its file, for messages and for the format
    Location where;
    std::string bytes;
    std::string materials;                    ///< what the `mtllib` lines of a Wavefront file name
    std::vector<std::string> material_files;  ///< their keys, since textures lie beside them
    JointIndex joint = 0;
    glm::vec3 at{};
    float scale = 1;
    bool y_up = true;                 ///< and z forward, as most modelling programs write
    std::vector<Triangle> triangles;  ///< in the figure's axes; empty until import_models
};

/// Angles are radians, about the figure's axes: positive pitch lowers the nose.
enum class Channel : std::uint8_t { roll, pitch, yaw, x, y, z };
inline constexpr auto channel_names =
    std::to_array<std::string_view>({"roll", "pitch", "yaw", "x", "y", "z"});

struct Key {
    float phase = 0;  ///< from 0 to 1
    float value = 0;
    float slope = 0;
};

/// How one channel of one joint changes through a clip.
struct Track {
    JointIndex joint = 0;
    Channel channel = Channel::pitch;
    std::vector<Key> keys;  ///< in order, the first at or before phase 0 and the last at or after 1
    bool linear = false;
};

enum class Move : std::uint8_t {
    stand,
    walk,
    trot,
    gallop,
    turn,  ///< to the left; added to the others
    lower_head,
    graze,
    drink,
    lie,
    ruminate,
    stare,
    stalk,
    fly,
    fall,  ///< played once
};
inline constexpr auto move_names = std::to_array<std::string_view>(
    {"stand", "walk", "trot", "gallop", "turn", "lower-head", "graze", "drink", "lie", "ruminate",
     "stare", "stalk", "fly", "fall"});
static_assert(move_names.size() == index(Move::fall) + 1);

struct Clip {
    std::vector<Track> tracks;
    float seconds = 4;    ///< a gait's clip lasts one stride instead
    bool planted = true;  ///< the feet stay on the ground, whatever the tracks do
};

/// A way of covering ground, in Hildebrand's terms: a duty factor and the feet's relative phases.
struct Gait {
    Move move = Move::walk;
    float speed_m_per_s = 1;
    float stride_m = 1;
    float duty = 0.6F;  ///< the share of a stride that a foot is down
    float lift_m = 0;
    std::array<float, most_legs> footfalls{};  ///< the phase at which each leg lands
};

struct Figure {
    std::string name;
    float height_m = 1;  ///< drawn at this height's ratio to the species'
    float lean = 0.8F;   ///< the share of a slope that a standing body takes
    std::vector<Joint> joints;
    std::vector<Leg> legs;
    JointIndex eye_joint = 0;
    glm::vec3 eye{};
    std::vector<Tube> tubes;
    std::vector<MeshFile> models;
    std::array<Clip, move_names.size()> clips;
    std::vector<Gait> gaits;  ///< from the slowest
    /// The thesis's files give no height, eye or stride, so these are measured from the models.
    bool to_be_measured = false;

    Clip& clip(Move move) { return clips.at(index(move)); }
    [[nodiscard]] const Clip& clip(Move move) const { return clips.at(index(move)); }
};

}  // namespace skittish::figure
