#pragma once

#include <string>

#include "common/recording/recorder.hpp"
#include "server/ranks/news.hpp"

namespace skittish {

/// Decides when a running world's frames and checkpoints are taken, and when they are committed.
/// It records each birth and death too.
class RunRecorder {
  public:
    /// The note that a run has reached its end.
    static constexpr const char* complete = "complete";

    /// Commits the world as it is now, so the file is a recording from the start. A file that it
    /// overwrites stays until the first tick is recorded.
    RunRecorder(const World& world, const std::string& path, double rate_hz, bool overwrite,
                const Notes& notes = {});
    /// Goes on with a recording that has got as far as `world` has.
    RunRecorder(const World& world, Recorder recorder, double rate_hz, const Notes& notes);

    /// Throws InputError if a recording may not be written there. Not even `overwrite` lets a run
    /// replace a file that it is made from.
    static void check_destination(const Model& scenario, const std::string& path, bool overwrite);

    /// Call once the world has applied the input.
    void add(const Input& input);
    /// Call after every tick, with that tick's lives on any other ranks.
    void follow(double now_s, const Lives& elsewhere = {});
    void commit() { recorder_.commit(); }
    /// Commits, and replaces any older file without waiting for a tick.
    void publish() { recorder_.publish(); }
    /// Whether the file that this is to replace is still in its place.
    [[nodiscard]] bool holds_back() const { return recorder_.holds_back(); }
    /// Ends with a checkpoint of the world as it is, if that is between two ticks.
    void close(bool in_mid_tick = false);

  private:
    void add_frame();
    void add_checkpoint();
    void add_founders();
    void add_births(Tick tick, std::span<const Descent> births);
    void add_deaths(std::span<const Death> deaths);

    const World* world_;
    double rate_hz_;
    Recorder recorder_;
    FrameEncoder encoder_;  ///< of this rank's animals, if the world is split
    double committed_s_;
    bool is_over_ = false;
    std::optional<Tick> touched_at_;  ///< a checkpoint must come before its tick's inputs
};

}  // namespace skittish
