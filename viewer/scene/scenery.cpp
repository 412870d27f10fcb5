#include "viewer/scene/scenery.hpp"

#include <osg/AlphaFunc>
#include <osg/Geometry>
#include <osg/Material>
#include <osg/MatrixTransform>

#include "figure/land/scenery.hpp"
#include "viewer/animals/textures.hpp"

namespace skittish::viewer {
namespace {

/// With flat faces.
osg::ref_ptr<osg::Node> node_of(const figure::Mesh& mesh) {
    const osg::ref_ptr group = new osg::Group;
    for (const auto& [texture, first, count] : mesh.patches) {
        const osg::ref_ptr places = new osg::Vec3Array;
        const osg::ref_ptr normals = new osg::Vec3Array;
        const osg::ref_ptr colours = new osg::Vec4Array;
        const osg::ref_ptr texels = new osg::Vec2Array;
        for (const std::uint32_t corner : std::span(mesh.corners).subspan(first, count)) {
            const figure::Mesh::Vertex& vertex = mesh.vertices[corner];
            places->push_back(to_osg(vertex.at));
            colours->push_back(opaque(vertex.colour));
            texels->push_back({vertex.texel.x, vertex.texel.y});
            if (places->size() % 3 != 0) continue;
            const auto face = std::span(places->asVector()).last<3>();
            normals->resize(places->size(), unit((face[1] - face[0]) ^ (face[2] - face[0])));
        }
        const osg::ref_ptr geometry = new osg::Geometry;
        geometry->setVertexArray(places);
        geometry->setNormalArray(normals, osg::Array::BIND_PER_VERTEX);
        geometry->setColorArray(colours, osg::Array::BIND_PER_VERTEX);
        geometry->setTexCoordArray(0, texels);
        geometry->addPrimitiveSet(new osg::DrawArrays(GL_TRIANGLES, 0, static_cast<int>(count)));
        if (texture)
            geometry->getOrCreateStateSet()->setTextureAttributeAndModes(
                0, texture_of(texture->pixels));
        group->addChild(geometry);
    }
    const osg::ref_ptr material = new osg::Material;
    material->setColorMode(osg::Material::AMBIENT_AND_DIFFUSE);
    osg::StateSet& state = *group->getOrCreateStateSet();
    state.setAttribute(material);
    state.setAttributeAndModes(new osg::AlphaFunc(osg::AlphaFunc::GEQUAL, 0.5F));
    return group;
}

}  // namespace

osg::ref_ptr<osg::Group> load_scenery(const Model& scenario, const Ground& ground) {
    const osg::ref_ptr group = new osg::Group;
    std::map<std::string, osg::ref_ptr<osg::Node>> models;
    for (const auto& [key, mesh] : figure::land::scenery_meshes(scenario))
        models[key] = node_of(mesh);
    for (const Scenery& scenery : scenario.scenery) {
        const auto [turn, place] = figure::land::placement_of(scenery, ground);
        const osg::ref_ptr placed = new osg::MatrixTransform(
            osg::Matrix::scale(Vec3(1, 1, 1) * scenery.scale) *
            osg::Matrix::rotate(osg::Quat(turn.x, turn.y, turn.z, turn.w)) *
            osg::Matrix::translate(to_osg(place)));
        placed->addChild(models[scenery.model]);
        group->addChild(placed);
    }
    return group;
}

}  // namespace skittish::viewer
