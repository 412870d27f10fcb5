#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <memory>
#include <utility>

#include "common/text.hpp"
#include "lab/tracks/fixes/trails.hpp"

namespace skittish::lab {
namespace {

// Each is a multiple of the usual interval between fixes.
constexpr double bridged_intervals = 3;
constexpr double sparsest_intervals = 10;

Micros micros_of(double seconds) { return std::max<Micros>(std::llround(seconds * 1e6), 1); }

/// The times at which the herd is sampled: those in its files, or a regular series.
class Clock {
  public:
    Clock(const Entries& entries, std::span<const Trail> trails, const TrackHints& hints)
        : times_(distinct_times(entries)) {
        std::vector<Micros> intervals;
        for (const Trail trail : trails) {
            if (trail.size() > 1) intervals.push_back(usual_interval(trail));
        }
        usual_ = median_interval(std::move(intervals));
        step_ = hints.resample_s ? micros_of(*hints.resample_s) : usual_;
        regular_ = hints.resample_s ||
                   std::ranges::any_of(trails, std::bind_front(&Clock::is_interrupted, this));
        if (regular_) phase_ = commonest_phase(entries);
        for (std::size_t i = 1; i < times_.size() && regular_; ++i) {
            if (exceeds(times_[i] - times_[i - 1], gap_intervals, usual_))
                silences_.push_back(times_[i - 1]);
        }
    }

    [[nodiscard]] bool regular() const { return regular_; }
    [[nodiscard]] Micros step() const { return step_; }
    [[nodiscard]] Micros usual() const { return usual_; }
    [[nodiscard]] bool ticks_at(Micros time) const { return !regular_ || phase_of(time) == phase_; }

    /// Whether, at some time between these two fixes, nobody at all was seen for a gap's length.
    [[nodiscard]] bool is_silent_between(Micros from, Micros until) const {
        const auto silence = std::ranges::lower_bound(silences_, from);
        return silence != silences_.end() && *silence < until;
    }

    /// The first tick after `time`, which is before the last fix.
    [[nodiscard]] Micros after(Micros time) const {
        if (!regular_) return *std::ranges::upper_bound(times_, time);
        return time + step_ - phase_of(time - phase_);
    }

  private:
    [[nodiscard]] Micros phase_of(Micros time) const {
        return ((time - times_.front()) % step_ + step_) % step_;
    }

    /// Whether another animal has a fix between two of this one's that have no gap between them.
    [[nodiscard]] bool is_interrupted(Trail trail) const {
        const Micros own = usual_interval(trail);
        for (std::size_t i = 1; i < trail.size(); ++i) {
            const Micros from = trail[i - 1].time_us;
            if (!exceeds(trail[i].time_us - from, gap_intervals, own) &&
                *std::ranges::upper_bound(times_, from) < trail[i].time_us)
                return true;
        }
        return false;
    }

    [[nodiscard]] Micros commonest_phase(const Entries& entries) const {
        std::vector<Micros> phases;
        phases.reserve(entries.size());
        for (const TimedSighting& entry : entries) phases.push_back(phase_of(entry.time_us));
        std::ranges::sort(phases);
        std::span<const Micros> best;
        for (auto begin = phases.begin(); begin != phases.end();) {
            const auto end = std::upper_bound(begin, phases.end(), *begin);
            if (end - begin > std::ssize(best)) best = {begin, end};
            begin = end;
        }
        return best.front();
    }

