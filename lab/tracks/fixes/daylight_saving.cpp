#include <fmt/core.h>

#include <chrono>
#include <map>

#include "lab/tracks/fixes/trails.hpp"

namespace skittish::lab {
namespace {

constexpr Micros hour_us = Micros{3600} * 1'000'000;
constexpr Micros day_us = 24 * hour_us;

/// A Sunday on which clocks change, and the local hours that the change may fall in.
struct ClockRule {
    unsigned month;
    unsigned first_day;  ///< the earliest that the Sunday can be
    int from_hour;
    int until_hour;
    bool goes_back;
};

constexpr auto clock_rules = std::to_array<ClockRule>({
    {10, 25, 1, 4, true},  // Europe's three zones
    {3, 25, 1, 4, false},
    {11, 1, 1, 2, true},  // North America
    {3, 8, 2, 3, false},
    {4, 1, 2, 3, true},    // Australia and New Zealand
    {10, 1, 2, 3, false},  // Australia
    {9, 24, 2, 3, false},  // New Zealand
});

/// One night on which the clocks change.
struct ClockChange {
    Micros from;
    Micros until;
    bool goes_back;

    auto operator<=>(const ClockChange&) const = default;
    [[nodiscard]] bool covers(Micros time) const { return time >= from && time < until; }
};

std::chrono::year_month_day date_of(Micros time) {
    return std::chrono::sys_days(std::chrono::days(time / day_us));
}

/// The clock changes between the first fix and the last, in order.
std::vector<ClockChange> nights_within(const Entries& entries) {
    const auto [first, last] = std::ranges::minmax(entries, {}, &TimedSighting::time_us);
    const auto year_of = [](Micros time) {
        return static_cast<int>(date_of(std::clamp<Micros>(time, 0, 47'000 * day_us)).year());
    };
    std::vector<ClockChange> nights;
    for (int year = year_of(first.time_us); year <= year_of(last.time_us); ++year) {
        for (const ClockRule& rule : clock_rules) {
            std::chrono::sys_days day = std::chrono::year(year) / std::chrono::month(rule.month) /
                                        std::chrono::day(rule.first_day);
            day += std::chrono::Sunday - std::chrono::weekday(day);
            const Micros midnight = day.time_since_epoch().count() * day_us;
            const ClockChange night{midnight + rule.from_hour * hour_us,
                                    midnight + rule.until_hour * hour_us, rule.goes_back};
            if (night.until > first.time_us && night.from <= last.time_us) nights.push_back(night);
        }
    }
    std::ranges::sort(nights);
    return nights;
}

/// What one animal's fixes show of one night.
struct ChangeEvidence {
    /// Reaches 1 where the fixes show a change.
    double weight = 0;
    /// The first entry after the change, if that is known.
    std::optional<std::size_t> first_after;
    std::size_t fixes_within = 0;
};

/// Puts a trail in order of time, unless its rows are so but for the nights when clocks go back.
void order_trail(std::span<TimedSighting> trail, std::span<const ClockChange> nights) {
    if (trail.front().time_us > trail.back().time_us + hour_us) std::ranges::reverse(trail);
    const auto is_disorder = [&](const TimedSighting& a, const TimedSighting& b) {
        return b.time_us < a.time_us && std::ranges::none_of(
                                            nights,
                                            [&](const ClockChange& night) {
                                                return night.goes_back && night.covers(a.time_us) &&
                                                       night.covers(b.time_us);
                                            });
    };
    if (std::ranges::adjacent_find(trail, is_disorder) != trail.end())
        std::ranges::sort(trail, {}, &TimedSighting::time_us);
}

Micros usual_forward_interval(Trail trail) {
    std::vector<Micros> intervals;
    for (std::size_t i = 1; i < trail.size(); ++i) {
        if (trail[i].time_us > trail[i - 1].time_us)
            intervals.push_back(trail[i].time_us - trail[i - 1].time_us);
    }
    return median_interval(std::move(intervals));
}

/// Weighs the step from entry `i - 1` to entry `i`, which touches the night.
void weigh_step(Trail trail, std::size_t i, Micros usual, const ClockChange& night,
                ChangeEvidence& evidence) {
    const Micros step = trail[i].time_us - trail[i - 1].time_us;
    const Micros true_step = step + (night.goes_back ? hour_us : -hour_us);
    // Where fixes are an hour apart or less, a skipped hour is a gap like any other.
    const bool is_off_by_an_hour =
        usual > hour_us * 6 / 5 && std::abs(true_step - usual) < hour_us / 10;
    const bool steps_back = night.goes_back && step < 0 && true_step > 0 &&
                            (!exceeds(true_step, 3, usual) || step < -hour_us / 2);
    if (is_off_by_an_hour || steps_back) {
        // Two such steps leave it open which was the change.
        evidence.first_after = evidence.weight < 1 ? std::optional(i) : std::nullopt;
        evidence.weight += 1;
    } else if (night.goes_back && night.covers(trail[i].time_us) && step >= 0 &&
               !exceeds(step, 0.55, usual) && usual < 2 * hour_us &&
               distance(trail[i].sighting.fix, trail[i - 1].sighting.fix) > 0) {
        // Sorting by time has interleaved the fixes of the two hours.
        evidence.weight += 2.2 * static_cast<double>(usual) / hour_us;
    }
}

/// By night, for the nights that the trail touches.
std::map<std::size_t, ChangeEvidence> evidence_in(Trail trail,
                                                  std::span<const ClockChange> nights) {
    const Micros usual = usual_forward_interval(trail);
    std::map<std::size_t, ChangeEvidence> evidence;
    for (std::size_t i = 0; i < trail.size(); ++i) {
        const Micros time = trail[i].time_us;
        const Micros before = trail[i == 0 ? 0 : i - 1].time_us;
        const auto night =
            std::ranges::upper_bound(nights, std::min(before, time), {}, &ClockChange::until);
        if (night == nights.end() || night->from > std::max(before, time)) continue;
        ChangeEvidence& own = evidence[static_cast<std::size_t>(night - nights.begin())];
        if (night->covers(time)) ++own.fixes_within;
        if (i > 0) weigh_step(trail, i, usual, *night, own);
    }
    return evidence;
}

struct NightVerdict {
    std::size_t witnesses = 0;
    std::size_t in_favour = 0;
    std::size_t dropped = 0;

    [[nodiscard]] bool changed() const { return in_favour > 0 && 2 * in_favour >= witnesses; }
};

/// Shifts a trail's times, and marks the fixes that could be of either hour.
void shift_trail(std::span<TimedSighting> trail, std::span<const ClockChange> nights,
                 std::span<NightVerdict> verdicts, std::vector<bool>& doubtful) {
    auto evidence = evidence_in(trail, nights);
    std::vector<Micros> shifts{0};  // after so many nights
    const auto shift_of = [&](std::size_t night) {
        return nights[night].goes_back ? hour_us : -hour_us;
    };
    for (std::size_t night = 0; night < nights.size(); ++night)
        shifts.push_back(shifts.back() + (verdicts[night].changed() ? shift_of(night) : 0));
    for (std::size_t i = 0; i < trail.size(); ++i) {
        Micros& time = trail[i].time_us;
        auto night = static_cast<std::size_t>(
            std::ranges::upper_bound(nights, time, {}, &ClockChange::until) - nights.begin());
        doubtful.push_back(false);
        if (night < nights.size() && verdicts[night].changed() && nights[night].covers(time)) {
            const auto first_after = evidence[night].first_after;
            doubtful.back() = !first_after;
            verdicts[night].dropped += first_after ? 0 : 1;
            if (first_after && i >= *first_after) ++night;
        }
        time += shifts[night];
    }
}

}  // namespace

void undo_clock_changes(RawFixes& book, Warnings& warnings) {
    const std::vector<ClockChange> nights = nights_within(book.entries);
    if (nights.empty()) return;
    Entries& entries = book.entries;
    std::ranges::stable_sort(entries, {},
                             [](const TimedSighting& entry) { return entry.sighting.animal; });
    std::vector<std::span<TimedSighting>> trails;
    for (const Trail trail : trails_in(entries))
        trails.emplace_back(entries.begin() + (trail.data() - entries.data()), trail.size());

    std::vector<NightVerdict> verdicts(nights.size());
    for (const std::span<TimedSighting> trail : trails) {
        order_trail(trail, nights);
        for (const auto& [night, evidence] : evidence_in(trail, nights)) {
            if (evidence.fixes_within > 0 || evidence.weight >= 1) ++verdicts[night].witnesses;
            if (evidence.weight >= 1) ++verdicts[night].in_favour;
        }
    }
    if (std::ranges::none_of(verdicts, &NightVerdict::changed)) return;

    std::vector<bool> doubtful;
    for (const std::span<TimedSighting> trail : trails)
        shift_trail(trail, nights, verdicts, doubtful);
    book.stream.repairs.blank += drop_marked(entries, doubtful);
    for (std::size_t night = 0; night < nights.size(); ++night) {
        if (!verdicts[night].changed()) continue;
        const auto date = date_of(nights[night].from);
        std::string message = fmt::format(
            "the clocks went {} for daylight saving on {}-{:02}-{:02}, so later times are moved by "
            "an hour",
            nights[night].goes_back ? "back" : "forward", static_cast<int>(date.year()),
            static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()));
        if (verdicts[night].dropped > 0) {
            message += fmt::format(", and {} fixes that could be of either hour are left out",
                                   verdicts[night].dropped);
        }
        message += "; times in UTC, or with an offset, need no such repair";
        if (entries.empty()) throw InputError({book.stream.name}, message);
        warnings.add({book.stream.name}, message);
    }
}

}  // namespace skittish::lab
