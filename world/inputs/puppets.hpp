#pragma once

#include <map>
#include <vector>

#include "body/herd.hpp"
#include "world/scenario/scenario.hpp"

namespace skittish {

/// Animals that are moved from outside: along a script's waypoints, or by a watcher's hand.
class Puppets {
  public:
    /// `path` must outlive this, and is null for an animal that only a hand moves.
    void add_script(AnimalId id, const std::vector<Waypoint>* path) { scripts_[id] = path; }
    void hold(AnimalId id, Vec2 where);
    void release(AnimalId id) { held_.erase(id); }

    /// Keeps held animals from taking steps of their own.
    void restrain(Herd& herd) const;
    void move(const Context& context, Herd& herd) const;

    /// Every animal that has no brain.
    [[nodiscard]] const std::map<AnimalId, const std::vector<Waypoint>*>& scripts() const {
        return scripts_;
    }

  private:
    std::map<AnimalId, const std::vector<Waypoint>*> scripts_;
    std::map<AnimalId, Vec2> held_;
};

}  // namespace skittish
