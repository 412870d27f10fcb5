#pragma once

#include "viewer/camera/shot.hpp"
#include "viewer/view_settings.hpp"

namespace skittish::viewer {

struct WorldView;

/// Where the camera starts. What is left out is chosen to suit the herd.
struct Framing {
    std::optional<Vec2> place;              ///< what an orbit goes round, or where a walk begins
    std::optional<double> bearing_degrees;  ///< the compass bearing that it looks along
    std::optional<double> pitch_degrees;    ///< below the horizon
    std::optional<double> distance_m;
};

class Camera {
  public:
    explicit Camera(const Framing& framing);

    /// Eases toward where it should be. The first call goes all the way.
    void update(const WorldView& world_view, const ViewSettings& view_settings, float dt_s);
    /// Keeps the subject in the middle of what a panel on the right leaves of the picture.
    void make_way(Size size, float covered_px);
    [[nodiscard]] const Shot& shot() const { return shot_; }

    /// In radians, to the left and downward.
    void turn(float left, float down);
    void zoom(float factor);
    /// Moves an orbit's centre, or a walker: x to the right and y ahead, in metres.
    void slide(Vec2 step);
    /// Moves an orbit's centre.
    void go_to(Vec2 place);
    /// An orbit keeps the herd and the chosen animal in frame, until it is moved by hand.
    void frame_herd() { chooses_place_ = chooses_distance_ = true; }
    [[nodiscard]] bool frames_herd() const { return chooses_place_; }
    /// An orbit stands still while it is held, so the ground does not slide under the pointer.
    void hold(bool held);

    [[nodiscard]] Vec2 walker() const { return walker_; }

  private:
    void change_camera_mode(const WorldView& world_view, CameraMode camera_mode);
    void keep_in_frame(const WorldView& world_view, AnimalId animal, float share);
    void keep_up_with(AnimalId animal, Vec2 place, float share);
    void look_from_orbit(const Ground& ground, float distance_m, float above_m);

    Framing framing_;
    std::optional<CameraMode> camera_mode_;
    bool chooses_place_;
    bool chooses_distance_;
    bool held_ = false;
    double seen_s_ = 0;  ///< the simulated time of the last update
    AnimalId leashed_ = no_animal;
    float leash_m_ = 0;
    float heading_;  ///< radians anticlockwise from east
    float pitch_;
    Vec2 centre_;
    float distance_m_;
    float follow_distance_m_;
    float subject_m_ = 0.5F;  ///< how high over the ground an orbit looks
    float followed_m_ = 0;    ///< and how high a followed animal flies
    Vec2 walker_;
    float gaze_pitch_ = 0;  ///< of a walker or an animal
    float glance_ = 0;      ///< how far an animal's view is turned from its heading
    float covered_px_ = 0;
    float shift_px_ = 0;
    Shot shot_;
};

}  // namespace skittish::viewer
