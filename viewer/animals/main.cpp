// skittish-mesh MODEL OUT: writes a model for import_models in figure/model.hpp. First come the
// count and the names of its textures. Each triangle is then three corners, a colour and three
// places in a texture, all as floats, and the number of that texture from 1, or 0.

#include <sys/resource.h>
#include <osg/Geometry>
#include <osg/Material>
#include <osg/Texture>
#include <osg/Transform>
#include <osg/TriangleIndexFunctor>
#include <osgDB/FileNameUtils>
#include <osgDB/Registry>

#include <span>

#include "common/bytes.hpp"
#include "common/error.hpp"
#include "common/os/output_file.hpp"
#include "common/os/process.hpp"
#include "common/text.hpp"

namespace skittish {
namespace {

/// A model may have come in a stranger's recording, so it gets no other file, near or far. For
/// a picture it gets a blank that remembers the name.
class NoOtherFiles : public osgDB::ReadFileCallback {
    using Result = osgDB::ReaderWriter::ReadResult;

  public:
    Result readObject(const std::string& /*name*/, const osgDB::Options* /*options*/) override {
        return Result::FILE_NOT_FOUND;
    }
    Result readImage(const std::string& name, const osgDB::Options* /*options*/) override {
        const osg::ref_ptr blank = new osg::Image;
        blank->allocateImage(1, 1, 1, GL_RGB, GL_UNSIGNED_BYTE);
        std::fill_n(blank->data(), 3, 0);
        blank->setFileName(name);
        return blank.get();
    }
    Result readNode(const std::string& /*name*/, const osgDB::Options* /*options*/) override {
        return Result::FILE_NOT_FOUND;
    }
};

/// Some plug-ins ask whether a picture is there before they ask for it. Only the materials
/// really are, beside the model.
class EveryFileIsThere : public osgDB::FindFileCallback {
  public:
    std::string findDataFile(const std::string& name, const osgDB::Options* options,
                             osgDB::CaseSensitivity sensitivity) override {
        return name.ends_with(".mtl") ? FindFileCallback::findDataFile(name, options, sensitivity)
                                      : name;
    }
};

struct CornerList {
    std::vector<std::array<unsigned, 3>> triangles;

    void operator()(unsigned a, unsigned b, unsigned c) { triangles.push_back({a, b, c}); }
};

class Flattener : public osg::NodeVisitor {
  public:
    Flattener(Bytes& out, std::string folder)
        : osg::NodeVisitor(TRAVERSE_ACTIVE_CHILDREN), out_(out), folder_(std::move(folder) + '/') {}

    [[nodiscard]] const std::vector<std::string>& textures() const { return textures_; }

    using osg::NodeVisitor::apply;
    void apply(osg::Geometry& geometry) override {
        const auto* const places = dynamic_cast<const osg::Vec3Array*>(geometry.getVertexArray());
        if (places == nullptr) return;
        const osg::Matrixd to_model = osg::computeLocalToWorld(getNodePath());
        osg::TriangleIndexFunctor<CornerList> corners;
        geometry.accept(corners);
        const auto* const texels =
            dynamic_cast<const osg::Vec2Array*>(geometry.getTexCoordArray(0));
        const std::uint32_t texture =
            texels && texels->size() >= places->size() ? texture_number() : 0;
        for (const auto& triangle : corners.triangles) {
            if (std::ranges::max(triangle) >= places->size())
                throw InputError("a face has a corner that does not exist");
            for (const unsigned corner : triangle) put((*places)[corner] * to_model);
            const osg::Vec4f colour = colour_of(geometry, triangle[0]);
            put({share(colour.r()), share(colour.g()), share(colour.b())});
            for (const unsigned corner : triangle) {
                const osg::Vec2f texel = texture > 0 ? (*texels)[corner] : osg::Vec2f();
                for (const float value : {texel.x(), texel.y()})
                    out_.put(std::abs(value) < 1e5F ? value : 0);
            }
            out_.put(texture);
        }
    }

  private:
    static float share(float value) { return value > 0 ? std::min(value, 1.0F) : 0; }

