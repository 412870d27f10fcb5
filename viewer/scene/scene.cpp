#include "viewer/scene/scene.hpp"

#include <osg/Fog>
#include <osg/Geometry>
#include <osg/LightSource>
#include <osg/Texture2D>

#include "figure/land/daylight.hpp"
#include "figure/land/noise.hpp"
#include "figure/land/props.hpp"
#include "figure/land/water.hpp"
#include "viewer/output/canvas.hpp"
#include "viewer/overlays/palette.hpp"
#include "viewer/scene/materials.hpp"
#include "viewer/scene/scenery.hpp"
#include "viewer/scene/sketch.hpp"
#include "world/modules/bamuva/bamuva.hpp"

namespace skittish::viewer {
namespace {

using figure::land::Extent;
using figure::land::Props;

/// The side of the square of cells, about the subject, in which grazing shows.
constexpr int sward_cells = 256;

/// A mesh in the graph, which can be replaced.
class Drawing {
  public:
    Drawing(osg::Group& parent, osg::StateSet* state, const Mesh& mesh = {}) {
        geometry_->setUseDisplayList(false);
        geometry_->setUseVertexBufferObjects(true);
        geometry_->setVertexArray(positions_);
        geometry_->setNormalArray(normals_, osg::Array::BIND_PER_VERTEX);
        geometry_->setColorArray(colours_, osg::Array::BIND_PER_VERTEX);
        geometry_->addPrimitiveSet(corners_);
        geometry_->setStateSet(state);
        parent.addChild(geometry_);
        set(mesh);
    }

    void set(const Mesh& mesh) {
        geometry_->setNodeMask(mesh.corners.empty() ? 0 : ~0U);
        if (mesh.corners.empty()) return;
        positions_->asVector() = mesh.positions;
        normals_->asVector() = mesh.normals;
        colours_->asVector() = mesh.colours;
        corners_->asVector() = mesh.corners;
        positions_->dirty();
        normals_->dirty();
        colours_->dirty();
        corners_->dirty();
        geometry_->dirtyBound();
    }
    void never_cull() { geometry_->setCullingActive(false); }

  private:
    osg::ref_ptr<osg::Geometry> geometry_ = new osg::Geometry;
    osg::ref_ptr<osg::Vec3Array> positions_ = new osg::Vec3Array;
    osg::ref_ptr<osg::Vec3Array> normals_ = new osg::Vec3Array;
    osg::ref_ptr<osg::Vec4Array> colours_ = new osg::Vec4Array;
    osg::ref_ptr<osg::DrawElementsUInt> corners_ = new osg::DrawElementsUInt(GL_TRIANGLES);
};

Mesh sky_box() {
    Mesh mesh;
    for (const Vec2 corner : {Vec2{1, 1}, Vec2{-1, 1}, Vec2{-1, -1}, Vec2{1, -1}, Vec2{1, 1}}) {
        for (const Vec3& point :
             {Vec3(0, 0, -1), raised(corner, -1), raised(corner, 1), Vec3(0, 0, 1)})
            mesh.vertex(point, {}, {});
    }
    mesh.grid(4, 5);
    return mesh;
}

Mesh shadows_of(const Props& props, const Ground& ground, const figure::land::Daylight& light) {
    Sketch sketch(ground, {}, 0);
    const Vec2 per_m_up =
        figure::land::in_plan(light.to_sun) * (-1 / std::max(light.to_sun.z, 0.25F));
    for (const Props::Caster& caster : props.casters()) {
        sketch.smudge(caster.a + per_m_up * caster.a_height_m,
                      caster.b + per_m_up * caster.b_height_m, caster.radius_m, 0.4F,
                      rgb(0x0A1A1E, 0.6F * light.sun.g));
    }
    return sketch.mesh();
}

std::uint8_t byte_of(float share) {
    return static_cast<std::uint8_t>(255 * std::clamp(share, 0.0F, 1.0F));
}

/// A tile of noise: red is fine grain, green and blue are coarser, and alpha is cloud.
osg::ref_ptr<osg::Image> noise_image() {
    constexpr int side = 256;
    const osg::ref_ptr image = new osg::Image;
    image->allocateImage(side, side, 1, GL_RGBA, GL_UNSIGNED_BYTE);
    const std::array<std::pair<int, glm::vec4>, 6> octaves{{{4, {0.00F, 0.00F, 0.00F, 0.30F}},
                                                            {8, {0.08F, 0.15F, 0.15F, 0.36F}},
                                                            {16, {0.12F, 0.35F, 0.35F, 0.18F}},
                                                            {32, {0.15F, 0.25F, 0.25F, 0.10F}},
                                                            {64, {0.25F, 0.25F, 0.25F, 0.06F}},
                                                            {256, {0.40F, 0.00F, 0.00F, 0.00F}}}};
    std::uint8_t* byte = image->data();
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) {
            const Vec2 texel{static_cast<float>(column), static_cast<float>(row)};
            glm::vec4 sum{};
            for (const auto& [period, weights] : octaves) {
                const Vec2 point = texel * (static_cast<float>(period) / side);
                sum += figure::land::noise(point, period) * weights;
            }
            for (int channel = 0; channel < 4; ++channel) *byte++ = byte_of(sum[channel]);
        }
    }
    return image;
}

