#include "lab/tracks/fixes/trails.hpp"

#include <algorithm>
#include <utility>

#include "common/median.hpp"

namespace skittish::lab {

Micros median_interval(std::vector<Micros> intervals) {
    if (intervals.empty()) return 0;
    return median(intervals, Middle::lower);
}

Micros usual_interval(Trail trail) {
    std::vector<Micros> intervals;
    for (std::size_t i = 1; i < trail.size(); ++i)
        intervals.push_back(trail[i].time_us - trail[i - 1].time_us);
    return median_interval(std::move(intervals));
}

std::vector<Trail> trails_in(const Entries& entries) {
    std::vector<Trail> trails;
    for (auto begin = entries.begin(); begin != entries.end();) {
        const auto end = std::find_if(begin, entries.end(), [&](const TimedSighting& entry) {
            return entry.sighting.animal != begin->sighting.animal;
        });
        trails.emplace_back(std::exchange(begin, end), end);
    }
    return trails;
}

std::size_t drop_marked(Entries& entries, const std::vector<bool>& marks) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < entries.size(); ++i) {
        if (!marks[i]) entries[kept++] = entries[i];
    }
    entries.resize(kept);
    return marks.size() - kept;
}

std::vector<Micros> distinct_times(const Entries& entries) {
    std::vector<Micros> times(entries.size());
    std::ranges::transform(entries, times.begin(), &TimedSighting::time_us);
    std::ranges::sort(times);
    times.erase(std::ranges::unique(times).begin(), times.end());
    times.shrink_to_fit();
    return times;
}

}  // namespace skittish::lab
