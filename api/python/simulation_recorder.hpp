#pragma once

#include "api/simulation.hpp"
#include "server/run/run_recorder.hpp"
#include "server/run/species_counts.hpp"

namespace skittish::python {

struct RecordingRequest {
    std::string path;
    double rate_hz = 10;
    bool overwrite = false;
};

/// What `skittish run --json` would have printed, and logged.
struct RunReport {
    std::string json;
    std::string summary;
};

/// Records a Simulation from its first tick, just as `skittish run` records a world.
class SimulationRecorder : public Simulation::Listener {
  public:
    /// `simulation` must have had no input yet, and must outlive this.
    SimulationRecorder(Simulation& simulation, const RecordingRequest& request);

    void after_input(const Input& input) override { recorder_.add(input); }
    void after_tick() override;

    [[nodiscard]] const std::string& path() const { return path_; }
    [[nodiscard]] RunReport report() const;
    /// Lets others read all that has been recorded so far.
    void publish() { recorder_.publish(); }
    /// Ends the recording in good order.
    void finish();

  private:
    Simulation* simulation_;
    std::string path_;
    RunRecorder recorder_;
    SpeciesCounts species_counts_;
    std::uint64_t animal_steps_ = 0;
    double started_s_;
};

}  // namespace skittish::python
