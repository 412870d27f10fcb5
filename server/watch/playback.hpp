#pragma once

#include "server/replay.hpp"
#include "server/watch/feed.hpp"

namespace skittish {

/// How the names of an import's files start. An import has frames, and nothing to simulate.
inline constexpr std::string_view imported_prefix = "imported:/";

inline bool is_imported(const Model& scenario) {
    return scenario.recipe.scenario.starts_with(imported_prefix);
}

/// A recording, played against the clock.
class Playback final : public Feed {
  public:
    explicit Playback(const std::string& path);
    /// Says on standard error if the run was cut short, or is still going on.
    void warn_if_unclosed() const;

    void update(double now_s, double wait_s) override;
    [[nodiscard]] std::shared_ptr<const Model> model() const override { return replay_.model(); }
    [[nodiscard]] FramePair moment() override;
    [[nodiscard]] Status status() const override;
    [[nodiscard]] std::unique_ptr<Feed> second_reader() const override {
        return std::make_unique<Playback>(recording_.path());
    }
    const World* detail(double budget_s) override;

    void pause(bool paused) override { paused_ = paused; }
    void step() override;
    void set_speed(double speed) override { speed_ = speed; }
    void seek(double time_s) override { time_s_ = std::clamp(time_s, 0.0, end_s()); }
    void intervene(const Input& /*input*/) override { notice_ = "a recording cannot be changed"; }

  private:
    [[nodiscard]] double time_of(Tick tick) const { return tick / recording_.head().tick_rate_hz; }
    [[nodiscard]] double end_s() const { return time_of(last_tick_); }
    void load_frames();
    [[nodiscard]] Frame watched_frame(Tick tick);

    Recording recording_;
    Replay replay_;
    std::unique_ptr<World> still_;  ///< the detail of an import: bare ground and no brains
    Tick last_tick_;
    bool loaded_ = false;
    Frame before_;
    Frame after_;
    double time_s_ = 0;
    std::optional<double> updated_s_;
    bool paused_ = false;
    double speed_ = 1;
    std::string notice_;
};

}  // namespace skittish
