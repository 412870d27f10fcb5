#include "body/figure/model.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vector_relational.hpp>

#include <fstream>
#include <map>
#include <sstream>
#include <system_error>

#include "body/figure/thesis.hpp"
#include "common/bytes.hpp"
#include "common/output_file.hpp"
#include "common/process.hpp"
#include "common/text.hpp"

namespace skittish::figure {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_triangles = 200'000;
constexpr std::string_view materials_name = "materials.mtl";

/// Plug-ins read from the disk, but a model may have come in a recording.
class Workshop {
  public:
    Workshop() {
        std::string pattern = (fs::temp_directory_path() / "skittish-XXXXXX").string();
        if (mkdtemp(pattern.data()) == nullptr)
            throw std::system_error(errno, std::generic_category(), "cannot make " + pattern);
        folder_ = pattern;
    }
    Workshop(const Workshop&) = delete;
    Workshop& operator=(const Workshop&) = delete;
    Workshop(Workshop&&) = delete;
    Workshop& operator=(Workshop&&) = delete;
    ~Workshop() {
        std::error_code ignored;
        fs::remove_all(folder_, ignored);
    }

    [[nodiscard]] std::string path(std::string_view name) const { return folder_ / name; }

    void write(std::string_view name, std::string_view bytes) const {
        OutputFile file(path(name));
        file.write(bytes);
        file.finish();
    }

    [[nodiscard]] std::string read(std::string_view name) const {
        std::ostringstream bytes;
        bytes << std::ifstream(path(name), std::ios::binary).rdbuf();
        return bytes.str();
    }

  private:
    fs::path folder_;
};

/// Runs a program to its end, with its errors going to the file `log`. Returns a wait status.
int run(std::array<std::string, 3> words, const std::string& log) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, log.c_str(), O_WRONLY | O_CREAT,
                                     0600);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    const std::array<char*, 4> arguments{words[0].data(), words[1].data(), words[2].data(),
                                         nullptr};
    pid_t pid = 0;
    const int error = posix_spawn(&pid, arguments[0], &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) {
        throw std::system_error(error, std::generic_category(),
                                "a figure's models are read by " + words[0] +
                                    ", which is built with the viewer; cannot run it");
    }
    int status = 0;
    while (waitpid(pid, &status, 0) < 0 && errno == EINTR) continue;
    return status;
}

[[noreturn]] void reject(const Model& model, std::string_view why) {
    throw InputError(
        model.where,
        fmt::format("expected a model that OpenSceneGraph can load at {}: {}", model.name, why));
}

/// In the file's own axes.
std::vector<Triangle> convert(const Model& model) {
    const Workshop workshop;
    const std::string file = "model" + lower_case(fs::path(model.name).extension().string());
    workshop.write(file, model.bytes);
    workshop.write(materials_name, model.materials);
    const int status =
        run({program_folder() / "skittish-mesh", workshop.path(file), workshop.path("triangles")},
            workshop.path("log"));
    if (!WIFEXITED(status)) reject(model, "its plug-in crashed or hung, so it is probably damaged");
    if (WEXITSTATUS(status) != exit_done) {
        const std::string log(trimmed(workshop.read("log")));
        reject(model, excerpt(log.substr(log.rfind('\n') + 1), 200));
    }
    const std::string bytes = workshop.read("triangles");
    std::vector<Triangle> triangles(bytes.size() / sizeof(Triangle));
    ByteReader in(bytes_of(bytes));
    const auto vector = [&] {
        return glm::vec3{in.get<float>(), in.get<float>(), in.get<float>()};
    };
    for (Triangle& triangle : triangles) triangle = {{vector(), vector(), vector()}, vector()};
    std::erase_if(triangles, [](const Triangle& triangle) {
        const auto& [a, b, c] = triangle.corners;
        return glm::cross(b - a, c - a) == glm::vec3(0);
    });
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

}  // namespace

Model open_model(Sources& sources, const std::string& from, std::string_view path,
                 const Location& asker) {
    const Source source = sources.open_beside(from, path, asker);
    Model model{.name = source.shown, .where = asker};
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
        if (line.starts_with("f ")) check_wavefront_face(line, vertices, {source.shown, number});
        if (line.starts_with(library)) {
            const std::string name(trimmed(line.substr(library.size())));
            model.materials += sources.open_beside(source.key, name, {source.shown, number}).bytes;
            model.materials += '\n';
            line = fmt::format("{}{}", library, materials_name);
        }
        model.bytes += line + '\n';
    }
    return model;
}

void import_models(Figure& figure) {
    std::map<std::string, std::vector<Triangle>> converted;
    std::size_t triangles = 0;
    for (Model& model : figure.models) {
        if (!converted.contains(model.name)) converted[model.name] = convert(model);
        model.triangles = converted[model.name];
        triangles += model.triangles.size();
        if (triangles > most_triangles) {
            throw InputError(model.where, fmt::format("expected at most {} triangles in a figure",
                                                      with_commas(most_triangles)));
        }
        for (Triangle& triangle : model.triangles) {
            for (glm::vec3& corner : triangle.corners) {
                corner = model.at + model.scale * (model.y_up ? from_y_up(corner) : corner);
                if (!glm::all(glm::lessThan(glm::abs(corner), glm::vec3(1e6F))))
                    reject(model, "one of its corners is impossibly far away");
            }
        }
    }
    if (figure.to_be_measured) measure(figure);
}

}  // namespace skittish::figure
