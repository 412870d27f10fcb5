#include "viewer/scene/materials.hpp"

#include <osg/BlendFunc>
#include <osg/Depth>
#include <osg/Program>
#include <osg/StateSet>
#include <string>

// Software rendering pays for every pixel, so light and haze are worked out at vertices, and no
// fragment makes more than three texture look-ups.
namespace skittish::viewer {
namespace {

constexpr auto preamble = R"(#version 330 compatibility
uniform vec3 land_eye, land_to_sun, land_sun, land_ambient, land_zenith, land_horizon;
uniform float land_haze_per_m, land_night, land_time;
uniform vec2 land_wind;
uniform sampler2D land_noise;

vec3 light_on(vec3 normal) {
    return land_ambient * (0.8 + 0.2 * normal.z) + land_sun * max(dot(normal, land_to_sun), 0.0);
}
)";

constexpr auto vertex_preamble = R"(
out vec3 place, normal;
centroid out vec4 colour;
centroid out float haze;

// `pull` brings the vertex toward the eye without moving it on the screen.
void emit(vec4 vertex, float pull) {
    vec4 seen = gl_ModelViewMatrix * vertex;
    float distance_m = length(seen.xyz);
    place = vertex.xyz;
    normal = gl_Normal;
    colour = gl_Color;
    haze = 1.0 - exp(-land_haze_per_m * distance_m);
    gl_Position = gl_ProjectionMatrix * vec4(seen.xyz * (1.0 - pull), 1.0);
}
)";

constexpr auto fragment_preamble = R"(
in vec3 place, normal;
centroid in vec4 colour;
centroid in float haze;

void paint(vec3 rgb, float alpha) { gl_FragColor = vec4(mix(rgb, land_horizon, haze), alpha); }
)";

constexpr auto draped_vertex = "void main() { emit(gl_Vertex + vec4(0, 0, 0.03, 0), 0.08); }";
constexpr auto plain_fragment = "void main() { paint(colour.rgb, 1.0); }";

constexpr auto solid_vertex = R"(
void main() {
    emit(gl_Vertex, 0.0);
    colour.rgb *= light_on(gl_Normal);
})";

constexpr auto ground_vertex = R"(
void main() {
    emit(gl_Vertex, 0.0);
    normal = light_on(gl_Normal);
})";

constexpr auto ground_fragment = R"(
uniform sampler2D land_sward;
uniform vec3 land_sward_window;  // its south-west corner, and 1 / its side

void main() {
    vec4 grain = texture(land_noise, place.xy / 23.0) - 0.5;
    vec2 cell = (place.xy + 2.5 * grain.gb - land_sward_window.xy) * land_sward_window.z;
    float eaten = 1.0 - textureLod(land_sward, cell, 0.0).r;
    vec3 turf = mix(colour.rgb, vec3(0.62, 0.62, 0.33), min(3.0 * eaten, 1.0));
    turf = mix(turf, vec3(0.50, 0.40, 0.27), smoothstep(0.5, 1.0, eaten + 0.4 * grain.a));
    float nap = texture(land_noise, place.yx / 3.1).r - 0.5;
    paint(turf * (1.0 + 0.24 * grain.r + 0.26 * nap) * normal, 1.0);
})";

constexpr auto water_fragment = R"(
void main() {
    vec2 drift = land_time * (0.004 * land_wind + 0.003);
    vec4 swell = texture(land_noise, place.xy / 31.0) - 0.5;
    vec2 ripple = texture(land_noise, place.xy / 17.0 - drift).gb - 0.5;
    vec3 sight = normalize(place - land_eye);
    vec3 mirrored = reflect(sight, normalize(vec3(0.22 * ripple, 1.0)));
    float depth_m = normal.x + 0.9 * swell.g + 0.15;

    vec3 light = light_on(vec3(0, 0, 1));
    vec3 bed = mix(vec3(0.36, 0.45, 0.38), colour.rgb, smoothstep(0.0, 2.0, depth_m)) * light;
    vec3 sky = mix(land_horizon, land_zenith, sqrt(clamp(1.6 * mirrored.z, 0.0, 1.0)));
    vec3 water = mix(bed, sky, 0.15 + 0.65 * pow(max(1.0 - abs(sight.z), 0.0), 3.0)) +
                 land_sun * pow(max(dot(mirrored, land_to_sun), 0.0), 120.0);
    vec3 mud = vec3(0.47, 0.41, 0.29) * (1.0 + 0.4 * swell.r) * light;
    paint(mix(mud, water, smoothstep(-0.08, 0.12, depth_m)), smoothstep(-0.9, -0.35, depth_m));
})";

constexpr auto sketch_fragment = R"(
void main() {
    float cover = smoothstep(0.0, 1.0, (1.0 - length(normal.xy)) / max(normal.z, 1e-4));
    paint(colour.rgb, colour.a * cover);
})";

// The normal holds the decimal logarithm of each pheromone's strength, in thresholds of smell.
constexpr auto scent_fragment = R"(
uniform vec3 land_scent_colours[3];

