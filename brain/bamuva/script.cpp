#include "brain/bamuva/script.hpp"

#include "brain/think.hpp"
#include "common/maths/portable.hpp"

namespace skittish::brain {
namespace {

/// The thesis takes a response as an angle, and gives no scale. With ±1 at ±90°, two responses can
/// at most cancel, and their resultant always lies between them.
constexpr double radians_per_response = portable::pi / 2;

bool is_triggered(const Script::Step& step, const Batch& batch, std::size_t animal,
                  float elapsed_s) {
    if (elapsed_s < step.after_s) return false;
    if (!step.when) return true;
    const float level = batch.senses[*step.when][animal];
    return level > step.above && level < step.below;
}

/// Moves on by one step at most, so that each precondition is tested on senses of its own step.
void advance(const Script& script, float dt_s, const Batch& batch, std::size_t animal) {
    std::uint8_t& current = batch.choice[animal];
    float& elapsed_s = batch.state[Script::elapsed_row][animal];
    const bool last = current + 1U == script.steps.size();
    const auto next = static_cast<std::uint8_t>(last ? 0 : current + 1);
    const bool begun = elapsed_s > 0;
    if (begun && (!last || script.repeat) &&
        is_triggered(script.steps[next], batch, animal, elapsed_s)) {
        current = next;
        elapsed_s = 0;
    }
    elapsed_s = std::min(elapsed_s + dt_s, Script::longest_step_s);
    batch.state[Script::beacon_row][animal] = static_cast<float>(script.steps[current].beacon);
}

/// For looking into the brain: an active pattern shows its utility, and the step under way shows 1.
void show_signals(const Program& program, const Script& script, const Batch& batch,
                  std::size_t animal) {
    std::size_t unit = 0;
    const auto show = [&](float signal) { batch.signals[unit++ * batch.count + animal] = signal; };
    for (std::size_t sensor = 0; sensor < program.senses.size(); ++sensor)
        show(batch.senses[sensor][animal]);
    const Script::Packet& packet = script.packets[script.steps[batch.choice[animal]].packet];
    for (std::size_t number = 0; number < script.patterns.size(); ++number) {
        const Script::Pattern& pattern = script.patterns[number];
        const bool active = std::ranges::count(packet.patterns, number) > 0;
        show(active ? pattern.utility(batch.senses[pattern.sensor][animal]) : 0);
    }
    for (std::size_t step = 0; step < script.steps.size(); ++step)
        show(step == batch.choice[animal] ? 1 : 0);
}

}  // namespace

float Curve::operator()(float x) const {
    const auto next = std::ranges::upper_bound(points, x, {}, &Vec2::x);
    if (next == points.begin()) return next->y;
    const Vec2 last = *std::prev(next);
    return next == points.end() ? last.y
                                : last.y + (next->y - last.y) * (x - last.x) / (next->x - last.x);
}

// U = Σ u·e^(jr); the response is arg U, and the utility |U| / m.
Utilitor synthesise(std::span<const Utilitor> utilitors) {
    Vec2 sum;
    for (const auto& [response, utility] : utilitors)
        sum = sum + portable::direction(response * radians_per_response) * utility;
    if (length(sum) < 1e-6F) return {};
    const auto response = static_cast<float>(portable::atan2(sum.y, sum.x) / radians_per_response);
    return {std::clamp(response, -1.0F, 1.0F), length(sum) / static_cast<float>(utilitors.size())};
}

void follow_script(const Program& program, const Script& script, float dt_s, const Batch& batch) {
    std::vector<Utilitor> utilitors;
    for (std::size_t animal = 0; animal < batch.count; ++animal) {
        if (batch.awake != nullptr && batch.awake[animal] == 0) continue;
        advance(script, dt_s, batch, animal);
        const Script::Packet& packet = script.packets[script.steps[batch.choice[animal]].packet];
        for (const Script::Motion motion : {Script::Motion::forward, Script::Motion::turn}) {
            utilitors.clear();
            for (const std::uint16_t number : packet.patterns) {
                const Script::Pattern& pattern = script.patterns[number];
                const float stimulus = batch.senses[pattern.sensor][animal];
                if (pattern.motion == motion)
                    utilitors.push_back({pattern.response(stimulus), pattern.utility(stimulus)});
            }
            batch.state[Script::motions_row + index(motion)][animal] =
                synthesise(utilitors).response;
        }
        if (batch.signals != nullptr) show_signals(program, script, batch, animal);
    }
}

}  // namespace skittish::brain
