#pragma once

#include <string>

#include "common/recording/recorder.hpp"
#include "world/world.hpp"

namespace skittish {

/// Decides when a running world's frames and checkpoints are taken, and when they are committed.
class Taping {
  public:
    /// Commits the world as it is now, so the file is a recording from the start.
    Taping(const World& world, const std::string& path, double rate_hz, bool overwrite);

    /// Call once the world has taken it.
    void add(const Input& input);
    /// Call after every tick.
    void follow(double now_s);
    void commit() { recorder_.commit(); }
    /// Ends with a checkpoint of the world as it is.
    void close();

  private:
    const World* world_;
    double rate_hz_;
    Recorder recorder_;
    double committed_s_;
};

}  // namespace skittish
