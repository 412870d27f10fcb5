#include "figure/page/surroundings.hpp"

#include "figure/land/daylight.hpp"
#include "figure/page/meshes.hpp"

namespace skittish::figure::page {
namespace {

std::vector<Channel> light_channels() {
    std::vector<Channel> channels;
    for (const std::string vector : {"toSun", "sun", "ambient", "zenith", "horizon"}) {
        for (const char component : {'0', '1', '2'})
            channels.push_back({vector + component, 0.002});
    }
    return channels;
}

Still light_at(const Weather& weather, double time_s) {
    const land::Daylight light = land::daylight_at(weather, time_s);
    std::vector<double> values;
    for (const glm::vec3 vector :
         {light.to_sun, light.sun, light.ambient, light.zenith, light.horizon})
        values.insert(values.end(), {vector.x, vector.y, vector.z});
    Still still{time_s};
    still.add(0, light_channels(), values);
    return still;
}

}  // namespace

void Surroundings::note(double time_s, bool is_last, const Conditions& conditions) {
    daylight_.offer(is_last, [&] { return light_at(conditions.weather, time_s); });
    if (conditions.gates == gates_) return;
    gates_ = conditions.gates;
    stances_.resize(gates_.size());
    for (std::size_t number = 0; number < gates_.size(); ++number) {
        std::vector<Stance>& stances = stances_[number];
        if (std::ranges::count(stances, gates_[number], &Stance::gate) == 0)
            stances.push_back({gates_[number]});
        for (auto& [gate, changes_s] : stances) {
            if ((gate == gates_[number]) != (changes_s.size() % 2 == 1))
                changes_s.push_back(time_s);
        }
    }
}

Json Surroundings::packed_daylight() const {
    std::vector<const Still*> stills;
    for (const Still& still : daylight_.samples()) stills.push_back(&still);
    return packed_reel(light_channels(), stills);
}

Json Surroundings::packed_gates(const land::Props& props) const {
    // Those that come and go together, as all that never move do, share a mesh.
    std::map<std::vector<double>, std::vector<Gate>> by_changes;
    for (const std::vector<Stance>& stances : stances_) {
        for (const auto& [gate, changes_s] : stances) by_changes[changes_s].push_back(gate);
    }
    Json all = Json::array();
    for (const auto& [changes_s, gates] : by_changes)
        all.push_back({{"changes", changes_s},
                       {"mesh", packed_surface(props.gates(gates), Normals::left_out)}});
    return all;
}

}  // namespace skittish::figure::page