void bind_texture(osg::StateSet& state, const char* name, int unit, osg::Image* image, bool tiled) {
    const osg::ref_ptr texture = new osg::Texture2D(image);
    texture->setFilter(osg::Texture::MIN_FILTER,
                       tiled ? osg::Texture::LINEAR_MIPMAP_NEAREST : osg::Texture::LINEAR);
    for (const auto axis : {osg::Texture::WRAP_S, osg::Texture::WRAP_T})
        texture->setWrap(axis, tiled ? osg::Texture::REPEAT : osg::Texture::CLAMP_TO_EDGE);
    state.setTextureAttribute(static_cast<unsigned>(unit), texture);
    state.addUniform(new osg::Uniform(name, unit));
}

}  // namespace

struct Scene::Graph {
    osg::ref_ptr<osg::Group> root = new osg::Group;
    osg::ref_ptr<osg::Group> land = new osg::Group;
    Props props;
    Drawing shade{*land, state_of(Material::shade)};
    Drawing scent{*land, state_of(Material::scent)};
    Drawing marks{*land, state_of(Material::marks)};
    Drawing gates{*land, state_of(Material::solid)};
    Drawing mist{*land, state_of(Material::mist)};
    Drawing tufts{*land, state_of(Material::tufts)};
    osg::ref_ptr<osg::Image> sward = new osg::Image;
    /// Users' models bring materials of their own, which the fixed pipeline lights.
    osg::ref_ptr<osg::LightSource> lamp = new osg::LightSource;
    osg::ref_ptr<osg::Fog> fog = new osg::Fog;

    // What the parts that are slow to make were last made for.
    Vec3 shaded_from;
    std::vector<Gate> gates_drawn;
    std::optional<Vec2> tufts_centre;
    std::optional<double> grass_time_s;

    Graph(const Ground& ground, std::span<const Vec2> beacons)
        : props(ground, beacons, Extent::horizon) {}

    template <class Value>
    void set(const char* name, osg::Uniform::Type type, const Value& value) {
        land->getOrCreateStateSet()->getOrCreateUniform(name, type)->set(value);
    }
    void set(const char* name, float value) { set(name, osg::Uniform::FLOAT, value); }
    void set(const char* name, const Vec3& value) { set(name, osg::Uniform::FLOAT_VEC3, value); }
    void set(const char* name, glm::vec3 value) { set(name, to_osg(value)); }
};

Scene::Scene(std::shared_ptr<const Model> scenario)
    : scenario_(std::move(scenario)),
      ground_(scenario_->land),
      herd_(scenario_),
      graph_(std::make_unique<Graph>(ground_, beacons_in(scenario_->modules))) {
    osg::Group& land = *graph_->land;
    Drawing(land, state_of(Material::sky), sky_box()).never_cull();
    const float most_across = scenario_->land.site ? 900 : 256;
    const Drawing surface(land, state_of(Material::ground),
                          to_osg(ground_.surface(Extent::horizon, most_across)));
    const Drawing water(land, state_of(Material::water), to_osg(water_on(ground_)));
    const auto solid = state_of(Material::solid);
    for (const auto& [square, mesh] : graph_->props.tiles())
        const Drawing tile(land, solid, to_osg(mesh));

    osg::StateSet& state = *land.getOrCreateStateSet();
    graph_->sward->allocateImage(sward_cells, sward_cells, 1, GL_LUMINANCE, GL_UNSIGNED_BYTE);
    bind_texture(state, "land_noise", 0, noise_image(), true);
    bind_texture(state, "land_sward", 1, graph_->sward, false);
    osg::Uniform& scents =
        *state.getOrCreateUniform("land_scent_colours", osg::Uniform::FLOAT_VEC3, pheromone_count);
    for (unsigned odour = 0; odour < pheromone_count; ++odour) {
        const Colour colour = rgb(palette::scents.at(odour));
        scents.setElement(odour, Vec3(colour.r(), colour.g(), colour.b()));
    }

    osg::StateSet& lit = *graph_->lamp->getOrCreateStateSet();
    graph_->lamp->addChild(load_scenery(*scenario_, ground_));
    lit.setAttributeAndModes(graph_->fog);
    for (const int mode : {GL_LIGHTING, GL_LIGHT0, GL_NORMALIZE})
        lit.setMode(static_cast<GLenum>(mode), osg::StateAttribute::ON);

    graph_->root->getOrCreateStateSet()->setMode(GL_DEPTH_TEST, osg::StateAttribute::ON);
    graph_->root->addChild(graph_->land);
    graph_->root->addChild(graph_->lamp);
    graph_->root->addChild(herd_.node());
}

Scene::~Scene() = default;

void Scene::update(const WorldView& world_view, const Shot& shot, const OverlayMeshes& overlays) {
    update_light(world_view, shot);
    update_grass(world_view, shot);
    if (const std::vector<Gate>& gates = world_view.conditions().gates;
        gates != graph_->gates_drawn) {
        graph_->gates.set(to_osg(graph_->props.gates(gates)));
        graph_->gates_drawn = gates;
    }
    graph_->scent.set(overlays.scent);
    graph_->marks.set(overlays.marks);
    graph_->mist.set(overlays.mist);
}

