// A figure in XML, or the thesis's .geom and .frame with a "|" between them.
#include "figure/animator.hpp"
#include "figure/figure_file.hpp"
#include "figure/mesh.hpp"
#include "tests/fuzz/targets.hpp"

namespace skittish::fuzz {
namespace {

void run_skeleton(std::string_view input) {
    const std::size_t bar = std::min(input.find('|'), input.size());
    Sources sources({{"a.xml", std::string(input)},
                     {"a.geom", std::string(input.substr(0, bar))},
                     {"a.frame", std::string(input.substr(std::min(bar + 1, input.size())))},
                     {"a.obj", "v 0 0 0\n"}});
    try {
        figure::Figure figure =
            figure::load_figure(sources, input.starts_with('<') ? "a.xml" : "a.geom", {});
        figure.models.clear();  // another program reads those
        std::ignore = figure::mesh_of(figure, figure::Detail::far);
        figure::Animator animator(figure, 1, 0, {}, 0);
        for (const Posture posture :
             {Posture::walking, Posture::running, Posture::eating, Posture::dead}) {
            const auto step = static_cast<float>(posture);
            animator.advance({.position = {step, 0, 0}, .velocity = {step, 0}, .posture = posture},
                             0.1 * step);
            std::ignore = animator.pose(Terrain());
        }
    } catch (const InputError&) {
        return;
    }
}

std::vector<std::string> skeleton_seeds() {
    std::vector<std::string> seeds = shipped_files("figures");
    seeds.emplace_back(
        "; a leg\ngeom-info 3 1\nroot-joint - 0 1 0\njoint 0 0.2 -0.1 0\njoint 1 0 -0.4 0\n"
        "part 2 0 -0.2 0.1 a.obj SHIN\n|frame 1 1 0\nframe 3 1 -90\nframe 4 2 45\n");
    return seeds;
}

}  // namespace

Target skeleton_target() { return {"skeleton", run_skeleton, skeleton_seeds}; }

}  // namespace skittish::fuzz
