#pragma once

#include <osg/Matrixd>
#include <osg/Node>
#include <osg/Vec3f>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "server/watch/feed.hpp"

namespace skittish {

/// How a herd is looked at and lit. Colours are as displayed, from 0 to 1.
struct HerdView {
    osg::Vec3f eye;
    osg::Matrixd view_projection;  ///< view * projection; animals outside it are not drawn
    float height_px = 720;         ///< of the picture, which sets how much detail shows
    osg::Vec3f to_sun{0.36F, -0.48F, 0.8F};  ///< a unit vector
    osg::Vec3f sun_colour{0.6F, 0.57F, 0.5F};
    osg::Vec3f ambient_colour{0.5F, 0.52F, 0.58F};
    osg::Vec3f fog_colour{0.75F, 0.83F, 0.92F};
    float fog_density = 0;  ///< per metre: exp(-density · distance) of a colour gets through
    bool tint_by_fear = false;
    /// If given, the colour as 0xRRGGBB that takes the place of an animal's own.
    std::function<std::optional<std::uint32_t>(AnimalId)> coat_of;
    std::optional<AnimalId> left_out;  ///< for the view from an animal's own eyes
    /// Multiplies the triangles spent on detail. 1 suits software rendering, and 20 a graphics
    /// card.
    float richness = 1;
};

/// The colour that stands for a level of fear from 0 to 1, for a legend.
osg::Vec3f fear_colour(float fear);

/// Draws every animal of a scenario, and its shadow.
class HerdNode {
  public:
    /// Throws InputError if a figure, or a model in one, is broken.
    explicit HerdNode(std::shared_ptr<const Model> scenario);
    HerdNode(const HerdNode&) = delete;
    HerdNode& operator=(const HerdNode&) = delete;
    HerdNode(HerdNode&&) = delete;
    HerdNode& operator=(HerdNode&&) = delete;
    ~HerdNode();

    /// In world coordinates, so it belongs under no transform.
    osg::Node* node();

    /// Moves the animals to `moment`. A camera that follows one needs that before it has a view.
    void move(const FramePair& moment);
    /// Chooses what to draw, and how finely.
    void show(const HerdView& view);
    void update(const FramePair& moment, const HerdView& view) {
        move(moment);
        show(view);
    }

    /// What the last `show` chose to draw, shadows apart.
    struct Load {
        std::size_t animals = 0;
        std::size_t triangles = 0;
    };
    [[nodiscard]] Load load() const;

    /// Those that are in the world at the last moment moved to, in order.
    [[nodiscard]] const std::vector<AnimalId>& ids() const;
    [[nodiscard]] bool present(AnimalId id) const;
    // The rest are only for those that are present.
    [[nodiscard]] std::uint8_t species(AnimalId id) const;
    /// Between its feet.
    [[nodiscard]] osg::Vec3f position(AnimalId id) const;
    /// Radians anticlockwise from east.
    [[nodiscard]] float heading(AnimalId id) const;
    [[nodiscard]] float radius_m(AnimalId id) const;
    [[nodiscard]] float height_m(AnimalId id) const;
    /// Between its eyes, which go down as it grazes.
    [[nodiscard]] osg::Vec3f eye_point(AnimalId id) const;

  private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace skittish
