#pragma once

#include "server/watch/feed.hpp"
#include "server/watch/window_link.hpp"

namespace skittish {

/// What the window of `--view` shows: the live world, then its recording once the run has ended,
/// and the next world after a restart.
class OwnRunFeed final : public Feed {
  public:
    /// Throws if there is nothing to show within `wait_s`.
    OwnRunFeed(WindowLink link, std::string address, std::string key_file, double wait_s);

    void update(double now_s, double wait_s) override;
    [[nodiscard]] std::shared_ptr<const Model> model() const override { return shown_->model(); }
    [[nodiscard]] FramePair moment() override { return shown_->moment(); }
    [[nodiscard]] Status status() const override;
    [[nodiscard]] std::unique_ptr<Feed> second_reader() const override {
        return shown_->second_reader();
    }
    void look_at(const Interest& interest) override { shown_->look_at(interest); }
    const World* detail(double budget_s) override { return shown_->detail(budget_s); }

    void pause(bool paused) override { shown_->pause(paused); }
    void step() override { shown_->step(); }
    void set_speed(double speed) override { shown_->set_speed(speed); }
    void seek(double time_s) override { shown_->seek(time_s); }
    void intervene(const Input& input) override;
    void restart(const Restart& restart) override;

  private:
    /// Acts on all that the run has said, waiting up to `wait_s` for the first of it.
    void listen(double wait_s);
    void join_world();
    void open_recording(const std::string& path);

    WindowLink link_;
    std::string address_;
    std::string key_file_;
    double wait_s_;
    std::unique_ptr<Feed> shown_;
    bool ended_ = false;
    bool restartable_ = false;
    bool restarting_ = false;
    std::string refusal_;
};

}  // namespace skittish
