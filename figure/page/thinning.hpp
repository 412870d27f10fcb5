#pragma once

#include <vector>

#include "figure/page/numbers.hpp"

namespace skittish::figure::page {

/// Evenly spaced samples of a run, and its last, in bounded memory: whenever they weigh too much,
/// every other one is dropped.
template <class Sample>
class Thinned {
  public:
    using Chosen = std::vector<const Sample*>;

    explicit Thinned(std::size_t most_weight) : most_weight_(most_weight) {}

    /// Call this for each moment of the run in turn. `make` is called only if it is to be kept, and
    /// gives a Sample, which has a `weight()`.
    void offer(bool is_last, const auto& make) {
        if (offered_++ % spacing_ != 0 && !is_last) return;
        weight_ += samples_.emplace_back(make()).weight();
        if (weight_ > most_weight_ && samples_.size() > 2 && !is_last) halve();
    }

    /// Keeps as many samples as `pack` makes at most `most_bytes` of, but at least the first and
    /// the last, and returns what it makes of them.
    Json fit(std::size_t most_bytes, const auto& pack) {
        for (std::size_t step = 1;;) {
            const Chosen chosen = every(step);
            Json packed = pack(chosen);
            const std::size_t bytes = script_text(packed).size();
            if (bytes <= most_bytes || chosen.size() <= 2) {
                keep(step);
                return packed;
            }
            step = std::max(step + 1, step * bytes / std::max<std::size_t>(most_bytes, 1));
        }
    }

    [[nodiscard]] const std::vector<Sample>& samples() const { return samples_; }
    /// One moment in this many is kept.
    [[nodiscard]] std::size_t spacing() const { return spacing_; }

  private:
    [[nodiscard]] bool is_kept(std::size_t number, std::size_t step) const {
        return number % step == 0 || number + 1 == samples_.size();
    }

    [[nodiscard]] Chosen every(std::size_t step) const {
        Chosen chosen;
        for (std::size_t number = 0; number < samples_.size(); ++number) {
            if (is_kept(number, step)) chosen.push_back(&samples_[number]);
        }
        return chosen;
    }

    void keep(std::size_t step) {
        std::vector<Sample> kept;
        weight_ = 0;
        for (std::size_t number = 0; number < samples_.size(); ++number) {
            if (is_kept(number, step))
                weight_ += kept.emplace_back(std::move(samples_[number])).weight();
        }
        samples_ = std::move(kept);
        spacing_ *= step;
    }

    /// The run goes on, so the latest sample has no claim to stay.
    void halve() {
        if (samples_.size() % 2 == 0) samples_.pop_back();
        keep(2);
    }

    std::size_t most_weight_;
    std::size_t weight_ = 0;
    std::size_t offered_ = 0;
    std::size_t spacing_ = 1;
    std::vector<Sample> samples_;
};

}  // namespace skittish::figure::page
