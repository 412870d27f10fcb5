#include "server/watch/own_run_feed.hpp"

#include "common/os/process.hpp"
#include "server/watch/live_feed.hpp"
#include "server/watch/playback.hpp"

namespace skittish {

OwnRunFeed::OwnRunFeed(WindowLink link, std::string address, std::string key_file, double wait_s)
    : link_(std::move(link)),
      address_(std::move(address)),
      key_file_(std::move(key_file)),
      wait_s_(wait_s) {
    listen(wait_s);
    if (!shown_) throw std::runtime_error("the run ended before it could be watched");
}

void OwnRunFeed::listen(double wait_s) {
    bool has_begun = false;
    for (auto message = link_.receive(wait_s); message; message = link_.receive(0)) {
        if (const auto* const begun = std::get_if<to_window::Begun>(&*message)) {
            has_begun = true;
            ended_ = false;
            restartable_ = begun->restartable;
            restarting_ = false;
        } else if (const auto* const ended = std::get_if<to_window::Ended>(&*message)) {
            ended_ = true;
            if (!ended->recording.empty()) open_recording(ended->recording);
        } else if (const auto* const refused = std::get_if<to_window::Refused>(&*message)) {
            refusal_ = refused->reason;
            restarting_ = false;
        }
    }
    if (has_begun && !ended_) join_world();
}

void OwnRunFeed::join_world() {
    try {
        shown_ = std::make_unique<LiveFeed>(address_, key_file_, wait_s_);
    } catch (const std::runtime_error&) {
        // A short run can end before its first frame has come, and then its recording will do.
        constexpr double closing_s = 5;
        const auto message = link_.receive(interrupted() ? 0 : closing_s);
        const auto* const ended = message ? std::get_if<to_window::Ended>(&*message) : nullptr;
        if (ended == nullptr || ended->recording.empty()) throw;
        ended_ = true;
        open_recording(ended->recording);
    }
}

void OwnRunFeed::open_recording(const std::string& path) {
    const double speed = shown_ ? shown_->status().speed : 0;
    shown_ = std::make_unique<Playback>(path);
    if (speed > 0) shown_->set_speed(speed);
    shown_->pause(true);
    shown_->seek(shown_->status().end_s);
}

void OwnRunFeed::update(double now_s, double wait_s) {
    listen(0);
    // The next world has the same address, and would start as soon as this feed had found it.
    if (!restarting_) shown_->update(now_s, wait_s);
}

Feed::Status OwnRunFeed::status() const {
    Status status = shown_->status();
    // The world says goodbye before the run says whether it can be replayed.
    status.finished = status.finished && ended_ && !restarting_;
    status.of_own_run = true;
    status.restartable = restartable_;
    status.restarting = restarting_;
    if (!refusal_.empty()) status.notice = refusal_;
    return status;
}

void OwnRunFeed::intervene(const Input& input) {
    refusal_.clear();
    shown_->intervene(input);
}

void OwnRunFeed::restart(const Restart& restart) {
    if (!restartable_ || std::exchange(restarting_, true)) return;
    refusal_.clear();
    link_.send(restart);
}

}  // namespace skittish
