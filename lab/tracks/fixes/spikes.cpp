#include <fmt/core.h>

#include "common/median.hpp"
#include "common/text.hpp"
#include "lab/tracks/fixes/trails.hpp"

namespace skittish::lab {
namespace {

/// A spike is reached this many times faster than the animals otherwise ever go.
constexpr double spike_factor = 5;
/// A spike lasts at most this many fixes.
constexpr std::size_t longest_spike = 5;
/// No animal is this fast. Only with degrees are the units sure enough to say so.
constexpr double impossible_m_per_s = 150;

/// One animal's path. Leg i runs from fix i to fix i + 1.
class Legs {
  public:
    explicit Legs(Trail trail) : trail_(trail), usual_(usual_interval(trail)) {}

    [[nodiscard]] std::size_t size() const { return trail_.size() - 1; }
    [[nodiscard]] Micros usual() const { return usual_; }
    [[nodiscard]] Fix place(std::size_t fix) const { return trail_[fix].sighting.fix; }
    [[nodiscard]] double length(std::size_t leg) const {
        return distance(place(leg), place(leg + 1));
    }
    [[nodiscard]] Micros duration(std::size_t leg) const {
        return trail_[leg + 1].time_us - trail_[leg].time_us;
    }
    [[nodiscard]] double speed(std::size_t leg) const {
        return length(leg) * 1e6 / static_cast<double>(duration(leg));
    }
    /// The speed as if the leg lasted at least the usual interval. Over a very short leg, a
    /// receiver's scatter would look like speed.
    [[nodiscard]] double paced_speed(std::size_t leg) const {
        return length(leg) * 1e6 / static_cast<double>(std::max(duration(leg), usual_));
    }
    [[nodiscard]] bool is_gap(std::size_t leg) const {
        return exceeds(duration(leg), gap_intervals, usual_);
    }

    /// The leg, soon after this one, on which the animal comes most of the way back.
    [[nodiscard]] std::optional<std::size_t> way_back(std::size_t leg) const {
        const double half = length(leg) / 2;
        for (std::size_t back = leg + 1; back < size() && back <= leg + longest_spike; ++back) {
            if (length(back) > half && distance(place(leg), place(back + 1)) < half) return back;
        }
        return std::nullopt;
    }

    /// Such as 0, 0 or -1, -1, which some trackers write when they have lost the animal.
    [[nodiscard]] bool is_placeholder(std::size_t fix) const {
        return place(fix).x == place(fix).y;
    }

  private:
    Trail trail_;
    Micros usual_;
};

/// The speeds of the legs that move, and that could be no part of a spike.
std::vector<double> sound_speeds(const Legs& legs) {
    std::vector<double> speeds;
    std::size_t sound_from = 0;
    for (std::size_t leg = 0; leg < legs.size(); ++leg) {
        if (const auto back = legs.way_back(leg)) sound_from = std::max(sound_from, *back + 1);
        if (leg >= sound_from && legs.length(leg) > 0 &&
            legs.is_placeholder(leg) == legs.is_placeholder(leg + 1))
            speeds.push_back(legs.paced_speed(leg));
    }
    return speeds;
}

/// The 99th percentile, or lower among few, so that a handful of jumps does not set it.
double top_speed_among(std::vector<double>& speeds) {
    if (speeds.size() < 3) return undefined;
    const std::size_t skipped = std::min((speeds.size() + 2) / 5, 4 + speeds.size() / 100);
    return nth_smallest(speeds, speeds.size() - 1 - skipped);
}

/// Marks the fixes of one trail.
class SpikeMarks {
  public:
    explicit SpikeMarks(const Legs& legs) : marks(legs.size() + 1), legs_(&legs) {}

    /// A fix that is both reached and left too fast. At either end of a trail there is one such
    /// leg, and it is the end's fault if the next leg is sound.
    void mark_faster_than(double top_speed) {
        const auto is_fast = [&](std::size_t leg) { return legs_->speed(leg) > top_speed; };
        const std::size_t last = legs_->size();
        if (is_fast(0) && !is_fast(1)) marks[0] = true;
        if (is_fast(last - 1) && !is_fast(last - 2)) marks[last] = true;
        for (std::size_t fix = 1; fix < last; ++fix) {
            if (is_fast(fix - 1) && is_fast(fix)) marks[fix] = true;
        }
    }

    /// A few fixes that lie far off, between a leg out and a leg back.
    void mark_excursions(double limit) {
        for (std::size_t leg = 0; leg < legs_->size(); ++leg) {
            const auto back = legs_->way_back(leg);
            if (!back) continue;
            // A leg across a gap is slow however long it is.
            const bool out = legs_->paced_speed(leg) > limit;
            const bool home = legs_->paced_speed(*back) > limit;
            if (!(out && (home || legs_->is_gap(*back))) && !(home && legs_->is_gap(leg))) continue;
            mark_fixes(leg + 1, *back);
            leg = *back;
        }
    }

    /// A stay of any length at one placeholder, which is reached or left by a jump.
    void mark_placeholders(double limit) {
        for (std::size_t first = 0, last = 0; first <= legs_->size(); first = ++last) {
            if (!legs_->is_placeholder(first)) continue;
            while (last < legs_->size() && legs_->length(last) == 0) ++last;
            const bool jumps_in = first == 0 || legs_->paced_speed(first - 1) > limit;
            const bool jumps_out = last == legs_->size() || legs_->paced_speed(last) > limit;
            if (jumps_in && jumps_out && last - first < legs_->size()) mark_fixes(first, last);
        }
    }

