#include "figure/glb/document.hpp"

#include <tiny_gltf.h>
#include <glm/gtc/color_space.hpp>
#include <glm/gtc/matrix_transform.hpp>

#include <filesystem>
#include <ostream>
#include <utility>

#include "common/version.hpp"
#include "figure/glb/landscape.hpp"
#include "figure/land/scenery.hpp"

namespace skittish::figure::glb {
namespace {

template <class Item>
int append(std::vector<Item>& items, Item item) {
    items.push_back(std::move(item));
    return static_cast<int>(items.size()) - 1;
}

tinygltf::Material material_named(const std::string& name, double roughness = 1) {
    tinygltf::Material material;
    material.name = name;
    material.pbrMetallicRoughness.metallicFactor = 0;
    material.pbrMetallicRoughness.roughnessFactor = roughness;
    material.doubleSided = true;
    return material;
}

/// Lets tinygltf write straight to the file.
class FileBuffer : public std::streambuf {
  public:
    explicit FileBuffer(OutputFile& file) : file_(&file) {}

  protected:
    std::streamsize xsputn(const char* bytes, std::streamsize count) override {
        file_->write({bytes, static_cast<std::size_t>(count)});
        return count;
    }

  private:
    OutputFile* file_;
};

class Document {
  public:
    Document() {
        model_.asset.generator = "Skittish " + std::string(product_version());
        model_.buffers.emplace_back();
        model_.defaultScene = append(model_.scenes, {});
        animation_.name = "herd";
        model_.materials.push_back(material_named("matte"));
    }

    void add_land(const LandPart& part) {
        tinygltf::Node still;
        still.name = part.name;
        still.mesh = add_mesh(part.name, part.mesh, false);
        if (part.is_water) {
            model_.meshes.back().primitives.front().material =
                append(model_.materials, material_named("water", 0.1));
        }
        model_.scenes[0].nodes.push_back(append(model_.nodes, still));
    }

    void add_scenery(const Model& scenario, const land::Countryside& ground) {
        for (const auto& [key, mesh] : land::scenery_meshes(scenario)) {
            tinygltf::Node placed;
            placed.name = std::filesystem::path(key).stem();
            placed.mesh = add_mesh(placed.name, mesh, false);
            for (const Scenery& scenery : scenario.scenery) {
                if (scenery.model != key) continue;
                const auto [turn, place] = land::placement_of(scenery, ground);
                const glm::vec3 at = to_gltf(place);
                placed.translation = {at.x, at.y, at.z};
                placed.rotation = {0, turn.z, 0, turn.w};
                placed.scale.assign(3, scenery.scale);
                model_.scenes[0].nodes.push_back(append(model_.nodes, placed));
            }
        }
    }

    void add_animal(const AnimalAnimation& animal, const Figure& figure, const std::string& kind) {
        const auto [shared, is_new] = shared_.try_emplace(&figure);
        if (is_new) {
            shared->second = {add_mesh(kind, mesh_of(figure, Detail::near), true),
                              add_inverse_binds(figure)};
        }
        const int stand = add_node(animal.name, animal.placement);
        node(stand).scale.assign(3, animal.scale.front().value.x);
        if (animal.scale.size() > 1) animate(stand, "scale", animal.scale, 3, "STEP");

        tinygltf::Skin skin;
        skin.name = animal.name;
        skin.inverseBindMatrices = shared->second.inverse_binds;
        for (std::size_t j = 0; j < figure.joints.size(); ++j) {
            const int joint = add_node(figure.joints[j].name, animal.joints[j]);
            node(j == 0 ? stand : skin.joints[figure.joints[j].parent]).children.push_back(joint);
            skin.joints.push_back(joint);
        }
        // A skinned mesh follows its joints and ignores its parents, so it is given none.
        tinygltf::Node body;
        body.name = animal.name + " body";
        body.mesh = shared->second.mesh;
        body.skin = append(model_.skins, std::move(skin));
        model_.scenes[0].nodes.push_back(stand);
        model_.scenes[0].nodes.push_back(append(model_.nodes, body));
    }

    void write(OutputFile& out) {
        if (!animation_.channels.empty()) model_.animations.push_back(std::move(animation_));
        FileBuffer buffer(out);
        std::ostream stream(&buffer);
        stream.exceptions(std::ios::badbit);  // or it would swallow the file's own error
        if (!tinygltf::TinyGLTF().WriteGltfSceneToStream(&model_, stream, false, true))
            throw std::runtime_error("tinygltf could not write the scene");
    }

