#include "viewer/overview/herd_history.hpp"

#include "common/os/process.hpp"

namespace skittish::viewer {

HerdHistory::HerdHistory(const Model& scenario, std::uint8_t herd_species)
    : herd_species_(herd_species) {
    for (const Species& species : scenario.settings.conditions().species)
        eats_meat_.push_back(species.diet == Diet::meat);
}

double HerdHistory::span_s(double now_s) {
    constexpr double shortest_s = 240;
    return shortest_s * std::exp2(std::ceil(std::log2(std::max(now_s / shortest_s, 1.0))));
}

HerdHistory::Sample HerdHistory::sample_of(const FramePair& moment) const {
    const Frame& frame = moment.present();
    const Frame::Values& kinds = frame[Frame::Column::kind];
    const Frame::Values& actions = frame[Frame::Column::action];
    const Frame::Values& fears = frame[Frame::Column::fear];
    Sample sample{moment.time_s};
    double thousandths = 0;
    for (std::size_t row = 0; row < frame.size(); ++row) {
        if (actions[row] == static_cast<std::int32_t>(Action::dead)) continue;
        if (kinds[row] == herd_species_) {
            ++sample.herd;
            thousandths += fears[row];
        } else if (eats_meat_[static_cast<std::size_t>(kinds[row])]) {
            ++sample.predators;
        }
    }
    sample.fear = static_cast<float>(thousandths / 1000 / std::max(sample.herd, 1U));
    return sample;
}

double HerdHistory::steps_by(double time_s) const { return std::floor(time_s / step_s_ + 1e-6); }

void HerdHistory::suit_step_to(double now_s) {
    const double step_s = span_s(now_s) / (most_samples - 1);
    if (step_s == step_s_) return;
    // Only a recording goes back, and it can be read again in finer steps.
    if (step_s < step_s_) samples_.clear();
    step_s_ = step_s;
    const auto surplus = std::ranges::unique(
        samples_, {}, [this](const Sample& sample) { return steps_by(sample.time_s); });
    samples_.erase(surplus.begin(), surplus.end());
}

void HerdHistory::note(const FramePair& moment) {
    suit_step_to(moment.time_s);
    if (samples_.empty() || steps_by(moment.time_s) > steps_by(samples_.back().time_s))
        samples_.push_back(sample_of(moment));
}

void HerdHistory::look_up(Feed& reader, double now_s, double budget_s) {
    suit_step_to(now_s);
    for (const double until_s = wall_time_s() + budget_s; wall_time_s() < until_s;) {
        const double next_s = static_cast<double>(samples_.size()) * step_s_;
        if (next_s > now_s) return;
        reader.seek(next_s);
        samples_.push_back(sample_of(reader.moment()));
    }
}

}  // namespace skittish::viewer
