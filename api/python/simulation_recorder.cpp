#include "api/python/simulation_recorder.hpp"

#include "common/os/process.hpp"
#include "server/run/summary.hpp"

namespace skittish::python {

SimulationRecorder::SimulationRecorder(Simulation& simulation, const RecordingRequest& request)
    : simulation_(&simulation),
      path_(request.path),
      recorder_(simulation.settled(), request.path, request.rate_hz, request.overwrite),
      started_s_(wall_time_s()) {
    recorder_.publish();
    simulation.tell(this);
}

void SimulationRecorder::after_tick() {
    recorder_.follow(wall_time_s());
    species_counts_.follow(simulation_->world());
    animal_steps_ += simulation_->world().census().living_count();
}

RunReport SimulationRecorder::report() const {
    const World& world = simulation_->settled();
    const std::vector<SpeciesCount> counts = count_species(world);
    RunResult result{.complete = world.over(),
                     .hash = world.hash(),
                     .wall_s = wall_time_s() - started_s_,
                     .news = end_ranks(world),
                     .species = species_counts_.report(world, counts)};
    result.animal_steps_per_s = static_cast<double>(animal_steps_) / result.wall_s;
    result.count_lives(world, counts);
    return {json_of(world, result, false),
            summary_of(world, result, {.in_process = true}, {.recording = path_})};
}

void SimulationRecorder::finish() {
    simulation_->tell(nullptr);
    if (!simulation_->has_failed()) simulation_->settled();
    recorder_.close(simulation_->has_failed());
}

}  // namespace skittish::python
