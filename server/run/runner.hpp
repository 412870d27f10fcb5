#pragma once

#include <functional>
#include <optional>
#include <string>

#include "server/run/resumption.hpp"
#include "server/run/run_recorder.hpp"
#include "server/run/service.hpp"
#include "server/run/species_counts.hpp"
#include "server/run/summary.hpp"

namespace skittish {

/// Runs a world to its end, at its pace, with its clients and its recording. If the world is split,
/// this is rank 0.
class Runner {
  public:
    /// Starts listening. The recording keeps `notes`, and is that of `resumption` if there is one.
    Runner(World& world, RunOptions options, Notes notes = {}, Resumption* resumption = nullptr);

    [[nodiscard]] net::Endpoint address() const { return service_.address(); }
    [[nodiscard]] const std::string& key_file() const { return key_file_; }

    /// `carry_on` is asked about 20 times a second, and ends the run early by returning false or
    /// throwing.
    RunResult run(const std::function<bool()>& carry_on);
    /// Another run is to follow, so if this one stops before its first tick it records nothing.
    void expect_restart() { restart_follows_ = true; }
    [[nodiscard]] bool has_outside_brains() {
        return service_.server().assignments().has_outside();
    }
    void forget_process(std::uint32_t process) { service_.server().forget_process(process); }

  private:
    void note_address(Notes& notes) const;
    void run_ticks(RunResult& result);
    void obey_viewers();
    void obey(const Input& input);
    TickNews tick();
    void between_ticks();
    void withdraw_recording();
    void commit();
    void record(const std::vector<Input>& inputs);
    void pace();
    [[nodiscard]] double tick_period_s() const;
    void show_progress(double now_s);

    World* world_;
    RunOptions options_;
    std::string key_file_;
    net::Key key_;
    Service service_;
    std::optional<RunRecorder> run_recorder_;
    SpeciesCounts species_counts_;

    bool in_mid_tick_ = false;
    bool restart_follows_ = false;
    Tick first_tick_;
    std::uint32_t steps_owed_ = 0;  ///< while paused
    double started_s_ = 0;
    double paused_s_ = 0;  ///< in all
    double next_tick_s_ = 0;
    double next_poll_s_ = 0;
    double next_progress_s_ = 0;
};

}  // namespace skittish