    /// A lone leg that is too fast loses the fix that it lands on, so that no velocity is taken
    /// along it. If it cuts off no more than `longest_end` fixes at either end, it loses those.
    template <class IsJump>
    void mark_jumps(std::size_t longest_end, const IsJump& is_jump) {
        const std::size_t legs = legs_->size();
        for (std::size_t leg = 0; leg < legs; ++leg) {
            if (marks[leg] || marks[leg + 1] || !is_jump(leg)) continue;
            const bool cuts_start = leg < longest_end && 2 * leg < legs - 1;
            const bool cuts_end = legs - leg <= longest_end;
            mark_fixes(cuts_start ? 0 : leg + 1, cuts_start ? leg : leg + 1);
            if (cuts_end && !cuts_start) mark_fixes(leg + 1, legs);
        }
    }

    std::vector<bool> marks;

  private:
    void mark_fixes(std::size_t first, std::size_t last) {
        for (std::size_t fix = first; fix <= last; ++fix) marks[fix] = true;
    }

    const Legs* legs_;
};

/// Judges each trail against the speeds of the whole file.
class SpikeDetector {
  public:
    SpikeDetector(const RawFixes& book, std::span<const Trail> trails) : book_(&book) {
        std::vector<double> speeds;
        speeds.reserve(book.entries.size());
        for (const Trail trail : trails)
            std::ranges::copy(sound_speeds(Legs(trail)), std::back_inserter(speeds));
        herd_top_ = top_speed_among(speeds);
        if (!speeds.empty()) herd_median_ = median(speeds);
        Fix low;
        Fix high;
        for (const TimedSighting& entry : book.entries) {
            low = {std::fmin(low.x, entry.sighting.fix.x), std::fmin(low.y, entry.sighting.fix.y)};
            high = {std::fmax(high.x, entry.sighting.fix.x),
                    std::fmax(high.y, entry.sighting.fix.y)};
        }
        extent_ = {high.x - low.x, high.y - low.y};
    }

    void judge(const Legs& legs, SpikeMarks& spikes) {
        if (book_->geographic && book_->time_scale != Times::Scale::frames)
            spikes.mark_faster_than(impossible_m_per_s);
        if (book_->wraps)
            spikes.mark_jumps(1, [&](std::size_t leg) { return crosses_edge(legs, leg); });

        // A dog among sheep is judged by its own speeds.
        std::vector<double> own = sound_speeds(legs);
        constexpr std::size_t enough_legs = 10;
        const double limit =
            spike_factor *
            std::fmax(herd_top_, own.size() >= enough_legs ? top_speed_among(own) : 0);
        if (std::isnan(herd_top_)) return;
        spikes.mark_placeholders(limit);
        spikes.mark_excursions(limit);
        // Between fixes that are far apart in time, an animal may well bolt and stop again.
        const bool is_dense = legs.usual() <= 1'000'000;
        spikes.mark_jumps(longest_spike, [&](std::size_t leg) {
            const auto is_slow = [&](std::size_t other) {
                return other >= legs.size() ||
                       spike_factor * legs.paced_speed(other) < legs.paced_speed(leg);
            };
            return (is_dense || leg == 0 || leg + 1 == legs.size()) &&
                   legs.paced_speed(leg) > 2 * limit && is_slow(leg - 1) && is_slow(leg + 1);
        });
    }

    [[nodiscard]] std::size_t crossings() const { return crossings_; }

  private:
    bool crosses_edge(const Legs& legs, std::size_t leg) {
        const Fix from = legs.place(leg);
        const Fix to = legs.place(leg + 1);
        const bool crosses =
            legs.paced_speed(leg) > spike_factor * herd_median_ &&
            (std::abs(to.x - from.x) > std::max(0.6 * extent_.x, legs.length(leg) / 2) ||
             std::abs(to.y - from.y) > std::max(0.6 * extent_.y, legs.length(leg) / 2));
        if (crosses) ++crossings_;
        return crosses;
    }

    const RawFixes* book_;
    double herd_top_ = undefined;
    double herd_median_ = undefined;
    Fix extent_;
    std::size_t crossings_ = 0;
};

}  // namespace

void drop_spikes(RawFixes& book, const TrackHints& hints, Warnings& warnings) {
    // A simulation's own export has no errors of measurement.
    if (book.stream.has_behaviour && !hints.top_speed) return;
    const std::vector<Trail> trails = trails_in(book.entries);
    SpikeDetector judge(book, trails);
    std::vector<bool> marks;
    for (const Trail trail : trails) {
        const Legs legs(trail);
        SpikeMarks spikes(legs);
        if (trail.size() >= 3 && hints.top_speed) spikes.mark_faster_than(*hints.top_speed);
        if (trail.size() >= 3 && !hints.top_speed) judge.judge(legs, spikes);
        marks.insert(marks.end(), spikes.marks.begin(), spikes.marks.end());
    }
    const std::size_t count = book.stream.repairs.spikes = drop_marked(book.entries, marks);
    if (judge.crossings() > 0) {
        warnings.add(
            {book.stream.name},
            fmt::format("the world seems to wrap, so {} steps across its edge are left out; "
                        "distances between animals are not measured across the edge",
                        with_commas(judge.crossings())));
    }
    if (count > judge.crossings() && !hints.top_speed) {
        warnings.add(
            {book.stream.name},
            fmt::format("left out {} of {} fixes as spikes, being far off the animal's path; "
                        "--max-speed sets the limit",
                        with_commas(count - judge.crossings()), with_commas(marks.size())));
    }
}

}  // namespace skittish::lab
