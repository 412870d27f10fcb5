#pragma once

#include <memory>

#include "viewer/camera/shot.hpp"
#include "viewer/overlays/overlays.hpp"
#include "viewer/view_settings.hpp"
#include "viewer/world_view.hpp"

namespace skittish::viewer {

/// The scene graph of one scenario: sky, land, animals and overlays.
class Scene {
  public:
    /// Throws InputError if a model is broken.
    explicit Scene(std::shared_ptr<const Model> scenario);
    Scene(const Scene&) = delete;
    Scene& operator=(const Scene&) = delete;
    Scene(Scene&&) = delete;
    Scene& operator=(Scene&&) = delete;
    ~Scene();

    [[nodiscard]] const Ground& ground() const { return ground_; }
    HerdNode& herd() { return herd_; }

    /// Brings the light, the grass and the overlays up to date.
    void update(const WorldView& world_view, const Shot& shot, const OverlayMeshes& overlays);
    /// As in HerdView.
    struct Coats {
        bool tint_by_fear = false;
        decltype(HerdView::coat_of) coat_of;
    };
    /// The graph, made ready for one eye.
    osg::Node& seen_from(const Shot& shot, const Coats& coats, std::optional<AnimalId> left_out);

  private:
    struct Graph;

    void update_light(const WorldView& world_view, const Shot& shot);
    void update_grass(const WorldView& world_view, const Shot& shot);

    std::shared_ptr<const Model> scenario_;
    Ground ground_;
    HerdNode herd_;
    HerdView herd_view_;
    std::unique_ptr<Graph> graph_;
};

}  // namespace skittish::viewer
