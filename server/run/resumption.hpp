#pragma once

#include "common/recording/recorder.hpp"
#include "server/replay.hpp"

namespace skittish {

/// A recorded world, brought back to the last tick that it is known to have reached. Nothing is
/// written until `carry_on`.
class Resumption {
  public:
    /// Throws InputError if the file is damaged, or a run is still writing it.
    explicit Resumption(const std::string& path, Replay::WorldMaker make_world = {});
    Resumption(const Resumption&) = delete;
    Resumption& operator=(const Resumption&) = delete;
    Resumption(Resumption&&) = delete;
    Resumption& operator=(Resumption&&) = delete;
    ~Resumption() = default;

    [[nodiscard]] World& world() const { return *world_; }
    [[nodiscard]] const Recording& recording() const { return recording_; }
    /// The hash that the run ended on, if it was complete already.
    [[nodiscard]] const std::optional<std::string>& final_hash() const { return final_hash_; }
    /// Call once, for a run that was not complete. Only the recording's head can be read after.
    Recorder carry_on();

  private:
    void compare_with_last_frame();
    void restore(bool complete);

    std::optional<WriteLock> lock_;
    Recording recording_;
    Replay replay_;
    World* world_ = nullptr;
    std::optional<std::string> final_hash_;
    /// The world that this model takes over from another, if the recording has no checkpoint of it.
    std::optional<StoredCheckpoint> handover_;
};

}  // namespace skittish