void main() {
    vec4 sum = vec4(0);
    for (int odour = 2; odour >= 0; --odour) {
        float decades = normal[odour];
        float edge = 1.0 - smoothstep(0.4, 1.6, abs(decades) / max(fwidth(decades), 1e-5));
        float fill = 0.1 * smoothstep(-1.0, 0.0, decades) + 0.56 * smoothstep(-0.6, 3.2, decades);
        float alpha = max(0.9 * edge, fill);
        sum = mix(sum, vec4(mix(land_scent_colours[odour], vec3(1), 0.35 * edge), 1), alpha);
    }
    paint(sum.rgb / max(sum.a, 1e-4), sum.a);
})";

constexpr auto tuft_vertex = R"(
uniform vec3 land_tufts;  // where they are fullest, and how far they reach

void main() {
    float grown = 1.0 - smoothstep(0.5, 0.88, distance(gl_Vertex.xy, land_tufts.xy) / land_tufts.z);
    float gust = 0.6 + 0.4 * sin(2.5 * land_time - dot(gl_Vertex.xy, vec2(0.6, 0.4)));
    vec2 bend = land_wind / (4.0 + length(land_wind)) * gust * gl_Normal.z;
    emit(gl_Vertex + vec4(gl_Normal + vec3(bend, 0), 0) * grown, 0.0);
    colour.rgb *= light_on(vec3(0, 0, 1));
})";

// The mesh is a cube about the eye, which its depth range puts on the far plane.
constexpr auto sky_vertex = R"(
void main() {
    emit(gl_Vertex, 0.0);
    vec4 clip = gl_ProjectionMatrix * vec4(mat3(gl_ModelViewMatrix) * gl_Vertex.xyz, 1.0);
    gl_Position = vec4(clip.xy, 0.0, clip.w);
})";

constexpr auto sky_fragment = R"(
void main() {
    vec3 way = normalize(place);
    float up = max(way.z, 0.0);
    vec3 sky = mix(land_zenith, land_horizon, exp(-5.0 * up));

    vec3 star = 260.0 * way;
    float lot = fract(sin(dot(floor(star), vec3(12.99, 78.23, 37.72))) * 43758.55);
    sky += land_night * step(0.99, lot) * (1.0 - smoothstep(0.1, 0.45, length(fract(star) - 0.5)));

    float off_sun = distance(way, land_to_sun);
    float disc = 1.0 - smoothstep(0.018, 0.022, off_sun);
    sky += land_sun * (0.5 * exp(-5.0 * off_sun) + 4.0 * disc);

    vec2 overhead = 0.11 * way.xy / (up + 0.16) - 0.0002 * land_time * land_wind;
    float cloud = textureLod(land_noise, overhead, 0.0).a;
    vec3 lit = land_ambient + 0.75 * land_sun;
    lit = mix(min(lit, 1.0), land_horizon * 0.95, smoothstep(0.6, 0.85, cloud));
    float cover = smoothstep(0.5, 0.62, cloud) * smoothstep(0.01, 0.09, up);
    gl_FragColor = vec4(mix(sky, lit, 0.9 * cover), 1.0);
})";

struct MaterialSource {
    const char* name;
    const char* vertex;
    const char* fragment;
    bool blended;
};

MaterialSource recipe_of(Material material) {
    switch (material) {
        case Material::ground: return {"ground", ground_vertex, ground_fragment, false};
        case Material::water: return {"water", draped_vertex, water_fragment, true};
        case Material::scent: return {"scent", draped_vertex, scent_fragment, true};
        case Material::tufts: return {"tufts", tuft_vertex, plain_fragment, false};
        case Material::solid: return {"solid", solid_vertex, plain_fragment, false};
        case Material::sky: return {"sky", sky_vertex, sky_fragment, false};
        default: return {"sketch", draped_vertex, sketch_fragment, true};
    }
}

}  // namespace

osg::ref_ptr<osg::StateSet> state_of(Material material) {
    const osg::ref_ptr state = new osg::StateSet;
    // The animals are in bin 0, and the transparent parts of models in bin 10.
    state->setRenderBinDetails(static_cast<int>(material) - static_cast<int>(Material::solid) +
                                   (material == Material::mist ? 10 : 0),
                               "RenderBin");
    const MaterialSource recipe = recipe_of(material);
    const osg::ref_ptr program = new osg::Program;
    program->setName(recipe.name);
    const std::string shared = preamble;
    program->addShader(
        new osg::Shader(osg::Shader::VERTEX, shared + vertex_preamble + recipe.vertex));
    program->addShader(
        new osg::Shader(osg::Shader::FRAGMENT, shared + fragment_preamble + recipe.fragment));
    state->setAttribute(program);
    if (recipe.blended) {
        state->setAttributeAndModes(new osg::BlendFunc);
        state->setAttribute(new osg::Depth(osg::Depth::LEQUAL, 0, 1, false));
    }
    if (material == Material::sky) state->setAttribute(new osg::Depth(osg::Depth::LEQUAL, 1, 1));
    if (material == Material::solid) state->setMode(GL_CULL_FACE, osg::StateAttribute::ON);
    return state;
}

}  // namespace skittish::viewer
