#pragma once

#include "common/recording/frame.hpp"
#include "environment/terrain.hpp"
#include "figure/skeleton.hpp"

namespace skittish::figure {

/// What frames show of one animal at one instant.
struct AnimalSample {
    glm::vec3 position{};
    Vec2 velocity;
    float heading = 0;  ///< radians anticlockwise from east
    Action action = Action::stand;
    Posture posture = Posture::standing;
    float fear = 0;
    float climb_m_per_s = 0;
    std::optional<float> size;  ///< as a share of its species' usual, in a world with births
};

/// `blend` is 0 at `before` and 1 at `after`. An animal that is in neither is absent.
AnimalSample animal_sample_of(AnimalId id, const Frame& before, const Frame& after, float blend);

/// The clip for what an animal of this height does. `stand` covers the gaits too.
Move move_for(const AnimalSample& now, float height_m);

/// Turns samples of one animal into poses. Clips are blended by what the animal does, the stride's
/// phase follows the distance covered, and a foot that is down stays on its spot until it lifts
/// again.
class Animator {
  public:
    /// Starts as if the animal had long been doing what it does now. `figure` must outlive this. A
    /// sample's size multiplies `scale`.
    Animator(const Figure& figure, float scale, AnimalId id, const AnimalSample& now,
             double time_s);

    /// A figure of its own size that has long made `move` on level ground, straight ahead at a
    /// steady speed. The phases, from 0 to 1, are those of the move's clip and of the stride.
    static Animator steady(const Figure& figure, Move move, float speed_m_per_s, float clip_phase,
                           float stride_phase);

    /// Moves on to `time_s`. After a step back in time, or a long one, it starts afresh.
    void advance(const AnimalSample& now, double time_s);

    /// In the frame of `placement`, and in the figure's own size.
    [[nodiscard]] Pose pose(const Terrain& terrain) const;
    /// From the figure's upright frame to the world's.
    [[nodiscard]] Transform placement() const;
    /// The part of `pose` that follows the slope, or in the air the flight path.
    [[nodiscard]] glm::quat lean(const Terrain& terrain) const;

    [[nodiscard]] const Figure& figure() const { return *figure_; }
    [[nodiscard]] float scale() const { return scale_; }
    /// At its present speed, in the figure's own size.
    [[nodiscard]] float stride_m() const { return pace_.stride_m; }
    /// From 0 to 1, by id. It keeps neighbours out of step.
    [[nodiscard]] float quirk() const { return quirk_; }
    [[nodiscard]] const AnimalSample& now() const { return now_; }
    /// The clip that counts for most, which is enough for an animal far away.
    [[nodiscard]] Move main_move() const;

  private:
    /// The gait at one speed, between two of the figure's own.
    struct BlendedGait : Gait {
        Move faster = Move::walk;
        float blend = 0;   ///< toward `faster`
        float effort = 0;  ///< 0 at rest, and 1 from the slowest gait's speed up
    };

    void settle(const AnimalSample& now, double time_s);
    void place_feet(float stride_phase);
    [[nodiscard]] double own_pace() const { return 0.9 + 0.2 * quirk_; }
    void choose_pace(Vec2 velocity);
    void blend_toward(Move move, float dt_s);
    void step(Vec2 travel, float turn, float dt_s);
    [[nodiscard]] float leg_phase(std::size_t leg) const;
    [[nodiscard]] Vec2 foot_due(std::size_t leg, float phase) const;
    [[nodiscard]] std::array<float, move_names.size()> weights() const;
    [[nodiscard]] float planted() const;
    [[nodiscard]] bool grounded(const Terrain& terrain) const;

    const Figure* figure_;
    float usual_scale_;
    float scale_;
    float quirk_;
    AnimalSample now_;
    double time_s_ = 0;
    float dead_s_ = 0;
    std::array<float, move_names.size()> shares_{};  ///< `stand` covers the gaits too
    float turning_ = 0;                              ///< from -1, hard right, to 1
    float soaring_ = 0;                              ///< a flier's climb, from -1 to 1

    // Lengths from here on are in the figure's frame and size.
    BlendedGait pace_;
    Vec2 course_{1, 0};
    float phase_ = 0;
    float stepping_ = 0;  ///< from 0, all feet down, to 1
    std::array<Vec2, most_legs> feet_{};
    std::array<float, most_legs> leg_phases_{};
};

/// The rise of the ground per metre east and north, over `span_m` either way.
Vec2 slope_at(const Terrain& terrain, Vec2 place, float span_m);

}  // namespace skittish::figure
