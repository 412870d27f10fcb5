#include "viewer/animals/herd_node.hpp"

#include <osg/Polytope>

#include "figure/figure_set.hpp"
#include "viewer/animals/batches.hpp"
#include "viewer/scene/mesh.hpp"

namespace skittish {
namespace {

using figure::Animator;
using figure::Detail;
using viewer::to_osg;

/// An animal earns a finer detail by its size on the screen, the largest first, for as long as that
/// detail's triangles last. In software rendering, triangles are what a frame's time goes on.
struct TriangleBudget {
    Detail detail;
    float least_px;
    float triangles;
    float more_for_each;  ///< animal in sight, since a large herd may take longer
};
constexpr std::array allowances{TriangleBudget{Detail::near, 26, 45'000, 0},
                                TriangleBudget{Detail::middle, 7, 110'000, 20}};

}  // namespace

struct HerdNode::State {
    struct Seen {
        std::size_t row;
        float size_px;
    };

    std::shared_ptr<const Model> scenario;
    figure::FigureSet figure_set;
    osg::ref_ptr<osg::Group> root = new osg::Group;
    viewer::Shadows shadows{*root};
    std::map<const figure::Figure*, viewer::InstanceGroup> instance_groups;
    std::vector<AnimalId> ids;
    std::vector<Animator> animals;  ///< in the order of `ids`
    std::vector<std::uint8_t> species;

    explicit State(std::shared_ptr<const Model> loaded)
        : scenario(std::move(loaded)),
          figure_set(scenario->settings.conditions().species, scenario->recipe.files,
                     scenario->seed) {}

    [[nodiscard]] const Terrain& terrain() const { return scenario->land.terrain; }
    [[nodiscard]] std::size_t row_of(AnimalId id) const {
        if (const std::optional<std::size_t> row = place_among(ids, id)) return *row;
        throw std::logic_error("that animal is not in the picture");
    }
    [[nodiscard]] const Animator& animator_of(AnimalId id) const { return animals[row_of(id)]; }
    viewer::InstanceGroup& instance_group_of(const Animator& animal) {
        return instance_groups.try_emplace(&animal.figure(), *root, animal.figure()).first->second;
    }

    std::vector<Seen> in_sight(const HerdView& view, osg::BoundingBox& bounds);
    void draw(std::size_t row, Detail detail, const HerdView& view);
};

std::vector<HerdNode::State::Seen> HerdNode::State::in_sight(const HerdView& view,
                                                             osg::BoundingBox& bounds) {
    const osg::Matrixd& matrix = view.view_projection;
    osg::Polytope frustum;
    frustum.setToUnitFrustum(false, false);
    frustum.transformProvidingInverse(matrix);
    const auto focal_px = static_cast<float>(
        osg::Vec3d(matrix(0, 1), matrix(1, 1), matrix(2, 1)).length() * view.height_px / 2);

    std::vector<Seen> seen;
    for (std::size_t row = 0; row < animals.size(); ++row) {
        const Animator& animal = animals[row];
        if (view.left_out == ids[row]) continue;
        const osg::Vec3f place = to_osg(animal.now().position);
        // With room for a stretched neck and a long shadow.
        const osg::BoundingSphere room(
            place, 1.5F * animal.scale() * glm::length(instance_group_of(animal).extent()));
        if (!frustum.contains(room)) continue;
        bounds.expandBy(room);
        const float height_m = animal.scale() * animal.figure().height_m;
        seen.push_back(
            {row, focal_px * height_m / std::max((place - view.eye).length(), height_m)});
    }
    return seen;
}

void HerdNode::State::draw(std::size_t row, Detail detail, const HerdView& view) {
    const Animator& animal = animals[row];
    const figure::AnimalSample& now = animal.now();
    viewer::InstanceGroup& instance_group = instance_group_of(animal);
    const bool tinted = view.tint_by_fear && now.posture != Posture::dead;
    viewer::InstanceGroup::Member member{
        .placement = animal.placement(),
        .scale = animal.scale(),
        .brightness = 1 - 0.1F * animal.quirk(),
        .tint = tinted ? std::clamp(now.fear, 0.0F, 1.0F) : 0,
        .coat = view.coat_of ? view.coat_of(ids[row]) : std::nullopt};
    if (detail == Detail::far) {
        member.placement.rotation *= animal.lean(terrain());
        instance_group.add_distant(member, animal.main_move());
    } else {
        instance_group.add(member, detail, animal.pose(terrain()));
    }

    const Vec2 place{now.position.x, now.position.y};
    const glm::vec3 extent = instance_group.extent() * animal.scale();
    const bool down = !animal.figure().clip(animal.main_move()).planted;
    shadows.add({place.x, place.y, terrain().height_at(place)},
                figure::slope_at(terrain(), place, extent.z / 2), now.heading,
                {1.05F * std::max(extent.x, extent.y), 1.55F * extent.y},
                extent.z * (down ? 0.2F : 0.6F));
}

osg::Vec3f fear_colour(float fear) {
    return viewer::mixed(osg::Vec3f(0.96F, 0.94F, 0.88F),
                         to_osg(figure::land::rgb(figure::frightened_colour)), fear);
}

HerdNode::HerdNode(std::shared_ptr<const Model> scenario)
    : state_(std::make_unique<State>(std::move(scenario))) {}

HerdNode::~HerdNode() = default;

osg::Node* HerdNode::node() { return state_->root; }

void HerdNode::move(const FramePair& moment) {
    State& state = *state_;
    // An animal that is only in the later frame has not yet arrived.
    const Frame& frame = *(moment.blend < 1 ? moment.before : moment.after);
    const auto sample_of = [&](AnimalId id) {
        return figure::animal_sample_of(id, *moment.before, *moment.after, moment.blend);
    };
    if (frame.ids != state.ids) {
        const Frame::Values& kinds = frame[Frame::Column::kind];
        state.species.assign(kinds.begin(), kinds.end());
        std::vector<Animator> animals;
        animals.reserve(frame.size());
        for (const AnimalId id : frame.ids) {
            const std::optional<std::size_t> known = place_among(state.ids, id);
            animals.push_back(known ? state.animals[*known]
                                    : state.figure_set.animator(state.species[animals.size()], id,
                                                                sample_of(id), moment.time_s));
        }
        state.animals = std::move(animals);
        state.ids = frame.ids;
    }
    for (std::size_t row = 0; row < frame.size(); ++row)
        state.animals[row].advance(sample_of(frame.ids[row]), moment.time_s);
}

void HerdNode::show(const HerdView& view) {
    State& state = *state_;
    viewer::light_herd(*state.root, view);
    state.shadows.clear();
    for (auto& [figure, instance_group] : state.instance_groups) instance_group.clear();

    osg::BoundingBox bounds;
    std::vector<State::Seen> seen = state.in_sight(view, bounds);
    const auto specks = std::ranges::partition(
        seen, [](const State::Seen& one) { return one.size_px >= allowances.back().least_px; });
    std::ranges::sort(seen.begin(), specks.begin(), std::greater{}, &State::Seen::size_px);

    auto next = seen.begin();
    for (const TriangleBudget& allowance : allowances) {
        float left = view.richness * (allowance.triangles +
                                      allowance.more_for_each * static_cast<float>(seen.size()));
        for (; next != seen.end() && next->size_px >= allowance.least_px && left > 0; ++next) {
            state.draw(next->row, allowance.detail, view);
            left -= static_cast<float>(state.instance_group_of(state.animals[next->row])
                                           .batch(allowance.detail)
                                           .mesh_triangles());
        }
    }
    for (; next != seen.end(); ++next) state.draw(next->row, Detail::far, view);

    state.shadows.finish(bounds);
    for (auto& [figure, instance_group] : state.instance_groups) instance_group.finish(bounds);
}

HerdNode::Load HerdNode::load() const {
    Load load;
    for (const auto& [figure, instance_group] : state_->instance_groups) {
        for (const Detail detail : {Detail::near, Detail::middle, Detail::far}) {
            const viewer::Batch& batch = instance_group.batch(detail);
            load.animals += batch.instances();
            load.triangles += batch.instances() * batch.mesh_triangles();
        }
    }
    return load;
}

const std::vector<AnimalId>& HerdNode::ids() const { return state_->ids; }

bool HerdNode::present(AnimalId id) const { return place_among(state_->ids, id).has_value(); }

std::uint8_t HerdNode::species(AnimalId id) const { return state_->species[state_->row_of(id)]; }

osg::Vec3f HerdNode::position(AnimalId id) const {
    return to_osg(state_->animator_of(id).now().position);
}

float HerdNode::heading(AnimalId id) const { return state_->animator_of(id).now().heading; }

float HerdNode::radius_m(AnimalId id) const {
    const Species& kind = state_->scenario->settings.conditions().species[species(id)];
    return kind.radius_m.usual * height_m(id) / kind.height_m.usual;
}

float HerdNode::height_m(AnimalId id) const {
    const Animator& animal = state_->animator_of(id);
    return animal.scale() * animal.figure().height_m;
}

osg::Vec3f HerdNode::eye_point(AnimalId id) const {
    const Animator& animal = state_->animator_of(id);
    const figure::Figure& figure = animal.figure();
    const glm::vec3 eye =
        animal.pose(state_->terrain()).skin(figure, figure.eye_joint) * figure.eye;
    return to_osg(animal.placement() * (eye * animal.scale()));
}

}  // namespace skittish
