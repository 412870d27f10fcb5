#pragma once

#include "server/run/process_pool.hpp"
#include "server/run/run_request.hpp"
#include "world/world.hpp"

namespace skittish {

/// Where the built-in brains run.
struct BrainPlacement {
    bool in_process = false;
    std::uint32_t daemons = 0;  ///< to start here
    std::uint32_t brains = 0;

    /// `choice` is as for --brains, and `animals` counts those without a built-in brain too.
    static BrainPlacement of(std::string choice, std::uint32_t brains, std::uint32_t animals);
    /// The same for the animals of a world, or of one rank's band, less those kept `outside`.
    static BrainPlacement of(const std::string& choice, const World& world,
                             std::span<const AnimalId> outside);
    [[nodiscard]] std::string describe() const;
};

/// The daemons that a run starts for itself, each of which is replaced if it dies.
class BrainProcesses {
  public:
    BrainProcesses(const BrainPlacement& placement, const std::string& world,
                   const std::string& key_file, const RunRequest& command);

    /// Call often. `died` is told of each daemon that has. False if one cannot be replaced.
    bool check(Tick tick, const std::function<void(pid_t)>& died);

  private:
    struct DaemonSlot {
        std::vector<std::string> arguments;
        pid_t pid = 0;
        Tick started_at = 0;
        double started_s = 0;
        int false_starts = 0;  ///< in a row
    };

    void start_daemon(DaemonSlot& slot, Tick tick);

    ProcessPool children_;
    std::vector<DaemonSlot> slots_;
};

}  // namespace skittish
