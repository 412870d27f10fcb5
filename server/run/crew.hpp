#pragma once

#include "server/run/process_pool.hpp"
#include "server/run/run_request.hpp"

namespace skittish {

/// Where the built-in brains run.
struct Placement {
    bool in_process = false;
    std::uint32_t daemons = 0;  ///< to start here
    std::uint32_t brains = 0;

    /// `choice` is as for --brains, and `animals` counts those without a built-in brain too.
    static Placement of(std::string choice, std::uint32_t brains, std::uint32_t animals);
    [[nodiscard]] std::string describe() const;
};

/// The processes that a run starts for itself: its daemons, each of which is replaced if it dies,
/// and perhaps a viewer.
class Crew {
  public:
    enum class State : std::uint8_t { working, window_closed, failed };

    Crew(const Placement& placement, const std::string& world, const std::string& key_file,
         const RunRequest& command);

    /// Call often. `died` is told of each daemon that has.
    State tend(Tick tick, const std::function<void(pid_t)>& died);

  private:
    struct Post {
        std::vector<std::string> arguments;
        pid_t pid = 0;
        Tick filled_at = 0;
        double filled_s = 0;
        int false_starts = 0;  ///< in a row
    };

    void fill(Post& post, Tick tick);

    ProcessPool children_;
    std::vector<Post> posts_;
    pid_t viewer_ = 0;
};

}  // namespace skittish
