#include "lab/sweep/sweep.hpp"

#include <fmt/core.h>

#include "common/os/log.hpp"
#include "common/os/process.hpp"
#include "common/text.hpp"

namespace skittish::lab {
namespace {

std::string spoken_time(double seconds) {
    if (seconds < 100) return fmt::format("{:.0f} s", std::ceil(seconds));
    if (seconds < 6'000) return fmt::format("{:.0f} min", seconds / 60);
    return fmt::format("{:.1f} h", seconds / 3'600);
}

/// A run's ticket counts the cells of the first seed, then those of the next.
class Sweeper {
  public:
    explicit Sweeper(Results& results) : results_(&results), experiment_(&results.experiment()) {
        for (std::uint64_t ticket = 0; ticket < experiment_->runs(); ++ticket) {
            kept_.push_back(results.has(cell_of(ticket), seed_of(ticket)));
            if (kept_.back()) {
                ++count_.kept;
            } else {
                cost_left_ += experiment_->cells[cell_of(ticket)].cost;
            }
        }
    }

    SweepCount run(Workers& workers) {
        log::info(fmt::format("{}: {} runs, of which {} are done already",
                              excerpt(experiment_->name), with_commas(experiment_->runs()),
                              with_commas(count_.kept)));
        std::uint64_t next = 0;
        while (!finished() && !interrupted()) {
            for (; next < kept_.size() && workers.has_room() && !interrupted(); ++next) {
                if (!kept_[next]) start(next, workers);
            }
            if (finished()) break;
            for (const auto& [ticket, result] : workers.collect()) keep(ticket, result);
            show_progress();
        }
        return count_;
    }

  private:
    [[nodiscard]] bool finished() const { return count_.kept + count_.made == kept_.size(); }
    [[nodiscard]] std::size_t cell_of(std::uint64_t ticket) const {
        return ticket % experiment_->cells.size();
    }
    [[nodiscard]] std::uint32_t seed_of(std::uint64_t ticket) const {
        return experiment_->first_seed +
               static_cast<std::uint32_t>(ticket / experiment_->cells.size());
    }

    void start(std::uint64_t ticket, Workers& workers) {
        const std::size_t cell = cell_of(ticket);
        if (const std::string& error = experiment_->cells[cell].error; !error.empty()) {
            keep(ticket, {error});
            return;
        }
        Trial trial{experiment_->sources, experiment_->method,
                    experiment_->is_in_a_figure(cell, seed_of(ticket))};
        trial.recipe.overrides = experiment_->overrides_of(cell, seed_of(ticket));
        workers.start(ticket, trial);
    }

    void keep(std::uint64_t ticket, const TrialResult& result) {
        constexpr std::uint64_t most_failures_logged = 10;
        const std::size_t cell = cell_of(ticket);
        results_->add(cell, seed_of(ticket), result);
        ++count_.made;
        cost_done_ += experiment_->cells[cell].cost;
        cost_left_ -= experiment_->cells[cell].cost;
        if (!result.ok() && ++count_.failed <= most_failures_logged) {
            log::warn(fmt::format("{}: {}", experiment_->command_for(cell, seed_of(ticket)),
                                  result.status()));
        }
    }

    void show_progress() {
        const double now_s = wall_time_s();
        if (now_s < next_progress_s_ || cost_done_ == 0 || finished()) return;
        next_progress_s_ = now_s + (log::is_terminal() ? 0.25 : 5);
        log::progress(fmt::format("{} of {} runs done; about {} left",
                                  with_commas(count_.kept + count_.made), with_commas(kept_.size()),
                                  spoken_time((now_s - started_s_) * cost_left_ / cost_done_)));
    }

    Results* results_;
    const Experiment* experiment_;
    std::vector<bool> kept_;  ///< by ticket
    SweepCount count_;
    double cost_done_ = 0;
    double cost_left_ = 0;
    double started_s_ = wall_time_s();
    double next_progress_s_ = 0;
};

}  // namespace

SweepCount sweep(Results& results, Workers& workers) { return Sweeper(results).run(workers); }

}  // namespace skittish::lab
