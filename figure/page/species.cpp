#include "figure/page/species.hpp"

namespace skittish::figure::page {
namespace {

/// A cycle has one more pose than this, since it holds both of its ends.
constexpr int steps_in_a_cycle = 16;
/// Each speed that gets a cycle is this many times the one before.
constexpr float speed_ratio = 1.45F;
constexpr int most_speeds = 12;

/// For each move that a species makes, how fast it makes it at most, in its figure's own size.
using TopSpeeds = std::map<Move, float>;

std::vector<TopSpeeds> top_speeds_in(const Motion& motion, std::size_t species_count) {
    using enum Motion::Value;
    std::vector<TopSpeeds> all(species_count);
    for (const Still& still : motion.stills()) {
        for (std::size_t row = 0; row < still.ids.size(); ++row) {
            float& top = all[motion.whole_at<std::size_t>(still, row, species)]
                            [motion.whole_at<Move>(still, row, move)];
            top = std::max(top, static_cast<float>(motion.at(still, row, speed) /
                                                   std::max(motion.at(still, row, scale), 1e-3)));
        }
    }
    return all;
}

/// The first is 0.
std::vector<float> speeds_for(const Figure& figure, Move move, float top_m_per_s) {
    std::vector<float> speeds{0};
    if (figure.gaits.empty() || !figure.clip(move).planted || move == Move::fly) return speeds;
    float speed = figure.gaits.front().speed_m_per_s / 4;
    while (speed < top_m_per_s * std::sqrt(speed_ratio) && speeds.size() < most_speeds)
        speeds.push_back(std::exchange(speed, speed * speed_ratio));
    return speeds;
}

Json packed_figure(const Figure& figure, const TopSpeeds& top_speeds, MeshPacker& meshes) {
    Json cycles = Json::array();
    std::vector<Pose> poses;
    for (const auto& [move, top_m_per_s] : top_speeds) {
        for (const float speed : speeds_for(figure, move, top_m_per_s)) {
            cycles.push_back({{"move", index(move)},
                              {"speed", speed},
                              {"firstPose", poses.size()},
                              {"stride", Animator::steady(figure, move, speed, 0, 0).stride_m()},
                              {"seconds", figure.clip(move).seconds},
                              {"once", move == Move::fall},
                              {"planted", figure.clip(move).planted}});
            // A cycle follows either the clock or the ground, so on the move the clip holds still.
            for (int step = 0; step <= steps_in_a_cycle; ++step) {
                const float phase = static_cast<float>(step) / steps_in_a_cycle;
                poses.push_back(Animator::steady(figure, move, speed, speed > 0 ? 0 : phase,
                                                 speed > 0 ? phase : 0)
                                    .pose(Terrain()));
            }
        }
    }
    Json joints = Json::array();
    for (std::size_t joint = 0; joint < figure.joints.size(); ++joint) {
        const auto skin = [&](const Pose& pose) {
            return pose.skin(figure, static_cast<JointIndex>(joint));
        };
        joints.push_back(
            {{"rotations", packed_vectors(poses, 0.002,
                                          [&](const Pose& pose) {
                                              const glm::quat turn = skin(pose).rotation;
                                              return glm::vec4(turn.x, turn.y, turn.z, turn.w);
                                          })},
             {"translations", packed_vectors(poses, 0.002 * figure.height_m, [&](const Pose& pose) {
                  return skin(pose).translation;
              })}});
    }
    Json details = Json::array();
    for (const Detail detail : {Detail::near, Detail::middle, Detail::far})
        details.push_back(meshes.packed(mesh_of(figure, detail), 0.001 * figure.height_m));
    return {{"height", figure.height_m},
            {"steps", steps_in_a_cycle},
            {"cycles", std::move(cycles)},
            {"joints", std::move(joints)},
            {"details", std::move(details)}};
}

}  // namespace

Json packed_species(const Model& scenario, const FigureSet& figure_set, const Motion& motion,
                    MeshPacker& meshes) {
    const std::vector<Species>& species = scenario.settings.conditions().species;
    const std::vector<TopSpeeds> top_speeds = top_speeds_in(motion, species.size());
    Json all = Json::array();
    for (std::size_t number = 0; number < species.size(); ++number) {
        const bool appears = !top_speeds[number].empty();
        all.push_back({{"name", species[number].name},
                       {"hunts", species[number].diet == Diet::meat},
                       {"figure", appears ? packed_figure(figure_set.figure(number),
                                                          top_speeds[number], meshes)
                                          : Json()}});
    }
    return all;
}

}  // namespace skittish::figure::page
