#pragma once

#include "common/net/uplink.hpp"
#include "server/watch/feed.hpp"
#include "server/watch/watcher.hpp"

namespace skittish {

/// A running world, watched over UDP. If that world goes, this keeps looking for one at its
/// address.
class LiveFeed final : public Feed {
  public:
    /// Throws if no frame has come within `wait_s`.
    LiveFeed(const std::string& address, const std::string& key_file, double wait_s);
    LiveFeed(const LiveFeed&) = delete;
    LiveFeed& operator=(const LiveFeed&) = delete;
    LiveFeed(LiveFeed&&) = delete;
    LiveFeed& operator=(LiveFeed&&) = delete;
    ~LiveFeed() override;

    void update(double now_s, double wait_s) override;
    [[nodiscard]] std::shared_ptr<const Model> model() const override { return scenario_; }
    [[nodiscard]] FramePair moment() override;
    [[nodiscard]] Status status() const override;
    void look_at(const Interest& interest) override { watcher_->look_at(interest); }
    const World* detail(double budget_s) override;

    void pause(bool paused) override {
        intervene({.kind = std::string(paused ? Input::pause : Input::play)});
    }
    void step() override { intervene({.kind = std::string(Input::step)}); }
    void set_speed(double speed) override;
    void seek(double /*time_s*/) override {}
    void intervene(const Input& input) override;

  private:
    void start_watching();
    void take_news();
    void show(Snapshot snapshot);

    net::Uplink uplink_;
    std::unique_ptr<Watcher> watcher_;
    bool finished_ = false;
    bool lost_ = false;
    double updated_s_ = 0;
    std::uint64_t run_ = 0;

    std::shared_ptr<const Model> scenario_;
    std::shared_ptr<const Model> next_scenario_;  ///< until its first frame has come
    Frame before_;
    Frame after_;
    double arrived_s_ = 0;
    double frame_gap_s_ = 0;
    std::unique_ptr<World> copy_;
};

}  // namespace skittish
