#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/checkpoint.hpp"
#include "common/error.hpp"
#include "common/input.hpp"
#include "common/recipe.hpp"
#include "common/recording/database.hpp"
#include "common/recording/frame.hpp"
#include "common/recording/lives.hpp"

/// The .herd file of docs/recording.md.
namespace skittish {

inline constexpr std::int64_t recording_version = 2;
inline constexpr std::int64_t recording_application_id = 0x48'45'52'44;  // "HERD"

struct Format;

/// What a recording says of itself before its first frame.
struct RecordingHead {
    std::int64_t model_version = 0;
    double tick_rate_hz = 0;
    double record_rate_hz = 0;
    Recipe recipe;
    std::vector<AnimalRange> animals;  ///< all that have lived, as runs of one kind
    /// The version that took over at each tick where the run was resumed under another model.
    std::map<Tick, std::int64_t> model_switches;

    /// Imported tracks have frames, and no model made them.
    [[nodiscard]] bool is_of_a_run() const { return model_version != 0; }
    /// The version of the model that simulated on from `tick`.
    [[nodiscard]] std::int64_t model_at(Tick tick) const;
    [[nodiscard]] std::size_t animal_count() const;

    friend bool operator==(const RecordingHead&, const RecordingHead&) = default;
};

/// A saved world. `hash` is as the engine gave it, and the recording cannot work it out again.
struct StoredCheckpoint {
    Tick tick = 0;
    std::string hash;
    /// Reads each chunk when it is asked for, so it must not outlive whatever gave it.
    ChunkSource chunks;
};

/// How a run was served, by name, so that it can be resumed in the same way.
using Notes = std::map<std::string, std::string>;

/// How many times something that happens at `rate_hz` has fallen due after tick 0 and by `tick`.
std::int64_t times_due(Tick tick, double rate_hz, double tick_rate_hz);

/// A recording that does not hold what was written to it.
class DamagedRecording : public InputError {
  public:
    DamagedRecording(const std::string& path, const std::string& what);

    /// The message, without its advice.
    [[nodiscard]] std::string finding() const;
};

/// Reads a recording of any version so far, even one that is still being written. Each part is
/// checked before it is handed out, and every fault in the file is an InputError.
class Recording {
  public:
    explicit Recording(std::string path);

    [[nodiscard]] const std::string& path() const { return path_; }
    [[nodiscard]] const RecordingHead& head() const { return head_; }
    [[nodiscard]] const Format& format() const;
    /// False if the run was killed, failed, or is going on.
    [[nodiscard]] bool closed() const { return closed_; }
    /// Skittish 0.1.0 wrote none, so nothing vouches for the text in its recordings.
    [[nodiscard]] bool has_checksums() const { return has_checksums_; }
    /// Of the last frame.
    [[nodiscard]] Tick last_tick() const;
    /// The last tick that the run is known to have reached.
    [[nodiscard]] Tick reached_tick() const;
    /// A damaged note is left out, with a warning.
    [[nodiscard]] Notes notes() const;

    /// The last frame at or before `tick`. Moving forward costs only the frames between.
    const Frame& frame_at(Tick tick);
    /// The first frame after `tick`, if there is one.
    [[nodiscard]] std::optional<Tick> tick_after(Tick tick) const;

    /// The tick of the last checkpoint at or before `tick`.
    [[nodiscard]] Tick checkpoint_before(Tick tick) const;
    [[nodiscard]] std::vector<Tick> checkpoint_ticks() const;
    [[nodiscard]] StoredCheckpoint checkpoint_at(Tick tick) const;
    /// Those from tick `from` up to `until`, in the order they happened.
    [[nodiscard]] std::vector<Input> inputs(Tick from, Tick until) const;
    /// Those before `until`, less those of thinking, whose effect a checkpoint holds.
    [[nodiscard]] std::vector<Input> lasting_inputs(Tick until) const;
    /// These two are in the order that they happened.
    [[nodiscard]] std::vector<Births> births() const;
    [[nodiscard]] std::vector<Deaths> deaths() const;

    /// Reads every part, and throws DamagedRecording at the first that is not sound.
    void check_whole();
    /// Closes the file. Only what was read at the start may be asked for afterwards.
    void release() {
        database_.reset();
        frame_.reset();
    }

  private:
    [[nodiscard]] const Database& database() const;
    /// How many frames there are at or before `tick`.
    [[nodiscard]] std::size_t frames_by(Tick tick) const;
    [[nodiscard]] std::optional<Tick> find_tick(std::string_view sql, Tick tick) const;
    void check_inputs_once() const;
    void check_checkpoints() const;

    std::string path_;
    std::optional<Database> database_;
    mutable const Format* format_;
    RecordingHead head_;
    bool closed_ = false;
    bool has_checksums_ = false;
    mutable std::vector<Tick> ticks_;  ///< of the frames; it grows while the run goes on
    mutable bool inputs_checked_ = false;
    mutable bool warned_of_notes_ = false;
    std::optional<Frame> frame_;
    std::size_t frame_number_ = 0;
};

}  // namespace skittish
