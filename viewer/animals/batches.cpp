#include "viewer/animals/batches.hpp"

#include <osg/BlendFunc>
#include <osg/Depth>
#include <osg/Program>
#include <osg/TextureBuffer>
#include <osg/VertexAttribDivisor>

#include "viewer/animals/textures.hpp"

namespace skittish::viewer {
namespace {

using figure::Detail;

/// The first of the attributes that no driver shares with a vertex's place or colour.
constexpr unsigned first_instance_attribute = 5;
/// After the ground and before all that stands on it, which a shadow must not darken.
constexpr int shadow_bin = -4;

constexpr auto herd_preamble = R"(#version 330 compatibility
uniform vec3 herd_eye, herd_to_sun, herd_sun, herd_ambient, herd_fog, herd_fear;
uniform float herd_fog_density;

float clearness(vec3 place) { return exp(-herd_fog_density * distance(place, herd_eye)); }
)";

constexpr auto body_vertex = R"(
layout(location = 5) in vec4 turn;   // a quaternion
layout(location = 6) in vec4 stand;  // where, and the scale
layout(location = 7) in vec4 looks;  // the pose's first joint, brightness, tint, and any coat's colour
uniform samplerBuffer herd_joints;
out vec3 offset;
flat out vec4 coat;
#ifdef TEXTURED
out vec2 texel;
flat out vec4 wash;  // the colour that fear or a dye gives it, and how much of that shows
#endif

vec3 rotated(vec4 q, vec3 v) { return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v); }

void main() {
    int joint = 2 * int(looks.x + gl_Color.a);
    vec3 posed = rotated(texelFetch(herd_joints, joint), gl_Vertex.xyz) +
                 texelFetch(herd_joints, joint + 1).xyz;
    offset = rotated(turn, posed) * stand.w;
    // Dark parts take less of the tint, so that a frightened sheep keeps its face.
    float lightness = min(1.6 * gl_Color.g, 1.0);
    vec3 dye = vec3((ivec3(looks.w) >> ivec3(16, 8, 0)) & 255) / 255.0;
    vec3 own = looks.w < 0.0 ? gl_Color.rgb * looks.y : dye * lightness;
    coat = vec4(mix(own, herd_fear * lightness, looks.z), clearness(stand.xyz));
#ifdef TEXTURED
    texel = gl_MultiTexCoord0.xy;
    wash = vec4(looks.w < 0.0 ? herd_fear : coat.rgb, looks.w < 0.0 ? looks.z : 1.0);
#endif
    gl_Position = gl_ModelViewProjectionMatrix * vec4(stand.xyz + offset, 1.0);
})";

// Each face's normal comes from the screen-space derivatives, so vertices can be shared.
constexpr auto body_fragment = R"(
in vec3 offset;
flat in vec4 coat;
#ifdef TEXTURED
uniform sampler2D herd_texture;
in vec2 texel;
flat in vec4 wash;
#endif

void main() {
    // A face that is seen edge on may give a vector of no length.
    vec3 across = cross(dFdx(offset), dFdy(offset));
    vec3 normal = across / max(length(across), 1e-18);
    // Light wraps a little way round fur and wool.
    float sunlit = max(0.8 * dot(normal, herd_to_sun) + 0.2, 0.0);
    vec3 light = herd_ambient * (1.0 + 0.14 * normal.z) + 0.9 * herd_sun * sunlit;
    vec3 colour = coat.rgb;
#ifdef TEXTURED
    vec4 paint = texture(herd_texture, texel);
    if (paint.a < 0.5) discard;
    colour = mix(paint.rgb, wash.rgb * (0.4 + 0.6 * min(1.6 * paint.g, 1.0)), wash.a);
#endif
    gl_FragColor = vec4(mix(herd_fog, colour * light, coat.a), 1.0);
})";

constexpr auto shadow_vertex = R"(
layout(location = 5) in vec4 ground;  // where, and the body's height over it
layout(location = 6) in vec4 axes;    // the heading, and the half sizes along and across it
layout(location = 7) in vec4 slope;
out vec2 corner;
flat out float darkness;

void main() {
    corner = gl_Vertex.xy;
    vec2 spread = axes.xy * corner.x * axes.z + vec2(-axes.y, axes.x) * corner.y * axes.w;
    // A low sun draws it out, but it stays at the feet, which is what sets a body on the ground.
    vec2 thrown = -herd_to_sun.xy / max(herd_to_sun.z, 0.45) * 0.5 * ground.w;
    vec2 away = thrown / max(length(thrown), 1e-4);
    spread += thrown * (1.0 + dot(spread, away) / max(length(spread), 1e-4));
    vec4 seen = gl_ModelViewMatrix * vec4(ground.xyz + vec3(spread, dot(spread, slope.xy)), 1.0);
    darkness = (0.3 + 0.4 * min(herd_sun.g, 0.6)) * clearness(ground.xyz);
    // Toward the eye, to clear a ground mesh that is coarser than the terrain.
    gl_Position = gl_ProjectionMatrix * vec4(seen.xyz * 0.95, 1.0);
})";

