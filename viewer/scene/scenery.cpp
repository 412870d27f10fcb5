#include "viewer/scene/scenery.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <fstream>
#include <osg/MatrixTransform>
#include <osgDB/Registry>

#include "common/os/output_file.hpp"
#include "common/text.hpp"

namespace skittish::viewer {
namespace {

namespace fs = std::filesystem;

/// A model in a recording may be a stranger's. OpenSceneGraph's other formats can run scripts or
/// fetch more files, so they are read only from the user's own disk.
constexpr auto plain_formats =
    std::to_array<std::string_view>({".obj", ".ac", ".stl", ".ply", ".3ds"});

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

/// Most of the readers take only a file.
osg::ref_ptr<osg::Node> read_copy(const std::string& bytes, const std::string& extension) {
    std::string folder = fs::temp_directory_path() / "skittish-XXXXXX";
    if (!mkdtemp(folder.data()))
        throw std::system_error(errno, std::generic_category(), "cannot make " + folder);
    const auto clear = [](const std::string* path) {
        std::error_code gone_already;
        fs::remove_all(*path, gone_already);
    };
    const std::unique_ptr<const std::string, decltype(clear)> cleared(&folder, clear);
    const std::string path = folder + "/model" + extension;
    OutputFile copy(path);
    copy.write(bytes);
    copy.finish();
    return read_file(path);
}

// The file itself is better than the copy, because its materials and textures lie beside it.
osg::ref_ptr<osg::Node> read_model(const Scenery& scenery, const std::string& bytes) {
    const std::string extension = lower_case(fs::path(scenery.model).extension().string());
    const std::string name = excerpt(scenery.model, 200);
    const bool on_disk = is_on_disk(scenery.model, bytes);
    if (!on_disk && !index_of(plain_formats, extension)) {
        throw InputError(scenery.where,
                         fmt::format("cannot find the model {}. Only {} is read from a recording's "
                                     "or a world's own copy",
                                     name, one_of(plain_formats)));
    }
    const osg::ref_ptr model = on_disk ? read_file(scenery.model) : read_copy(bytes, extension);
    if (!model || !(model->getBound().radius() > 0) || !std::isfinite(model->getBound().radius())) {
        throw InputError(scenery.where,
                         fmt::format("cannot read the model {}: expected some faces, in a format "
                                     "that OpenSceneGraph reads, such as {}",
                                     name, one_of(plain_formats)));
    }
    return model;
}

}  // namespace

osg::ref_ptr<osg::Group> load_scenery(const Model& scenario, const Ground& ground) {
    const osg::ref_ptr group = new osg::Group;
    std::map<std::string, osg::ref_ptr<osg::Node>> models;
    for (const Scenery& scenery : scenario.scenery) {
        osg::ref_ptr<osg::Node>& model = models[scenery.model];
        if (!model) model = read_model(scenery, scenario.recipe.files.at(scenery.model));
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
