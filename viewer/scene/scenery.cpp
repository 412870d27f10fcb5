#include "viewer/scene/scenery.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <fstream>
#include <osg/AlphaFunc>
#include <osg/Geometry>
#include <osg/Material>
#include <osg/MatrixTransform>
#include <osgDB/Registry>

#include "common/text.hpp"
#include "figure/land/scenery.hpp"
#include "viewer/animals/textures.hpp"

namespace skittish::viewer {
namespace {

namespace fs = std::filesystem;

bool is_on_disk(const std::string& path, const std::string& bytes) {
    std::error_code absent;
    if (fs::file_size(path, absent) != bytes.size()) return false;
    std::string found(bytes.size(), '\0');
    std::ifstream(path, std::ios::binary).read(found.data(), std::ssize(found));
    return found == bytes;
}

/// Keeps a model from naming a texture on the network.
class LocalImages : public osgDB::ReadFileCallback {
  public:
    osgDB::ReaderWriter::ReadResult readImage(const std::string& name,
                                              const osgDB::Options* options) override {
        if (name.find("://") != std::string::npos) return {};
        return ReadFileCallback::readImage(name, options);
    }
};

osg::ref_ptr<osg::Node> read_file(const fs::path& path) {
    const osg::ref_ptr options = new osgDB::Options;
    options->setReadFileCallback(new LocalImages);
    return osgDB::Registry::instance()->readNode(fs::absolute(path), options).getNode();
}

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

// The user's own file is better than the copy, since OpenSceneGraph keeps its smoothness and its
// gloss. But the copy may be a stranger's, and some formats can run scripts or fetch more files, so
// only skittish-mesh reads that.
osg::ref_ptr<osg::Node> read_model(const Model& scenario, const Scenery& scenery) {
    if (!is_on_disk(scenery.model, scenario.recipe.files.at(scenery.model)))
        return node_of(figure::land::mesh_of(scenario, scenery));
    const osg::ref_ptr model = read_file(scenery.model);
    if (!model || !(model->getBound().radius() > 0) || !std::isfinite(model->getBound().radius())) {
        throw InputError(
            scenery.where,
            fmt::format("cannot read the model {}: expected some faces, in a format "
                        "that OpenSceneGraph reads, such as .obj, .ac, .stl, .ply or .3ds",
                        excerpt(scenery.model, 200)));
    }
    return model;
}

}  // namespace

osg::ref_ptr<osg::Group> load_scenery(const Model& scenario, const Ground& ground) {
    const osg::ref_ptr group = new osg::Group;
    std::map<std::string, osg::ref_ptr<osg::Node>> models;
    for (const Scenery& scenery : scenario.scenery) {
        osg::ref_ptr<osg::Node>& model = models[scenery.model];
        if (!model) model = read_model(scenario, scenery);
        const osg::ref_ptr placed = new osg::MatrixTransform(
            osg::Matrix::scale(Vec3(1, 1, 1) * scenery.scale) *
            osg::Matrix::rotate(osg::DegreesToRadians(scenery.heading_degrees), osg::Z_AXIS) *
            osg::Matrix::translate(ground.at(scenery.place, scenery.above_ground_m)));
        placed->addChild(model);
        group->addChild(placed);
    }
    return group;
}

}  // namespace skittish::viewer
