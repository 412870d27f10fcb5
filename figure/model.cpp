#include "figure/model.hpp"

#include <fmt/core.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vector_relational.hpp>

#include <map>
#include <sstream>

#include "common/bytes.hpp"
#include "common/os/log.hpp"
#include "common/os/output_file.hpp"
#include "common/os/tool.hpp"
#include "common/text.hpp"
#include "figure/thesis.hpp"

namespace skittish::figure {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_triangles = 200'000;
constexpr std::string_view converter = "skittish-mesh";
constexpr std::string_view materials_name = "materials.mtl";

[[noreturn]] void reject(const MeshFile& model, std::string_view why) {
    throw InputError(
        model.where,
        fmt::format("expected a model that OpenSceneGraph can load at {}: {}", model.name, why));
}

/// A modelling program often writes the path that a picture had on its author's disk, so the
/// picture is also sought by its bare name.
std::shared_ptr<const Texture> open_texture(const MeshFile& model, const std::string& name,
                                            Sources& sources) {
    std::vector<std::string> neighbours = model.material_files;
    neighbours.push_back(model.name);
    std::string cause = sources.sealed() ? "it was not kept with the run" : "there is no such file";
    for (const std::string& path : {name, name.substr(name.find_last_of("/\\") + 1)}) {
        for (const std::string& neighbour : neighbours) {
            const std::string key = key_beside(neighbour, path);
            std::error_code absent;
            if (sources.sealed() ? !sources.files().contains(key)
                                 : !fs::is_regular_file(key, absent))
                continue;
            try {
                // A file is kept only once it has proved to be a picture.
                Sources trial;
                const Source source = (sources.sealed() ? sources : trial).open(key, {});
                auto texture = std::make_shared<const Texture>(decode_texture(source.bytes));
                sources.provide(key, std::string(source.bytes));
                return texture;
            } catch (const InputError& error) {
                cause = error.what();
            }
        }
    }
    log::warn(fmt::format("{}: warning: the texture {} is left out: {}", model.name,
                          excerpt(name, 200), cause));
    return nullptr;
}

/// Reads what skittish-mesh has written.
std::vector<Triangle> read_triangles(const MeshFile& model, ByteReader in, Sources& sources) {
    std::vector<std::shared_ptr<const Texture>> textures{nullptr};
    for (auto count = in.get<std::uint32_t>(); count > 0; --count)
        textures.push_back(open_texture(model, std::string(in.get_text()), sources));
    const auto vector = [&] {
        return glm::vec3{in.get<float>(), in.get<float>(), in.get<float>()};
    };
    const auto texel = [&] { return glm::vec2{in.get<float>(), 1 - in.get<float>()}; };
    std::vector<Triangle> triangles;
    while (!in.rest().empty()) {
        Triangle triangle{{vector(), vector(), vector()},
                          vector(),
                          {texel(), texel(), texel()},
                          textures.at(in.get<std::uint32_t>())};
        // Some programs write a black material under a texture, which must not darken it.
        if (triangle.texture) triangle.colour = Colour(1);
        const auto& [a, b, c] = triangle.corners;
        if (glm::cross(b - a, c - a) != glm::vec3(0)) triangles.push_back(std::move(triangle));
    }
    return triangles;
}

/// In the file's own axes.
std::vector<Triangle> convert(const MeshFile& model, Sources& sources, const fs::path& programs) {
    // Plug-ins read from the disk, but a model may have come in a recording.
    const TemporaryFolder workshop;
    const std::string file = workshop.write(
        "model" + lower_case(fs::path(model.name).extension().string()), model.bytes);
    workshop.write(materials_name, model.materials);
    const ToolResult result =
        run_tool({find_program(converter, programs).value_or(programs / converter), file,
                  workshop.path("triangles")});
    switch (result.end) {
        case ToolResult::End::not_installed:
            throw std::runtime_error(
                "models are read by skittish-mesh, which is built with the viewer and "
                "is not installed");
        case ToolResult::End::crashed:
            reject(model, "its plug-in crashed or hung, so it is probably damaged");
        case ToolResult::End::failed: reject(model, result.last_error);
        case ToolResult::End::succeeded: break;
    }
    const std::string bytes = workshop.read("triangles");
    std::vector<Triangle> triangles = read_triangles(model, ByteReader(bytes_of(bytes)), sources);
    if (triangles.empty()) reject(model, "it has no faces");
    return triangles;
}

/// The plug-in would read past the end of its vertices, and draw whatever it found there.
void check_wavefront_face(const std::string& line, std::size_t vertices, const Location& where) {
    std::istringstream corners(line.substr(1));
    for (std::string corner; corners >> corner && !corner.starts_with('#') && corner != "\\";) {
        const double vertex =
            std::abs(parse_number(corner.substr(0, corner.find('/'))).value_or(0));
        if (vertex < 1 || vertex > static_cast<double>(vertices)) {
            throw InputError(where, fmt::format("\"{}\": expected one of the {} vertices so far",
                                                excerpt(corner), vertices));
        }
    }
}

void check_corner(const MeshFile& model, glm::vec3 corner) {
    if (!glm::all(glm::lessThan(glm::abs(corner), glm::vec3(1e6F))))
        reject(model, "one of its corners is impossibly far away");
}

/// `open_materials` is given the name on each `mtllib` line, and may find nothing.
MeshFile model_in(const Source& source, const Location& asker, const auto& open_materials) {
    MeshFile model{.name = source.key, .where = asker};
    if (!has_extension(source.key, ".obj")) {
        model.bytes = source.bytes;
        return model;
    }
    constexpr std::string_view library = "mtllib ";
    std::istringstream text{std::string(source.bytes)};
    int number = 0;
    std::size_t vertices = 0;
    for (std::string line; std::getline(text, line);) {
        ++number;
        line = std::string(trimmed(line));
        std::ranges::replace(line, '\t', ' ');
        if (line.starts_with("v ")) ++vertices;
        if (line.starts_with("f ")) check_wavefront_face(line, vertices, {source.key, number});
        if (line.starts_with(library)) {
            const std::string name(trimmed(line.substr(library.size())));
            if (const std::optional<Source> materials =
                    open_materials(name, Location{source.key, number})) {
                model.materials += std::string(materials->bytes) + '\n';
                model.material_files.push_back(materials->key);
            }
            line = fmt::format("{}{}", library, materials_name);
        }
        model.bytes += line + '\n';
    }
    return model;
}

}  // namespace

