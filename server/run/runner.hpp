#pragma once

#include <functional>
#include <optional>
#include <string>

#include "common/net/channel.hpp"
#include "server/net/server.hpp"
#include "server/run/resumption.hpp"
#include "server/run/run_options.hpp"
#include "server/run/run_recorder.hpp"
#include "server/run/species_counts.hpp"

namespace skittish {

struct RunResult {
    bool complete = false;
    std::optional<std::string> hash;  ///< none if it was stopped in the middle of a tick
    Tick first_tick = 0;
    double wall_s = 0;
    double animal_steps_per_s = 0;
    Traffic traffic;
    std::uint64_t dropped = 0;
    std::vector<std::string> species;  ///< a line on each
};

/// Gives a world its socket, its clock and its recording, and runs it to the end.
class Runner {
  public:
    /// Starts listening. The recording keeps `notes`, and is that of `resumption` if there is one.
    Runner(World& world, RunOptions options, Notes notes = {}, Resumption* resumption = nullptr);

    [[nodiscard]] net::Endpoint address() const { return channel_.local(); }
    [[nodiscard]] const std::string& key_file() const { return key_file_; }

    /// `carry_on` is asked about 20 times a second, and ends the run early by returning false or
    /// throwing.
    RunResult run(const std::function<bool()>& carry_on);
    void forget_process(std::uint32_t process) { server_.forget_process(process); }

  private:
    void note_address(Notes& notes) const;
    /// Serves the network until `done`. False if the deadline or the end of the run came first.
    bool serve_until(double deadline_s, const std::function<bool()>& done);
    bool serve_for(double seconds, const std::function<bool()>& done);
    void receive_some();
    void look_up(double now_s);
    void wait_to_start();
    void obey_viewers();
    void obey(const Input& input);
    void tick();
    void think();
    bool await_intents();
    bool linger(const std::function<bool()>& answered);
    [[nodiscard]] std::string advice_on_joining();
    /// Ends the run, with all that is known of it in the recording.
    [[noreturn]] void fail(const std::string& message);
    void record(const std::vector<Input>& inputs);
    void pace();
    [[nodiscard]] double tick_period_s() const;
    void show_progress(double now_s);

    World* world_;
    RunOptions options_;
    std::string key_file_;
    net::Key key_;
    net::Channel channel_;
    Server server_;
    std::optional<RunRecorder> run_recorder_;
    SpeciesCounts species_counts_;

    std::function<bool()> carry_on_;
    bool stopping_ = false;
    bool in_mid_tick_ = false;
    Tick first_tick_;
    std::uint32_t steps_owed_ = 0;  ///< while paused
    double started_s_ = 0;
    double next_tick_s_ = 0;
    double next_poll_s_ = 0;
    double next_look_s_ = 0;
    double next_progress_s_ = 0;
};

}  // namespace skittish