void Scene::update_light(const WorldView& world_view, const Shot& shot) {
    const Weather& weather = world_view.conditions().weather;
    const figure::land::Daylight light =
        figure::land::daylight_at(weather, world_view.moment.time_s);
    // The air clears as the camera draws back, or a large field would be lost in it.
    const float haze_per_m = 1 / (750 + 6 * shot.focus_m);
    Graph& graph = *graph_;
    graph.set("land_to_sun", light.to_sun);
    graph.set("land_sun", light.sun);
    graph.set("land_ambient", light.ambient);
    graph.set("land_zenith", light.zenith);
    graph.set("land_horizon", light.horizon);
    graph.set("land_night", light.night);
    graph.set("land_haze_per_m", haze_per_m);
    graph.set("land_time", static_cast<float>(std::fmod(world_view.moment.time_s, 10'000)));
    graph.set("land_wind", osg::Uniform::FLOAT_VEC2,
              osg::Vec2f(weather.wind().x, weather.wind().y));

    herd_view_ = {.to_sun = to_osg(light.to_sun),
                  .sun_colour = to_osg(light.sun),
                  .ambient_colour = to_osg(light.ambient),
                  .fog_colour = to_osg(light.horizon),
                  .fog_density = haze_per_m};
    graph.lamp->getLight()->setPosition({to_osg(light.to_sun), 0});
    graph.lamp->getLight()->setDiffuse({to_osg(light.sun), 1});
    graph.lamp->getLight()->setAmbient({to_osg(light.ambient), 1});
    graph.fog->setColor({to_osg(light.horizon), 1});
    graph.fog->setDensity(haze_per_m);

    if ((to_osg(light.to_sun) - graph.shaded_from).length() > 0.002F) {
        graph.shade.set(shadows_of(graph.props, ground_, light));
        graph.shaded_from = to_osg(light.to_sun);
    }
}

void Scene::update_grass(const WorldView& world_view, const Shot& shot) {
    Graph& graph = *graph_;
    const float height_m = shot.eye.z() - ground_.height_at(in_plan(shot.eye));
    const Vec2 centre = in_plan(shot.eye) + in_plan(shot.forward) * (10 + 2 * height_m);
    graph.set("land_tufts", raised(centre, Ground::tuft_reach_m));

    const double time_s = world_view.moment.time_s;
    const bool moved = !graph.tufts_centre || length(centre - *graph.tufts_centre) > 2.5F;
    const bool stale = !graph.grass_time_s || std::abs(time_s - *graph.grass_time_s) > 1;
    if (!moved && !(stale && world_view.detail)) return;
    graph.tufts_centre = centre;
    graph.grass_time_s = world_view.detail ? std::optional(time_s) : std::nullopt;

    const Grass* const grass = world_view.detail ? &world_view.detail->state().grass : nullptr;
    const GrassSettings& sward = world_view.conditions().grass;
    graph.tufts.set(height_m < 30 ? ground_.tufts(centre, grass, sward) : Mesh{});

    // One texel for each of the model's own cells.
    const Box& field = scenario_->land.field;
    const Vec2 cells = (in_plan(shot.subject()) - field.low) * (1 / Grass::cell_m);
    const Vec2 corner = field.low + Vec2{std::floor(cells.x) - sward_cells / 2.0F,
                                         std::floor(cells.y) - sward_cells / 2.0F} *
                                        Grass::cell_m;
    std::uint8_t* texel = graph.sward->data();
    for (int row = 0; row < sward_cells; ++row) {
        for (int column = 0; column < sward_cells; ++column) {
            const Vec2 cell{static_cast<float>(column) + 0.5F, static_cast<float>(row) + 0.5F};
            const Vec2 point = corner + cell * Grass::cell_m;
            const bool rim = std::min(row, column) == 0 || std::max(row, column) == sward_cells - 1;
            const bool known = grass != nullptr && !rim && field.contains(point);
            *texel++ = byte_of(known ? grass->at(sward, point) : sward.cover);
        }
    }
    graph.sward->dirty();
    graph.set("land_sward_window", raised(corner, 1 / (sward_cells * Grass::cell_m)));
}

osg::Node& Scene::seen_from(const Shot& shot, const Coats& coats,
                            std::optional<AnimalId> left_out) {
    graph_->set("land_eye", shot.eye);
    herd_view_.eye = shot.eye;
    herd_view_.view_projection = shot.view() * shot.projection();
    herd_view_.height_px = static_cast<float>(shot.size.height);
    herd_view_.tint_by_fear = coats.tint_by_fear;
    herd_view_.coat_of = coats.coat_of;
    // A graphics card can afford fine animals much farther off. Before a context, it is unknown.
    herd_view_.richness = renderer_name() == "unknown" || renders_in_software() ? 1 : 20;
    herd_view_.left_out = left_out;
    herd_.show(herd_view_);
    return *graph_->root;
}

}  // namespace skittish::viewer
