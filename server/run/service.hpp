#pragma once

#include <functional>

#include "common/net/channel.hpp"
#include "server/net/server.hpp"
#include "server/run/run_options.hpp"

namespace skittish {

/// The run cannot go on, because a brain has failed or is missing. The world itself is sound.
class BrainFailure : public std::runtime_error {
  public:
    using std::runtime_error::runtime_error;
};

/// Gives a world's Server its socket and its clock. Each rank of a split world has its own. Any
/// function that serves the network may throw BrainFailure.
class Service {
  public:
    /// Starts listening. `options` must outlive this.
    Service(World& world, const RunOptions& options, const net::Key& key);

    /// This is asked about 20 times a second, and stops the run by returning false or throwing.
    std::function<bool()> carry_on = [] { return true; };
    /// This is called now and then while a tick is held up.
    std::function<void()> when_waiting = [] {};

    [[nodiscard]] net::Endpoint address() const { return channel_.local(); }
    Server& server() { return server_; }
    [[nodiscard]] const Server& server() const { return server_; }
    [[nodiscard]] bool stopping() const { return stopping_; }
    /// Whether any brain of this world is in another process.
    [[nodiscard]] bool has_brains() {
        return options_->daemons || server_.assignments().has_outside();
    }

    /// Returns once every animal has its brain, and a viewer has joined if one is expected.
    void wait_to_start();
    /// Has every brain think, wherever it is. In real time, an answer is late after `deadline_s`.
    /// Returns the inputs that a recording must keep, or nothing if the run was told to stop while
    /// an outside brain had yet to answer.
    std::optional<std::vector<Input>> think(double deadline_s);

    /// Deals with what has come, without waiting.
    void poll(double now_s);
    /// Serves the network until `done`. False if the deadline or the end of the run came first.
    bool serve_until(double deadline_s, const std::function<bool()>& done);
    void say_goodbye();

  private:
    bool serve_for(double seconds, const std::function<bool()>& done);
    void receive_some();
    void look_up(double now_s);
    bool await_intents(double deadline_s);
    bool linger(const std::function<bool()>& answered);
    [[nodiscard]] std::string advice_on_joining();

    World* world_;
    const RunOptions* options_;
    net::Channel channel_;
    Server server_;
    Tick first_tick_;
    bool stopping_ = false;
    double next_look_s_ = 0;
};

}  // namespace skittish
