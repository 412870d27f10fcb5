#include "server/watch/live_feed.hpp"

#include <fmt/core.h>
#include "common/os/process.hpp"

namespace skittish {
namespace {

using Phase = net::Connection::Phase;

constexpr double lost_after_s = 2;
/// While an answer is on its way, even a caller that asked not to wait is held this long. Otherwise
/// a slow viewer would fetch only one window of a large snapshot for each picture that it draws.
constexpr double linger_s = 0.008;

}  // namespace

LiveFeed::LiveFeed(const std::string& address, const std::string& key_file, double wait_s)
    : uplink_(address, key_file) {
    start_watching();
    const double began_s = wall_time_s();
    while (!scenario_) {
        if (interrupted()) throw std::runtime_error("interrupted");
        if (finished_)
            throw std::runtime_error(
                fmt::format("the run at {} ended before it could be watched", address));
        // A large scenario may take longer than the wait to come, but it keeps coming.
        const double quiet_since_s = std::max(began_s, watcher_->connection().last_heard_s());
        if (wall_time_s() - quiet_since_s > std::max(wait_s, 0.5))
            throw std::runtime_error(uplink_.no_answer(wait_s));
        LiveFeed::update(wall_time_s(), 0.005);
    }
}

LiveFeed::~LiveFeed() { watcher_->leave(); }

void LiveFeed::start_watching() {
    watcher_ = std::make_unique<Watcher>(
        net::unpredictable_number(), [this](ByteView datagram) { uplink_.send(datagram); },
        wall_time_s());
}

void LiveFeed::update(double /*now_s*/, double wait_s) {
    const double began_s = wall_time_s();
    // The first ping's answer is worth a moment too, or every picture would be a picture late.
    for (bool first = true;; first = false) {
        while (const auto received = uplink_.receive()) watcher_->receive(*received, wall_time_s());
        const double next_s = watcher_->advance(wall_time_s());
        take_news();
        const double now_s = wall_time_s();
        const double answer_s = first ? linger_s / 8 : 0;
        const double until_s = began_s + std::max(wait_s, watcher_->busy() ? linger_s : answer_s);
        if (now_s >= until_s) break;
        uplink_.wait(std::min(next_s, until_s) - now_s);
    }
    const net::Connection& connection = watcher_->connection();
    if (connection.phase() == Phase::finished) {
        finished_ = true;
        start_watching();
    }
    // Time that the caller spent elsewhere is not the world's silence.
    const double silence_s = began_s - watcher_->connection().last_heard_s();
    lost_ = !finished_ && silence_s > lost_after_s &&
            (lost_ || silence_s - (began_s - updated_s_) > lost_after_s / 2);
    updated_s_ = wall_time_s();
}

void LiveFeed::take_news() {
    if (const auto recipe = watcher_->take_recipe()) {
        const bool same_run = scenario_ && run_ == watcher_->connection().header().run;
        next_scenario_ = same_run ? scenario_ : load_scenario(*recipe);
        run_ = watcher_->connection().header().run;
    }
    if (!next_scenario_) return;
    if (auto snapshot = watcher_->take_snapshot()) show(std::move(*snapshot));
}

void LiveFeed::show(Snapshot snapshot) {
    const double now_s = wall_time_s();
    const Model& scenario = *next_scenario_;
    auto kind_of = [&, group = scenario.groups.begin()](AnimalId id) mutable -> std::size_t {
        if (id >= scenario.animals) return snapshot.placed[id - scenario.animals];
        while (id >= group->end()) ++group;
        return group->species;
    };
    if ((!scenario.has_births &&
         snapshot.frame.next_id != scenario.animals + snapshot.placed.size()) ||
        !complete_for_watching(snapshot.frame, scenario, kind_of))
        throw std::runtime_error("the world sent a frame that does not fit its scenario");
    if (scenario_ != next_scenario_) {
        scenario_ = next_scenario_;
        copy_.reset();
        finished_ = false;
        after_ = snapshot.frame;
    }
    constexpr double longest_glide_s = 0.5;
    frame_gap_s_ = std::min(now_s - arrived_s_, longest_glide_s);
    arrived_s_ = now_s;
    before_ = std::exchange(after_, std::move(snapshot.frame));
}

FramePair LiveFeed::moment() {
    // The picture runs one frame behind the world, so that it can glide from each to the next.
    const bool still = (watcher_->status().flags & net::Status::paused) != 0 || frame_gap_s_ <= 0;
    const double blend = still ? 1 : std::min((wall_time_s() - arrived_s_) / frame_gap_s_, 1.0);
    return {&before_, &after_, static_cast<float>(blend),
            std::lerp(before_.tick, after_.tick, blend) / scenario_->tick_rate_hz};
}

Feed::Status LiveFeed::status() const {
    const net::Status& told = watcher_->status();
    return {.live = true,
            .lost = lost_,
            .finished = finished_,
            .controllable = (told.flags & net::Status::controllable) != 0 && !lost_ && !finished_,
            .paused = (told.flags & net::Status::paused) != 0,
            .speed = told.speed,
            .end_s = scenario_->ticks / scenario_->tick_rate_hz,
            .ids = after_.next_id,
            .notice = watcher_->notice(),
            .sampled = scenario_->animals > most_in_a_snapshot};
}

const World* LiveFeed::detail(double /*budget_s*/) {
    watcher_->want_detail();
    if (scenario_ != next_scenario_) return nullptr;
    if (auto detail = watcher_->take_detail()) {
        if (!copy_) copy_ = std::make_unique<World>(World::region_of(scenario_, {Threads(0)}));
        const std::size_t known = std::min(copy_->state().history.size(), detail->history.size());
        copy_->restore(detail->tick, source_of(std::move(detail->chunks)),
                       std::span(detail->history).subspan(known));
        copy_->sense();
    }
    return copy_.get();
}

void LiveFeed::set_speed(double speed) {
    intervene({.kind = std::string(Input::speed), .text = fmt::format("{}", speed)});
}

void LiveFeed::intervene(const Input& input) {
    if (!lost_ && !finished_) watcher_->command(input);
}

}  // namespace skittish
