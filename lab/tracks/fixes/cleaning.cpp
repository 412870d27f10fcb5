#include <fmt/core.h>

#include "common/median.hpp"
#include "common/text.hpp"
#include "lab/tracks/fixes/trails.hpp"

namespace skittish::lab {
namespace {

/// Times of day run on past midnight if the longest lull is well inside the day.
void unwrap_midnight(Entries& entries) {
    constexpr Micros day = Micros{86'400} * 1'000'000;
    const std::vector<Micros> times = distinct_times(entries);
    if (times.back() - times.front() >= day) return;
    Micros longest = 2 * (times.front() + day - times.back());
    std::optional<Micros> start;
    for (std::size_t i = 1; i < times.size(); ++i) {
        if (times[i] - times[i - 1] <= longest) continue;
        longest = times[i] - times[i - 1];
        start = times[i];
    }
    for (TimedSighting& entry : entries) entry.time_us += entry.time_us < start ? day : 0;
}

/// The median distance between an animal's fixes, where the time moves on.
double usual_step(Trail trail) {
    std::vector<double> steps;
    for (std::size_t i = 1; i < trail.size(); ++i) {
        if (trail[i].time_us != trail[i - 1].time_us)
            steps.push_back(distance(trail[i].sighting.fix, trail[i - 1].sighting.fix));
    }
    return steps.empty() ? 0 : median(steps, Middle::lower);
}

/// The fixes of one animal at one time.
struct Repeat {
    TimedSighting mean;
    std::size_t conflicts = 0;  ///< those that are not where the first is
    double spread = 0;          ///< the farthest from the first
};

/// Gathers the fixes that start at entry `i`, and moves `i` past them.
Repeat repeat_at(Trail trail, std::size_t& i) {
    const TimedSighting first = trail[i];
    Repeat repeat{first};
    Fix& mean = repeat.mean.sighting.fix;
    double count = 1;
    for (++i; i < trail.size() && trail[i].time_us == first.time_us; ++i) {
        ++count;
        const Fix fix = trail[i].sighting.fix;
        repeat.spread = std::max(repeat.spread, distance(fix, first.sighting.fix));
        if (distance(fix, first.sighting.fix) > 0) ++repeat.conflicts;
        mean = {mean.x + (fix.x - mean.x) / count, mean.y + (fix.y - mean.y) / count};
    }
    return repeat;
}

/// Sorts by animal and time. Fixes of one animal at one time become their mean, unless they are so
/// far apart that the mean would be a place where it never was.
void merge_repeats(RawFixes& book, Warnings& warnings) {
    Entries& entries = book.entries;
    std::ranges::sort(entries, {}, [](const TimedSighting& entry) {
        return std::tie(entry.sighting.animal, entry.time_us, entry.sighting.fix.x,
                        entry.sighting.fix.y);
    });
    std::size_t kept = 0;
    std::size_t conflicts = 0;
    std::size_t dropped = 0;
    for (const Trail trail : trails_in(entries)) {
        const double near = 1.5 * usual_step(trail);
        const std::size_t start = kept;
        for (std::size_t i = 0; i < trail.size();) {
            const Repeat repeat = repeat_at(trail, i);
            conflicts += repeat.conflicts;
            if (repeat.spread <= near || (kept == start && i == trail.size())) {
                entries[kept++] = repeat.mean;
            } else {
                ++dropped;
            }
        }
    }
    if (conflicts > 1 && 4 * conflicts > entries.size()) {
        throw InputError(
            {book.stream.name},
            fmt::format("{} of {} fixes put an animal in two places at once. Name the animal's "
                        "column with --id, a finer time with --time or --date, or what separates "
                        "the trials with --trial{}",
                        with_commas(conflicts), with_commas(entries.size()),
                        book.time_scale == Times::Scale::calendar
                            ? ". Or a spreadsheet has cut the times short, or the clocks went back"
                            : ""));
    }
    if (dropped > 0) {
        warnings.add(
            {book.stream.name},
            fmt::format("at {} times an animal is in two places that are far apart, and both "
                        "are left out; if the clocks went back, give the times in UTC",
                        with_commas(dropped)));
    }
    book.stream.repairs.repeated = entries.size() - kept;
    entries.resize(kept);
}

/// Fixes 90 s apart, cut to whole minutes, seem 60 and 120 s apart by turns.
void check_minutes_suffice(const RawFixes& book) {
    constexpr Micros minute = 60'000'000;
    std::size_t uneven = 0;
    for (const Trail trail : trails_in(book.entries)) {
        const Micros usual = usual_interval(trail);
        for (std::size_t i = 1; i < trail.size() && usual < 6 * minute; ++i) {
            if (std::abs(trail[i].time_us - trail[i - 1].time_us - usual) == minute) ++uneven;
        }
    }
    if (5 * uneven < book.entries.size()) return;
    throw InputError({book.stream.name},
                     "these fixes are unevenly a few minutes apart, and their times have no "
                     "seconds, as if a spreadsheet had cut them; use the file as it was first "
                     "exported, or give --time-unit min if the minutes are exact");
}

std::size_t drop_stray_times(Entries& entries) {
    constexpr double intervals = 10'000;
    std::vector<bool> strays;
    for (const Trail trail : trails_in(entries)) {
        const Micros usual = usual_interval(trail);
        const auto is_far = [&](std::size_t leg) {
            return exceeds(trail[leg + 1].time_us - trail[leg].time_us, intervals, usual);
        };
        for (std::size_t i = 0; i < trail.size(); ++i) {
            strays.push_back(trail.size() >= 3 && (i == 0 || is_far(i - 1)) &&
                             (i + 1 == trail.size() || is_far(i)));
        }
    }
    return drop_marked(entries, strays);
}

}  // namespace

void clean(RawFixes& book, Warnings& warnings) {
    if (book.time_scale == Times::Scale::time_of_day) unwrap_midnight(book.entries);
    merge_repeats(book, warnings);
    if (book.to_the_minute) check_minutes_suffice(book);
    book.stream.repairs.stray = drop_stray_times(book.entries);
}

}  // namespace skittish::lab
