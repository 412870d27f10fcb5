#include "lab/measures/behaviour.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace skittish::lab {
namespace {

/// Above the fear at which a gland gives the alarm.
bool is_afraid(const Sighting& sighting) { return sighting.fix.present() && sighting.fear > 400; }

}  // namespace

double Behaviour::share(Action action) const {
    const std::uint64_t total = std::accumulate(actions.begin(), actions.end(), std::uint64_t{0});
    if (total == 0) return undefined;
    return static_cast<double>(actions.at(index(action))) / static_cast<double>(total);
}

double Behaviour::vigilance() const {
    const std::uint64_t grazing = actions.at(index(Action::graze));
    return grazing == 0 ? undefined : static_cast<double>(scans) / static_cast<double>(grazing);
}

void BehaviourLog::add(double time_s, std::span<const Sighting> herd,
                       std::span<const Fix> predators) {
    auto now = herd.begin();
    for (const Sighting& before : living_) {
        while (now != herd.end() && now->animal < before.animal) ++now;
        const bool is_seen = now != herd.end() && now->animal == before.animal;
        if (is_seen ? now->action == Action::dead : before.decays)
            count_death(before, time_s - last_time_s_, predators);
    }
    living_.clear();
    for (const Sighting& sighting : herd) {
        if (sighting.action == Action::dead) continue;
        ++behaviour_.actions.at(index(sighting.action));
        if (sighting.is_scanning) ++behaviour_.scans;
        living_.push_back(sighting);
    }
    behaviour_.survivors = living_.size();
    if (!herd.empty())
        last_alarm_.resize(std::max<std::size_t>(last_alarm_.size(), herd.back().animal + 1));
    follow_alarm(time_s, herd, predators);
    last_time_s_ = time_s;
}

// A recording of format 1 gives no causes. A death is then a catch if a predator could have been
// there.
void BehaviourLog::count_death(const Sighting& last, double since_s,
                               std::span<const Fix> predators) {
    constexpr double bite_m = 3;
    constexpr double sprint_m_per_s = 10;
    const auto in_reach = [&](Fix predator) {
        return distance(predator, last.fix) <= bite_m + sprint_m_per_s * since_s;
    };
    ++behaviour_.deaths;
    const auto known = is_caught_.extract(last.animal);
    if (known ? known.mapped() : std::ranges::any_of(predators, in_reach)) ++behaviour_.catches;
}

void BehaviourLog::follow_alarm(double time_s, std::span<const Sighting> herd,
                                std::span<const Fix> predators) {
    if (std::ranges::none_of(herd, is_afraid)) {
        spreading_.reset();
        return;
    }
    if (!spreading_) {
        ++behaviour_.alarms;
        spreading_ = Spreading{.alarm = {.start_s = time_s, .reach_m = 0},
                               .start = std::ranges::max(herd, {}, [](const Sighting& sighting) {
                                            return is_afraid(sighting) ? sighting.fear : 0;
                                        }).fix};
        for (const Fix predator : predators.first(behaviour_.alarms == 1 ? predators.size() : 0)) {
            behaviour_.detection_m =
                std::fmin(behaviour_.detection_m, distance(predator, spreading_->start));
        }
    }
    auto& [alarm, start, distance_by_delay, delay_squared] = *spreading_;
    for (const Sighting& sighting : herd) {
        if (!is_afraid(sighting) || last_alarm_[sighting.animal] == behaviour_.alarms) continue;
        last_alarm_[sighting.animal] = behaviour_.alarms;
        const double distance_m = distance(start, sighting.fix);
        ++alarm.animals;
        alarm.spread_s = time_s - alarm.start_s;
        alarm.reach_m = std::max(alarm.reach_m, distance_m);
        distance_by_delay += distance_m * alarm.spread_s;
        delay_squared += alarm.spread_s * alarm.spread_s;
    }
    // The least-squares line through the origin, of distance against delay.
    if (delay_squared > 0) alarm.speed_m_per_s = distance_by_delay / delay_squared;
    if (alarm.animals > behaviour_.widest_alarm.animals) behaviour_.widest_alarm = alarm;
}

}  // namespace skittish::lab
