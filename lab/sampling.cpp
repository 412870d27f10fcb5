#include "lab/sampling.hpp"

#include <fmt/core.h>

#include "common/os/log.hpp"
#include "common/os/process.hpp"
#include "common/text.hpp"

namespace skittish::lab {
namespace {

constexpr double most_moments = 4000;

void play_through(Feed& feed, double from_s, double until_s, const std::function<void()>& look) {
    feed.seek(from_s);
    while (!interrupted()) {
        const double time_s = feed.moment().time_s;
        look();
        if (time_s >= until_s) return;
        feed.step();
        feed.seek(std::min(
            std::max(feed.moment().time_s, time_s + (until_s - from_s) / most_moments), until_s));
    }
    throw std::runtime_error("interrupted");
}

void follow_live(Feed& feed, double from_s, double until_s, const std::function<void()>& look) {
    log::info(fmt::format("following the world until {:g} s; Ctrl-C plots what there is", until_s));
    const auto run = feed.model();
    for (double next_s = from_s; !interrupted() && !feed.status().finished && feed.model() == run;
         feed.update(wall_time_s(), 0.02)) {
        if (feed.status().lost) {
            log::warn("warning: the world has gone; plotting what there is");
            return;
        }
        const double time_s = feed.moment().time_s;
        if (time_s > until_s) return;
        if (time_s < next_s) continue;
        look();
        next_s = time_s + std::min((until_s - from_s) / most_moments, 1.0);
    }
}

}  // namespace

void sample_feed(Feed& feed, const Trace& trace, const std::function<void()>& look) {
    const Feed::Status status = feed.status();
    const double until_s = std::min(trace.until_s, status.end_s);
    if (trace.from_s >= until_s)
        throw InputError({"--from"}, fmt::format("expected a time before {:g} s", until_s));
    if (status.live) {
        follow_live(feed, trace.from_s, until_s, look);
    } else {
        play_through(feed, trace.from_s, until_s, look);
    }
}

}  // namespace skittish::lab