constexpr auto shadow_fragment = R"(
in vec2 corner;
flat in float darkness;

void main() {
    gl_FragColor = vec4(0.02, 0.04, 0.06, darkness * (1.0 - smoothstep(0.3, 1.0, length(corner))));
})";

osg::ref_ptr<osg::Program> program_of(const char* name, const std::string& vertex,
                                      const std::string& fragment) {
    const osg::ref_ptr program = new osg::Program;
    program->setName(name);
    program->addShader(new osg::Shader(osg::Shader::VERTEX, herd_preamble + vertex));
    program->addShader(new osg::Shader(osg::Shader::FRAGMENT, herd_preamble + fragment));
    return program;
}

osg::Group& add_group(osg::Group& parent, const char* name, const char* vertex,
                      const char* fragment) {
    const osg::ref_ptr group = new osg::Group;
    group->getOrCreateStateSet()->setAttribute(program_of(name, vertex, fragment));
    parent.addChild(group);
    return *group;
}

/// Textured faces have a program of their own, so that plain ones pay nothing for it.
void paint_with(const figure::Texture& texture, osg::StateSet& state) {
    const std::string textured = "#define TEXTURED\n";
    state.setAttribute(
        program_of("textured animals", textured + body_vertex, textured + body_fragment));
    state.setTextureAttribute(1, texture_of(texture.pixels));
    state.addUniform(new osg::Uniform("herd_texture", 1));
}

osg::Group& add_shadow_group(osg::Group& parent) {
    osg::Group& group = add_group(parent, "shadows", shadow_vertex, shadow_fragment);
    osg::StateSet& state = *group.getStateSet();
    state.setAttributeAndModes(new osg::BlendFunc);
    state.setAttribute(new osg::Depth(osg::Depth::LEQUAL, 0, 1, false));
    state.setRenderBinDetails(shadow_bin, "RenderBin");
    return group;
}

figure::Mesh unit_square() {
    return {{{{-1, -1, 0}}, {{1, -1, 0}}, {{1, 1, 0}}, {{-1, 1, 0}}},
            {0, 1, 2, 0, 2, 3},
            {{.count = 6}}};
}

osg::Vec4f packed(glm::vec3 xyz, float w) { return {xyz.x, xyz.y, xyz.z, w}; }
osg::Vec4f packed(glm::quat turn) { return {turn.x, turn.y, turn.z, turn.w}; }

}  // namespace

Batch::Batch(osg::Group& parent, const figure::Mesh& mesh) : triangles_(mesh.triangles()) {
    const osg::ref_ptr places = new osg::Vec3Array;
    const osg::ref_ptr colours = new osg::Vec4Array;
    const osg::ref_ptr texels = new osg::Vec2Array;
    for (const figure::Mesh::Vertex& vertex : mesh.vertices) {
        places->push_back({vertex.at.x, vertex.at.y, vertex.at.z});
        colours->push_back(packed(vertex.colour, vertex.joint));
        texels->push_back({vertex.texel.x, vertex.texel.y});
    }
    for (osg::ref_ptr<osg::Vec4Array>& vectors : vectors_) {
        vectors = new osg::Vec4Array;
        // A buffer of its own, so that the mesh is not sent again when this grows.
        vectors->setVertexBufferObject(new osg::VertexBufferObject);
    }
    for (const auto& [texture, first, count] : mesh.patches) {
        osg::Geometry& geometry = *patches_.emplace_back(new osg::Geometry);
        geometry.setDataVariance(osg::Object::DYNAMIC);
        geometry.setUseDisplayList(false);
        geometry.setUseVertexBufferObjects(true);
        geometry.setVertexArray(places);
        geometry.setColorArray(colours, osg::Array::BIND_PER_VERTEX);
        geometry.addPrimitiveSet(new osg::DrawElementsUInt(
            GL_TRIANGLES, static_cast<unsigned>(count), &mesh.corners[first]));
        // The mesh's own bounds say nothing of where its instances are.
        geometry.setComputeBoundingBoxCallback(new osg::Drawable::ComputeBoundingBoxCallback);
        osg::StateSet& state = *geometry.getOrCreateStateSet();
        for (unsigned attribute = first_instance_attribute; const auto& vectors : vectors_) {
            geometry.setVertexAttribArray(attribute, vectors, osg::Array::BIND_PER_VERTEX);
            state.setAttribute(new osg::VertexAttribDivisor(attribute++, 1));
        }
        if (texture) {
            geometry.setTexCoordArray(0, texels);
            paint_with(*texture, state);
        }
        geometry.setNodeMask(0);
        parent.addChild(&geometry);
    }
}

