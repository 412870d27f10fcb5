#include "lab/calibration/episode.hpp"

#include <span>

#include "common/text.hpp"

namespace skittish::lab {
namespace {

using Sample = Tracks::Sample;

/// Times in files are rounded, so spans that agree to this share are equal.
constexpr double span_tolerance = 0.02;

/// The latest sample that is at least `span_s` before `now`.
const Sample* sample_before(std::span<const Sample> samples, const Sample& now, double span_s) {
    const auto after = std::ranges::upper_bound(samples, now.time_s - span_s * (1 - span_tolerance),
                                                {}, &Sample::time_s);
    return after == samples.begin() ? nullptr : &*std::prev(after);
}

/// The sample nearest to `span_s` after `now`, if it is near enough.
const Sample* sample_after(std::span<const Sample> samples, const Sample& now, double span_s) {
    const double wanted_s = now.time_s + span_s;
    const auto error_s = [&](const Sample& sample) { return std::abs(sample.time_s - wanted_s); };
    auto nearest = std::ranges::lower_bound(samples, wanted_s, {}, &Sample::time_s);
    if (nearest == samples.end() || error_s(*std::prev(nearest)) < error_s(*nearest)) --nearest;
    return error_s(*nearest) < span_s * span_tolerance / 2 ? &*nearest : nullptr;
}

Fix first_fix(const Tracks& tracks) {
    for (const Sample& sample : tracks.samples) {
        const auto fix = std::ranges::find_if(sample.fixes, &Fix::present);
        if (fix != sample.fixes.end()) return *fix;
    }
    return {};
}

}  // namespace

Episode episode_of(const Tracks& tracks, const EpisodeOptions& options) {
    Episode episode{.name = tracks.name, .horizon_s = options.horizon_s};
    std::vector<std::size_t> animals;
    for (const bool flock : {true, false}) {
        for (std::size_t i = 0; i < tracks.animals.size(); ++i) {
            const std::string& kind = tracks.animals[i].kind;
            if (flock ? kind != options.kind : !index_of(options.threats, kind)) continue;
            animals.push_back(i);
            episode.kinds.push_back(kind);
        }
        if (flock) episode.flock_size = animals.size();
    }

    const Fix origin = first_fix(tracks);
    const auto place = [&](const Sample& sample, std::size_t animal) -> std::optional<Vec2> {
        const Fix& fix = sample.fixes[animal];
        if (!fix.present()) return std::nullopt;
        return Vec2{static_cast<float>(fix.x - origin.x), static_cast<float>(fix.y - origin.y)};
    };
    for (const Sample& now : tracks.samples) {
        const Sample* const second = sample_before(tracks.samples, now, 1);
        const Sample* const last = sample_before(tracks.samples, now, options.latest_s);
        const Sample* const later = sample_after(tracks.samples, now, options.horizon_s);
        if (second == nullptr || last == nullptr || later == nullptr) continue;
        Start& start = episode.starts.emplace_back(Start{.time_s = now.time_s});
        for (const std::size_t animal : animals) {
            const auto here = place(now, animal);
            const auto velocity_since = [&](const Sample& then) -> std::optional<Vec2> {
                const auto there = place(then, animal);
                if (!here || !there) return std::nullopt;
                return (*here - *there) * static_cast<float>(1 / (now.time_s - then.time_s));
            };
            const auto velocity = velocity_since(*second);
            const auto latest = velocity_since(*last);
            start.known.push_back(here && velocity && latest
                                      ? std::optional(Kinematics{*here, *velocity, *latest})
                                      : std::nullopt);
            start.outcome.push_back(place(*later, animal));
        }
    }
    return episode;
}

void Miss::add(const Start& start, std::size_t animal, Vec2 predicted) {
    const std::optional<Vec2>& outcome = start.outcome[animal];
    if (!start.known[animal] || !outcome) return;
    total_m += static_cast<double>(length(predicted - *outcome));
    ++count;
}

Miss& Miss::operator+=(const Miss& other) {
    total_m += other.total_m;
    count += other.count;
    return *this;
}

}  // namespace skittish::lab
