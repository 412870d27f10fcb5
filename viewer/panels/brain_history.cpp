#include "viewer/panels/brain_history.hpp"

#include <utility>

#include "common/os/process.hpp"
#include "world/insight.hpp"

namespace skittish::viewer {
namespace {

constexpr double step_s = 0.2;

}  // namespace

void BrainHistory::add(const World& world, double time_s) {
    auto insight = id_ < world.id_count() ? insight_into(world, id_) : std::nullopt;
    samples_.push_back({time_s, insight ? std::move(insight->signals) : std::vector<float>{}});
    while (samples_.front().time_s < time_s - span_s - step_s) samples_.pop_front();
}

void BrainHistory::note(const World& world, AnimalId id) {
    if (std::exchange(id_, id) != id) samples_.clear();
    if (samples_.empty() || world.time_s() > samples_.back().time_s + step_s / 2)
        add(world, world.time_s());
}

void BrainHistory::look_up(Feed& scout, AnimalId id, double now_s, double budget_s) {
    const double first_s = std::max(std::floor((now_s - span_s) / step_s) * step_s, 0.0);
    // Samples are added only at the end, so after a step back the plots would lack their start.
    const bool holds_start = !samples_.empty() &&
                             samples_.front().time_s < first_s + 1.5 * step_s &&
                             samples_.back().time_s > first_s - step_s;
    if (std::exchange(id_, id) != id || !holds_start) samples_.clear();

    for (const double until_s = wall_time_s() + budget_s; wall_time_s() < until_s;) {
        const double next_s = samples_.empty() ? first_s : samples_.back().time_s + step_s;
        if (next_s > now_s + 1e-6) return;
        scout.seek(next_s);
        const World* const world = scout.detail(until_s - wall_time_s());
        if (!world) return;
        add(*world, next_s);
    }
}

}  // namespace skittish::viewer