void Batch::clear() {
    for (const auto& vectors : vectors_) vectors->clear();
}

void Batch::add(const osg::Vec4f& first, const osg::Vec4f& second, const osg::Vec4f& third) {
    vectors_[0]->push_back(first);
    vectors_[1]->push_back(second);
    vectors_[2]->push_back(third);
}

void Batch::finish(const osg::BoundingBox& bounds) {
    for (const auto& vectors : vectors_) vectors->dirty();
    for (const auto& geometry : patches_) {
        geometry->getPrimitiveSet(0)->setNumInstances(static_cast<int>(instances()));
        // To OpenSceneGraph no instances means one plain draw.
        geometry->setNodeMask(instances() == 0 ? 0 : ~0U);
        geometry->setInitialBound(bounds);
    }
}

InstanceGroup::InstanceGroup(osg::Group& parent, const figure::Figure& figure) : figure_(&figure) {
    osg::Group& group = add_group(parent, "animals", body_vertex, body_fragment);
    for (const Detail detail : {Detail::near, Detail::middle, Detail::far}) {
        const figure::Mesh mesh = mesh_of(figure, detail);
        for (const auto& vertex : mesh.vertices) extent_ = glm::max(extent_, glm::abs(vertex.at));
        batches_.emplace_back(group, mesh);
    }
    for (std::size_t move = 0; move < figure::move_names.size(); ++move)
        add_pose(pose_of(figure, static_cast<figure::Move>(move), 1));

    const osg::ref_ptr table = new osg::TextureBuffer;
    table->setInternalFormat(GL_RGBA32F_ARB);
    table->setBufferData(joints_);
    osg::StateSet& state = *group.getStateSet();
    state.setTextureAttribute(0, table);
    state.addUniform(new osg::Uniform("herd_joints", 0));
    // Users' models are not always closed, or wound one way.
    if (figure.models.empty()) state.setMode(GL_CULL_FACE, osg::StateAttribute::ON);
}

void InstanceGroup::clear() {
    joints_->resize(2 * figure::move_names.size() * figure_->joints.size());
    for (Batch& batch : batches_) batch.clear();
}

void InstanceGroup::add(const Member& member, Detail detail, const figure::Pose& pose) {
    add_member(member, detail, joints_->size() / 2);
    add_pose(pose);
}

void InstanceGroup::add_distant(const Member& member, figure::Move move) {
    add_member(member, Detail::far, index(move) * figure_->joints.size());
}

void InstanceGroup::finish(const osg::BoundingBox& bounds) {
    joints_->dirty();
    for (Batch& batch : batches_) batch.finish(bounds);
}

void InstanceGroup::add_pose(const figure::Pose& pose) {
    for (std::size_t joint = 0; joint < figure_->joints.size(); ++joint) {
        const figure::Transform skin = pose.skin(*figure_, static_cast<figure::JointIndex>(joint));
        joints_->push_back(packed(skin.rotation));
        joints_->push_back(packed(skin.translation, 0));
    }
}

void InstanceGroup::add_member(const Member& member, Detail detail, std::size_t first_joint) {
    batches_[index(detail)].add(packed(member.placement.rotation),
                                packed(member.placement.translation, member.scale),
                                {static_cast<float>(first_joint), member.brightness, member.tint,
                                 member.coat ? static_cast<float>(*member.coat) : -1});
}

Shadows::Shadows(osg::Group& parent) : batch_(add_shadow_group(parent), unit_square()) {}

void Shadows::add(glm::vec3 ground, Vec2 slope, float heading, Vec2 half_size, float height_m) {
    batch_.add(packed(ground, height_m),
               {std::cos(heading), std::sin(heading), half_size.x, half_size.y},
               {slope.x, slope.y, 0, 0});
}

void light_herd(osg::Node& root, const HerdView& view) {
    osg::StateSet& state = *root.getOrCreateStateSet();
    for (const auto& [name, value] : {std::pair{"herd_eye", view.eye},
                                      {"herd_to_sun", view.to_sun},
                                      {"herd_sun", view.sun_colour},
                                      {"herd_ambient", view.ambient_colour},
                                      {"herd_fog", view.fog_colour},
                                      {"herd_fear", fear_colour(1)}}) {
        state.getOrCreateUniform(name, osg::Uniform::FLOAT_VEC3)->set(value);
    }
    state.getOrCreateUniform("herd_fog_density", osg::Uniform::FLOAT)->set(view.fog_density);
}

}  // namespace skittish::viewer
