#pragma once

#include <memory>
#include <string>

#include "common/recording/frame.hpp"
#include "server/ranks/orders.hpp"
#include "server/restart.hpp"

namespace skittish {

/// An instant between two frames. Both have Frame::Column::kind, and no absent rows.
struct FramePair {
    const Frame* before = nullptr;
    const Frame* after = nullptr;
    float blend = 0;  ///< 0 at `before`, 1 at `after`
    double time_s = 0;

    /// The frame whose animals are in the world. One that is only in `after` has not yet arrived.
    [[nodiscard]] const Frame& present() const { return *(blend < 1 ? before : after); }
};

/// A world to watch, live or recorded, behind one interface.
class Feed {
  public:
    struct Status {
        bool live = false;
        bool lost = false;      ///< a live world is silent, and is being sought again
        bool finished = false;  ///< the run or the playback has reached its end
        bool controllable =
            false;  ///< `intervene` works. In a recording only the clock can be controlled
        bool paused = false;
        double speed = 1;  ///< 0 if a live world runs flat out
        double end_s = 0;
        AnimalId ids = 0;          ///< every animal that is known of, at any time, has a lower one
        std::string notice;        ///< why the world refused the last intervention, if it did
        bool sampled = false;      ///< the herd is so large that a frame has only some of it
        bool of_own_run = false;   ///< the run opened this window, and waits for it to close
        bool restartable = false;  ///< `restart` works
        bool restarting = false;   ///< the next world has been asked for, and has not come yet
    };

    Feed() = default;
    Feed(const Feed&) = delete;
    Feed& operator=(const Feed&) = delete;
    Feed(Feed&&) = delete;
    Feed& operator=(Feed&&) = delete;
    virtual ~Feed() = default;

    /// Plays on, or talks to the world, for up to `wait_s`. Whatever the other functions gave
    /// before is no longer good.
    virtual void update(double now_s, double wait_s) = 0;

    /// This becomes another object if the feed reconnects to a different run.
    [[nodiscard]] virtual std::shared_ptr<const Model> model() const = 0;
    [[nodiscard]] virtual FramePair moment() = 0;
    [[nodiscard]] virtual Status status() const = 0;
    /// The same recording, with a clock of its own. A live world has no past to read, so gives
    /// null.
    [[nodiscard]] virtual std::unique_ptr<Feed> second_reader() const { return nullptr; }

    /// From a live world, the detail then covers only this region and this animal's surroundings.
    /// So do the frames, if the herd is very large.
    virtual void look_at(const Interest& /*interest*/) {}
    /// The world, for what frames leave out: scent, grass, senses, steering and brains. It
    /// has sensed, and not yet thought. It costs nothing until asked for. Live, it is null until
    /// the first has come, and for a large herd it lags; in a recording it is simulated again, for
    /// at most `budget_s` of the clock a call, and is null until it has caught up.
    virtual const World* detail(double budget_s) = 0;

    virtual void pause(bool paused) = 0;
    /// Pauses, one tick on in a live world and one frame on in a recording.
    virtual void step() = 0;
    virtual void set_speed(double speed) = 0;
    /// In a recording only.
    virtual void seek(double time_s) = 0;
    /// In a live world only. See world/inputs/records.hpp.
    virtual void intervene(const Input& input) = 0;
    /// Has the scenario run again, if the status says that it can be.
    virtual void restart(const Restart& /*restart*/) {}
};

/// Makes a frame fit for a FramePair. If it has no kinds, they come from `kind_of`, which is asked
/// in the order of the ids. False if the frame has a species or a gene that the scenario does not.
bool complete_for_watching(Frame& frame, const Model& scenario,
                           const std::function<std::size_t(AnimalId)>& kind_of);

/// `source` is a recording or HOST:PORT. Waits up to `wait_s` for a live world's first frame.
std::unique_ptr<Feed> open_feed(const std::string& source, const std::string& key_file,
                                double wait_s);

}  // namespace skittish
