#include "viewer/animals/herd_node.hpp"

#include <osg/Geometry>
#include <osg/Point>

namespace skittish {

struct HerdNode::State {
    std::shared_ptr<const Scenario> scenario;
    osg::ref_ptr<osg::Geometry> dots = new osg::Geometry;
    std::vector<osg::Vec3f> positions;
    std::vector<std::uint8_t> species;
    Frame frame;

    [[nodiscard]] const Species& kind(AnimalId id) const {
        return scenario->settings.conditions().species[species[id]];
    }
};

osg::Vec3f fear_colour(float fear) {
    return osg::Vec3f(0.95F, 0.95F, 0.9F) * (1 - fear) + osg::Vec3f(0.75F, 0.05F, 0.7F) * fear;
}

HerdNode::HerdNode(std::shared_ptr<const Scenario> scenario) : state_(std::make_unique<State>()) {
    state_->scenario = std::move(scenario);
    state_->dots->getOrCreateStateSet()->setAttribute(new osg::Point(5));
    state_->dots->getOrCreateStateSet()->setMode(GL_LIGHTING, osg::StateAttribute::OFF);
}

HerdNode::~HerdNode() = default;

osg::Node* HerdNode::node() { return state_->dots; }

void HerdNode::move(const Moment& moment, const std::vector<std::uint8_t>& species) {
    using enum Frame::Column;
    state_->frame = *moment.before;
    state_->species = species;
    state_->positions.clear();
    for (std::size_t id = 0; id < moment.before->size(); ++id) {
        const auto metres = [&](Frame::Column column) {
            return std::lerp(static_cast<float>((*moment.before)[column][id]),
                             static_cast<float>((*moment.after)[column][id]), moment.blend) /
                   1000;
        };
        state_->positions.emplace_back(metres(x), metres(y), metres(z));
    }
}

void HerdNode::show(const HerdView& view) {
    const osg::ref_ptr points = new osg::Vec3Array;
    for (AnimalId id = 0; id < count(); ++id)
        if (present(id) && view.left_out != id) points->push_back(eye_point(id));
    state_->dots->setVertexArray(points);
    state_->dots->setPrimitiveSetList(
        {new osg::DrawArrays(GL_POINTS, 0, static_cast<int>(points->size()))});
}

std::size_t HerdNode::count() const { return state_->positions.size(); }
bool HerdNode::present(AnimalId id) const {
    return state_->frame[Frame::Column::posture][id] != static_cast<int>(Posture::absent);
}
osg::Vec3f HerdNode::position(AnimalId id) const { return state_->positions[id]; }
float HerdNode::heading(AnimalId id) const {
    return osg::DegreesToRadians(static_cast<float>(state_->frame[Frame::Column::heading][id]) /
                                 100);
}
float HerdNode::radius_m(AnimalId id) const {
    return radius_of(state_->kind(id), state_->scenario->seed, id);
}
float HerdNode::height_m(AnimalId id) const { return state_->kind(id).height_m; }
osg::Vec3f HerdNode::eye_point(AnimalId id) const {
    return position(id) + osg::Vec3f(0, 0, height_m(id));
}

}  // namespace skittish
