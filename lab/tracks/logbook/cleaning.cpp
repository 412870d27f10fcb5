#include <fmt/core.h>

#include "common/text.hpp"
#include "lab/tracks/logbook/trails.hpp"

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

/// Sorts by animal and time. Fixes of one animal at one time become their mean.
void merge_repeats(Logbook& book) {
    Entries& entries = book.entries;
    std::ranges::sort(entries, {}, [](const TimedSighting& entry) {
        return std::tie(entry.sighting.animal, entry.time_us, entry.sighting.fix.x,
                        entry.sighting.fix.y);
    });
    std::size_t kept = 0;
    std::size_t conflicts = 0;
    double count = 1;
    for (const TimedSighting& entry : entries | std::views::drop(1)) {
        Fix& mean = entries[kept].sighting.fix;
        if (entry.sighting.animal != entries[kept].sighting.animal ||
            entry.time_us != entries[kept].time_us) {
            entries[++kept] = entry;
            count = 1;
            continue;
        }
        const Fix fix = entry.sighting.fix;
        if (distance(fix, mean) > 0) ++conflicts;
        ++count;
        mean = {mean.x + (fix.x - mean.x) / count, mean.y + (fix.y - mean.y) / count};
    }
    if (conflicts > 1 && 4 * conflicts > entries.size()) {
        throw InputError(
            {book.survey.name},
            fmt::format("{} of {} fixes put an animal in two places at once. Name the animal's "
                        "column with --id, a finer time with --time or --date, or what separates "
                        "the trials with --trial",
                        with_commas(conflicts), with_commas(entries.size())));
    }
    book.survey.repairs.repeated = entries.size() - (kept + 1);
    entries.resize(kept + 1);
}

/// Drops the fixes for which `is_bad(trail, usual_interval, i)`, and returns how many.
template <class IsBad>
std::size_t drop_fixes(Entries& entries, const IsBad& is_bad) {
    Entries kept;
    kept.reserve(entries.size());
    for (const Trail trail : trails_in(entries)) {
        const Micros usual = usual_interval(trail);
        for (std::size_t i = 0; i < trail.size(); ++i) {
            if (trail.size() < 3 || !is_bad(trail, usual, i)) kept.push_back(trail[i]);
        }
    }
    entries.swap(kept);
    return kept.size() - entries.size();
}

bool is_stray_time(Trail trail, Micros usual, std::size_t i) {
    constexpr double intervals = 10'000;
    const auto is_far = [&](std::size_t leg) {
        return exceeds(trail[leg + 1].time_us - trail[leg].time_us, intervals, usual);
    };
    return (i == 0 || is_far(i - 1)) && (i + 1 == trail.size() || is_far(i));
}

/// A fix that is both reached and left too fast. At either end of a trail there is one such leg,
/// and it is the end's fault if the next leg is sound.
bool is_spike(Trail trail, std::size_t i, double top_speed) {
    const auto is_fast = [&](std::size_t leg) {
        const auto& [from, start] = trail[leg];
        const auto& [until, end] = trail[leg + 1];
        return distance(start.fix, end.fix) > top_speed * static_cast<double>(until - from) / 1e6;
    };
    if (i == 0) return is_fast(0) && !is_fast(1);
    return is_fast(i - 1) && (i + 1 == trail.size() ? !is_fast(i - 2) : is_fast(i));
}

}  // namespace

void clean(Logbook& book, const TrackHints& hints) {
    Repairs& repairs = book.survey.repairs;
    if (book.time_scale == Times::Scale::time_of_day) unwrap_midnight(book.entries);
    merge_repeats(book);
    repairs.stray = drop_fixes(book.entries, is_stray_time);
    // No animal is this fast. Only with degrees are the units sure enough to say so.
    constexpr double impossible_m_per_s = 150;
    if (hints.top_speed || (book.geographic && book.time_scale != Times::Scale::frames)) {
        repairs.spikes =
            drop_fixes(book.entries, [&](Trail trail, Micros /*usual*/, std::size_t i) {
                return is_spike(trail, i, hints.top_speed.value_or(impossible_m_per_s));
            });
    }
}

}  // namespace skittish::lab