    void put(const osg::Vec3f& vector) {
        for (const float value : {vector.x(), vector.y(), vector.z()}) out_.put(value);
    }

    /// The nearest material's, unless that defers to the vertices' own colours.
    [[nodiscard]] osg::Vec4f colour_of(const osg::Geometry& geometry, unsigned corner) const {
        const osg::Material* material = nullptr;
        for (const osg::Node* const node : getNodePath()) {
            const osg::StateSet* const state = node->getStateSet();
            const auto* const own =
                state ? state->getAttribute(osg::StateAttribute::MATERIAL) : nullptr;
            if (own) material = dynamic_cast<const osg::Material*>(own);
        }
        const auto* const colours = dynamic_cast<const osg::Vec4Array*>(geometry.getColorArray());
        if (colours && !colours->empty() &&
            (!material || material->getColorMode() != osg::Material::OFF)) {
            return (*colours)[corner < colours->size() ? corner : 0];
        }
        return material ? material->getDiffuse(osg::Material::FRONT)
                        : osg::Vec4f(0.8F, 0.8F, 0.8F, 1);
    }

    /// Of the nearest picture in the first unit, which is the one that colours a face.
    std::uint32_t texture_number() {
        std::string name;
        for (const osg::Node* const node : getNodePath()) {
            const osg::StateSet* const state = node->getStateSet();
            const auto* const own = dynamic_cast<const osg::Texture*>(
                state ? state->getTextureAttribute(0, osg::StateAttribute::TEXTURE) : nullptr);
            if (own && own->getNumImages() > 0 && own->getImage(0))
                name = own->getImage(0)->getFileName();
        }
        if (name.starts_with(folder_)) name.erase(0, folder_.size());
        return name.empty() ? 0 : static_cast<std::uint32_t>(intern(textures_, name) + 1);
    }

    ByteWriter out_;
    std::string folder_;  ///< the model's, which some plug-ins put before a picture's name
    std::vector<std::string> textures_;
};

int convert(const std::string& model, const std::string& out_path) {
    const std::string extension = osgDB::getLowerCaseFileExtension(model);
    // These plug-ins run a file, or unpack it with the shell, rather than read it.
    constexpr auto programs = std::to_array<std::string_view>({"lua", "p3d", "tgz", "osgtgz"});
    osgDB::Registry& registry = *osgDB::Registry::instance();
    registry.setReadFileCallback(new NoOtherFiles);
    registry.setFindFileCallback(new EveryFileIsThere);
    osgDB::ReaderWriter* const reader = std::ranges::count(programs, extension) == 0
                                            ? registry.getReaderWriterForExtension(extension)
                                            : nullptr;
    if (reader == nullptr) throw InputError("no plug-in reads models that end in ." + extension);

    const osg::ref_ptr options = new osgDB::Options("noRotation");
    osgDB::ReaderWriter::ReadResult result = reader->readNode(model, options);
    if (!result.validNode()) throw InputError("it is not a well-formed ." + extension + " model");
    Bytes triangles;
    Flattener flattener(triangles, osgDB::getFilePath(model));
    result.getNode()->accept(flattener);

    Bytes names;
    ByteWriter head(names);
    head.put(static_cast<std::uint32_t>(flattener.textures().size()));
    for (const std::string& name : flattener.textures()) head.put_text(name);

    OutputFile out(out_path);
    out.write(text_of(names));
    out.write(text_of(triangles));
    out.finish();
    return exit_done;
}

}  // namespace
}  // namespace skittish

int main(int count, char** words) {
    return skittish::guarded_main([&] {
        if (count != 3) throw skittish::InputError("usage: skittish-mesh MODEL OUT");
        // Some plug-ins never return from a file that is cut short.
        const rlimit seconds{20, 20};
        const rlimit no_core{0, 0};
        setrlimit(RLIMIT_CPU, &seconds);
        setrlimit(RLIMIT_CORE, &no_core);
        const std::span arguments(words, 3);
        return skittish::convert(arguments[1], arguments[2]);
    });
}
