#pragma once

#include <unistd.h>

#include <mutex>

#include "api/default_arithmetic.hpp"
#include "api/python/simulation_recorder.hpp"

namespace skittish::python {

/// What a Python object holds: a Simulation and any recording of it, until it is closed. Any thread
/// may use it, and they take turns.
class Handle {
  public:
    explicit Handle(Simulation simulation)
        : simulation_(std::make_unique<Simulation>(std::move(simulation))) {}
    Handle(const Handle&) = delete;
    Handle& operator=(const Handle&) = delete;
    Handle(Handle&&) = delete;
    Handle& operator=(Handle&&) = delete;
    ~Handle() { disown_inherited_recording(); }

    /// Returns `work(simulation)`. Throws InputError if this is closed.
    auto use(const auto& work) {
        const std::scoped_lock lock(turn_);
        const DefaultArithmetic arithmetic;
        require_open();
        disown_inherited_recording();
        return work(*simulation_);
    }
    void require_open() {
        const std::scoped_lock lock(turn_);
        if (!simulation_) throw InputError("this world is closed");
    }

    /// Finishes any recording, and starts again. The new episode is recorded if that is requested.
    void reset(std::uint64_t seed, const std::optional<RecordingRequest>& request = {});
    /// Of a world that is being recorded.
    [[nodiscard]] RunReport report();
    void publish_recording();
    void finish_recording();
    /// Finishes any recording, and frees the world.
    void close();

  private:
    /// A forked process must neither write to its parent's recording nor close it.
    void disown_inherited_recording();

    std::recursive_mutex turn_;
    std::unique_ptr<Simulation> simulation_;
    std::unique_ptr<SimulationRecorder> recorder_;
    pid_t recording_process_ = 0;
};

}  // namespace skittish::python
