#pragma once

#include <unordered_map>

#include "lab/measures/measures.hpp"

namespace skittish::lab {

/// Follows what the animals of one kind do, fear and die of.
class BehaviourLog {
  public:
    /// Gives the cause of a death, before any sample shows it.
    void foretell_death(AnimalId animal, bool is_caught) { is_caught_[animal] = is_caught; }
    /// `herd` is in order of animal.
    void add(double time_s, std::span<const Sighting> herd, std::span<const Fix> predators);
    [[nodiscard]] const Behaviour& behaviour() const { return behaviour_; }

  private:
    void follow_alarm(double time_s, std::span<const Sighting> herd,
                      std::span<const Fix> predators);
    void count_death(const Sighting& last, double since_s, std::span<const Fix> predators);

    Behaviour behaviour_;
    double last_time_s_ = 0;
    std::vector<Sighting> living_;  ///< in the last sample
    std::unordered_map<AnimalId, bool> is_caught_;
    std::vector<std::size_t> last_alarm_;  ///< by animal, counting from 1

    struct Spreading {
        Alarm alarm;
        Fix start;
        double distance_by_delay = 0;
        double delay_squared = 0;
    };
    std::optional<Spreading> spreading_;
};

}  // namespace skittish::lab