  private:
    struct Shared {
        int mesh;
        int inverse_binds;
    };

    tinygltf::Node& node(int index) { return model_.nodes[static_cast<std::size_t>(index)]; }

    /// Every item is a multiple of four bytes, so all stay aligned.
    template <class Item>
    int add_accessor(const std::vector<Item>& items, int component, int type, int target = 0) {
        static_assert(sizeof(Item) % 4 == 0);
        std::vector<unsigned char>& data = model_.buffers[0].data;
        const ByteView bytes = std::as_bytes(std::span(items));
        // Keys share a view, which saves much of a large herd's JSON. Nothing else may share one.
        const bool is_keys = target == 0 && type != TINYGLTF_TYPE_MAT4;
        if (!(std::exchange(last_view_has_keys_, is_keys) && is_keys)) {
            tinygltf::BufferView view;
            view.buffer = 0;
            view.byteOffset = data.size();
            view.target = target;
            model_.bufferViews.push_back(view);
        }
        tinygltf::BufferView& view = model_.bufferViews.back();
        tinygltf::Accessor accessor;
        accessor.bufferView = static_cast<int>(model_.bufferViews.size()) - 1;
        accessor.byteOffset = view.byteLength;
        accessor.componentType = component;
        accessor.type = type;
        accessor.count =
            bytes.size() /
            static_cast<std::size_t>(
                tinygltf::GetComponentSizeInBytes(static_cast<std::uint32_t>(component)) *
                tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(type)));
        view.byteLength += bytes.size();
        data.insert(data.end(), text_of(bytes).begin(), text_of(bytes).end());
        return append(model_.accessors, std::move(accessor));
    }

    int material_of(const std::shared_ptr<const Texture>& texture) {
        const auto [known, is_new] = materials_.try_emplace(texture);
        if (!is_new) return known->second;
        std::vector<unsigned char>& data = model_.buffers[0].data;
        tinygltf::BufferView view;
        view.buffer = 0;
        view.byteOffset = data.size();
        view.byteLength = texture->file.size();
        data.insert(data.end(), texture->file.begin(), texture->file.end());
        data.resize((data.size() + 3) / 4 * 4);
        last_view_has_keys_ = false;

        tinygltf::Image image;
        image.mimeType = texture->media_type;
        image.bufferView = append(model_.bufferViews, view);
        tinygltf::Texture sampled;
        sampled.source = append(model_.images, image);
        tinygltf::Material material =
            material_named("texture " + std::to_string(model_.images.size()));
        material.pbrMetallicRoughness.baseColorTexture.index = append(model_.textures, sampled);
        material.alphaMode = "MASK";
        return known->second = append(model_.materials, material);
    }

    int add_mesh(const std::string& name, const Mesh& mesh, bool skinned) {
        std::vector<glm::vec3> places;
        std::vector<glm::vec3> colours;
        std::vector<glm::vec2> texels;
        std::vector<std::array<std::uint8_t, 4>> joints;
        glm::vec3 low(std::numeric_limits<float>::max());
        glm::vec3 high = -low;
        for (const Mesh::Vertex& vertex : mesh.vertices) {
            places.push_back(to_gltf(vertex.at));
            colours.push_back(glm::clamp(glm::convertSRGBToLinear(vertex.colour), 0.0F, 1.0F));
            texels.push_back(vertex.texel);
            joints.push_back({vertex.joint, 0, 0, 0});
            low = glm::min(low, places.back());
            high = glm::max(high, places.back());
        }
        constexpr int real = TINYGLTF_COMPONENT_TYPE_FLOAT;
        constexpr int vertices = TINYGLTF_TARGET_ARRAY_BUFFER;
        // With no normals, glTF asks for flat shading.
        tinygltf::Primitive faces;
        faces.mode = TINYGLTF_MODE_TRIANGLES;
        faces.attributes["POSITION"] = add_accessor(places, real, TINYGLTF_TYPE_VEC3, vertices);
        model_.accessors.back().minValues = {low.x, low.y, low.z};
        model_.accessors.back().maxValues = {high.x, high.y, high.z};
        faces.attributes["COLOR_0"] = add_accessor(colours, real, TINYGLTF_TYPE_VEC3, vertices);
        if (skinned) {
            faces.attributes["JOINTS_0"] = add_accessor(
                joints, TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE, TINYGLTF_TYPE_VEC4, vertices);
            faces.attributes["WEIGHTS_0"] =
                add_accessor(std::vector(places.size(), glm::vec4(1, 0, 0, 0)), real,
                             TINYGLTF_TYPE_VEC4, vertices);
        }
        if (std::ranges::any_of(mesh.patches,
                                [](const Mesh::Patch& patch) { return patch.texture != nullptr; }))
            faces.attributes["TEXCOORD_0"] =
                add_accessor(texels, real, TINYGLTF_TYPE_VEC2, vertices);
        tinygltf::Mesh whole;
        whole.name = name;
        for (const auto& [texture, first, count] : mesh.patches) {
            const auto corners = std::span(mesh.corners).subspan(first, count);
            faces.indices = add_accessor(std::vector(corners.begin(), corners.end()),
                                         TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT, TINYGLTF_TYPE_SCALAR,
                                         TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER);
            faces.material = material_of(texture);
            whole.primitives.push_back(faces);
            if (!texture) whole.primitives.back().attributes.erase("TEXCOORD_0");
        }
        return append(model_.meshes, std::move(whole));
    }