    std::vector<Micros> times_;
    std::vector<Micros> silences_;  ///< the last fix before each
    Micros usual_ = 0;
    Micros step_ = 0;
    Micros phase_ = 0;
    bool regular_ = false;
};

/// The longest interval of this animal's that is interpolated across.
Micros longest_bridge(Micros own, const Clock& clock, const TrackHints& hints) {
    if (hints.bridge_s) return micros_of(*hints.bridge_s);
    if (!clock.regular()) return 0;
    // An animal with a fix a day says little of where it was each second.
    const double interval =
        std::min(static_cast<double>(own), sparsest_intervals * static_cast<double>(clock.usual()));
    return std::llround(bridged_intervals * interval);
}

/// Its size is not known beforehand, and a vector that doubles would need three times the memory.
using Placed = std::deque<TimedSighting>;

Placed on_the_clock(RawFixes& book, std::span<const Trail> trails, const Clock& clock,
                    const TrackHints& hints) {
    constexpr std::size_t most_in_memory = 20'000'000;
    std::size_t most = 4'000'000 + 8 * book.entries.size();
    if (!hints.large) most = std::min(most, std::max(most_in_memory, book.entries.size()));
    Repairs& repairs = book.stream.repairs;
    Placed placed;
    for (const Trail trail : trails) {
        const Micros own = usual_interval(trail);
        const Micros bridge = longest_bridge(own, clock, hints);
        for (std::size_t i = 0; i < trail.size(); ++i) {
            const auto& [from, start] = trail[i];
            if (clock.ticks_at(from)) {
                placed.push_back(trail[i]);
            } else {
                ++repairs.out_of_step;
            }
            if (i + 1 == trail.size()) break;
            const auto& [until, end] = trail[i + 1];
            const bool is_gap = exceeds(until - from, gap_intervals, own);
            if (is_gap) ++repairs.gaps;
            if (until - from > bridge ||
                (is_gap && !hints.bridge_s && clock.is_silent_between(from, until)))
                continue;
            for (Micros time = clock.after(from); time < until; time = clock.after(time)) {
                const double share =
                    static_cast<double>(time - from) / static_cast<double>(until - from);
                placed.push_back({time, start});
                placed.back().sighting.fix = {std::lerp(start.fix.x, end.fix.x, share),
                                              std::lerp(start.fix.y, end.fix.y, share)};
                ++repairs.interpolated;
                if (placed.size() <= most) continue;
                throw InputError({book.stream.name},
                                 "far more positions would be interpolated than were measured; "
                                 "give a longer --resample or a shorter --bridge");
            }
        }
    }
    std::ranges::sort(placed, {}, [](const TimedSighting& entry) {
        return std::pair(entry.time_us, entry.sighting.animal);
    });
    return placed;
}

struct Samples {
    struct Mark {
        Micros time;
        std::uint32_t begin;
        std::uint32_t size;
    };
    std::deque<Mark> marks;
    std::vector<Sighting> sightings;
};

/// A silence of the whole herd becomes a sample with nobody in it, unless it is to be bridged.
Samples samples_of(const Placed& placed, const Clock& clock, const TrackHints& hints,
                   Repairs& repairs) {
    const Micros bridge = hints.bridge_s ? micros_of(*hints.bridge_s) : 0;
    Samples samples;
    std::deque<Samples::Mark>& marks = samples.marks;
    samples.sightings.reserve(placed.size());
    for (const auto& [time, sighting] : placed) {
        const auto begin = static_cast<std::uint32_t>(samples.sightings.size());
        if (!marks.empty() && clock.step() > 0 && time - marks.back().time > bridge &&
            exceeds(time - marks.back().time, gap_intervals, clock.step())) {
            marks.push_back({marks.back().time + clock.step(), begin, 0});
            ++repairs.pauses;
        }
        if (marks.empty() || marks.back().time != time) marks.push_back({time, begin, 0});
        ++marks.back().size;
        samples.sightings.push_back(sighting);
        if (sighting.action == Action::dead) samples.sightings.back().fix = {};
    }
    // Loggers start and stop a tick apart, which would leave few animals present throughout.
    const auto is_ragged = [&](const Samples::Mark& end, const Samples::Mark& next) {
        const bool ragged = (clock.regular() ? 1 : 2) * end.size < next.size;
        if (ragged && !clock.regular()) repairs.out_of_step += end.size;
        return ragged;
    };
    if (marks.size() > 3 && is_ragged(marks.back(), marks[marks.size() - 2])) marks.pop_back();
    if (marks.size() > 3 && is_ragged(marks[0], marks[1])) marks.pop_front();
    return samples;
}

}  // namespace

TrackStream synchronised(RawFixes book, const TrackHints& hints) {
    TrackStream& stream = book.stream;
    stream.repairs.fixes = book.entries.size();

    const std::vector<Trail> trails = trails_in(book.entries);
    const Clock clock(book.entries, trails, hints);
    const Placed placed = on_the_clock(book, trails, clock, hints);
    book.entries = Entries();
    const auto samples =
        std::make_shared<const Samples>(samples_of(placed, clock, hints, stream.repairs));
    if (clock.regular()) {
        stream.notes.push_back(fmt::format("put on one clock, with a step of {:g} {}",
                                           static_cast<double>(clock.step()) / 1e6,
                                           stream.time_unit));
    }
    if (book.time_scale == Times::Scale::calendar && !samples->marks.empty())
        stream.start_utc_s = static_cast<double>(samples->marks.front().time) / 1e6;
    stream.replay = [samples](const SampleSink& sink) {
        for (const auto& [time, begin, size] : samples->marks) {
            sink(static_cast<double>(time - samples->marks.front().time) / 1e6,
                 std::span(samples->sightings).subspan(begin, size));
        }
    };
    return std::move(stream);
}

}  // namespace skittish::lab