MeshFile open_model(Sources& sources, const std::string& from, std::string_view path,
                    const Location& asker) {
    return model_in(sources.open_beside(from, path, asker), asker,
                    [&](const std::string& name, const Location& where) {
                        return sources.open_beside(where.source, name, where);
                    });
}

bool can_import_models(const fs::path& programs) {
    return find_program(converter, programs).has_value();
}

std::vector<Triangle> import_scenery(Sources& sources, const std::string& key,
                                     const Location& asker, const fs::path& programs) {
    const MeshFile model =
        model_in(sources.open(key, asker), asker,
                 [&](const std::string& name, const Location& where) -> std::optional<Source> {
                     try {
                         return sources.open_beside(key, name, where);
                     } catch (const InputError&) {
                         return std::nullopt;
                     }
                 });
    std::vector<Triangle> triangles = convert(model, sources, programs);
    const bool y_up = has_extension(key, ".obj") || has_extension(key, ".ac");
    for (Triangle& triangle : triangles) {
        for (glm::vec3& corner : triangle.corners) {
            if (y_up) corner = {corner.x, -corner.z, corner.y};
            check_corner(model, corner);
        }
    }
    return triangles;
}

void import_models(Figure& figure, Sources& sources, const fs::path& programs) {
    std::map<std::string, std::vector<Triangle>> converted;
    std::size_t triangles = 0;
    for (MeshFile& model : figure.models) {
        if (!converted.contains(model.name))
            converted[model.name] = convert(model, sources, programs);
        model.triangles = converted[model.name];
        triangles += model.triangles.size();
        if (triangles > most_triangles) {
            throw InputError(model.where, fmt::format("expected at most {} triangles in a figure",
                                                      with_commas(most_triangles)));
        }
        for (Triangle& triangle : model.triangles) {
            for (glm::vec3& corner : triangle.corners) {
                corner = model.at + model.scale * (model.y_up ? from_y_up(corner) : corner);
                check_corner(model, corner);
            }
        }
    }
    if (figure.to_be_measured) measure(figure);
}

}  // namespace skittish::figure