    int add_inverse_binds(const Figure& figure) {
        std::vector<glm::mat4> matrices;
        matrices.reserve(figure.joints.size());
        for (const Joint& joint : figure.joints)
            matrices.push_back(glm::translate(glm::mat4(1), -to_gltf(joint.at)));
        return add_accessor(matrices, TINYGLTF_COMPONENT_TYPE_FLOAT, TINYGLTF_TYPE_MAT4);
    }

    int add_node(const std::string& name, const Motion& motion) {
        const glm::vec4 at = motion.translation.keys().front().value;
        const glm::vec4 turn = motion.rotation.keys().front().value;
        tinygltf::Node first;
        first.name = name;
        first.translation = {at.x, at.y, at.z};
        first.rotation = {turn.x, turn.y, turn.z, turn.w};
        const int index = append(model_.nodes, std::move(first));
        if (!motion.translation.constant())
            animate(index, "translation", motion.translation.keys(), 3, "LINEAR");
        if (!motion.rotation.constant())
            animate(index, "rotation", motion.rotation.keys(), 4, "LINEAR");
        return index;
    }

    void animate(int target, const char* property, const std::vector<Curve::Key>& keys,
                 int components, const char* interpolation) {
        std::vector<float> times;
        std::vector<float> values;
        for (const Curve::Key& key : keys) {
            times.push_back(key.time_s);
            for (int c = 0; c < components; ++c) values.push_back(key.value[c]);
        }
        tinygltf::AnimationSampler sampler;
        sampler.interpolation = interpolation;
        sampler.input = add_accessor(times, TINYGLTF_COMPONENT_TYPE_FLOAT, TINYGLTF_TYPE_SCALAR);
        model_.accessors.back().minValues = {times.front()};
        model_.accessors.back().maxValues = {times.back()};
        sampler.output = add_accessor(values, TINYGLTF_COMPONENT_TYPE_FLOAT,
                                      components == 3 ? TINYGLTF_TYPE_VEC3 : TINYGLTF_TYPE_VEC4);
        tinygltf::AnimationChannel channel;
        channel.sampler = append(animation_.samplers, std::move(sampler));
        channel.target_node = target;
        channel.target_path = property;
        animation_.channels.push_back(std::move(channel));
    }

    tinygltf::Model model_;
    tinygltf::Animation animation_;
    std::map<const Figure*, Shared> shared_;
    std::map<std::shared_ptr<const Texture>, int> materials_{{nullptr, 0}};
    bool last_view_has_keys_ = false;
};

}  // namespace

void write(const Model& scenario, const FigureSet& figure_set,
           std::vector<AnimalAnimation> animations, OutputFile& out) {
    Document document;
    const land::Countryside ground(scenario.land);
    for (const LandPart& part : land_parts(scenario, ground)) document.add_land(part);
    document.add_scenery(scenario, ground);
    for (AnimalAnimation& animal : animations) {
        document.add_animal(animal, figure_set.figure(animal.species),
                            scenario.settings.conditions().species[animal.species].name);
        animal = {};  // its keys are in the document now
    }
    document.write(out);
}

}  // namespace skittish::figure::glb
