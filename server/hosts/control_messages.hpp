#pragma once

#include <tuple>
#include <variant>

#include "common/bytes.hpp"
#include "server/run/run_request.hpp"

/// What a launcher and a supervisor say to each other. Both must be the same version of Skittish,
/// so only Hello has to keep its shape.
namespace skittish::hosts {

// From a supervisor.

struct Hello {
    std::string version;
    std::uint32_t host_index = 0;  ///< in the list of hosts
    std::string name;
    std::uint32_t cores = 0;

    static auto fields(auto& m) { return std::tie(m.version, m.host_index, m.name, m.cores); }
};

struct LogLine {
    std::string line;

    static auto fields(auto& m) { return std::tie(m.line); }
};

struct Listening {
    std::string local;                   ///< the world's HOST:PORT on its own host
    std::vector<std::string> addresses;  ///< where other hosts might reach it
    std::string recording;               ///< where it is kept until the end, if not in its place

    static auto fields(auto& m) { return std::tie(m.local, m.addresses, m.recording); }
};

/// The next part of the recording.
struct RecordingChunk {
    std::string bytes;

    static auto fields(auto& m) { return std::tie(m.bytes); }
};

struct WorldEnded {
    std::int32_t status = 0;
    std::string out;          ///< what `run` would have printed
    bool ticked = false;      ///< whether the recording that was sent holds more than the start
    std::int32_t signal = 0;  ///< that ended it, if any did
    bool was_told = false;    ///< the launcher had it killed

    static auto fields(auto& m) {
        return std::tie(m.status, m.out, m.ticked, m.signal, m.was_told);
    }
};

struct BrainsFailed {};

struct TrialDone {
    std::uint64_t ticket = 0;
    std::string result;

    static auto fields(auto& m) { return std::tie(m.ticket, m.result); }
};

// From the launcher.

struct Admitted {};

struct ServeWorld {
    std::string recipe;  ///< empty to resume the command's recording
    std::string key;     ///< empty if the command names a key file
    RunRequest command;
    /// A file that the launcher has put beside the recording. A host that sees it shares the
    /// folder.
    std::string marker;
    /// The launcher's current folder, if the world is to run there just as `run` would.
    std::string folder;

    static auto fields(auto& m) {
        auto& how = m.command.simulation;
        auto& run = m.command.options;
        return std::tie(m.recipe, m.key, m.marker, m.folder, m.command.brains, m.command.ranks,
                        run.key_file, run.wait_for_viewer, how.threads, how.simd, how.json,
                        run.listen, run.launch_salt, run.outside, run.real_time, run.speed,
                        run.wait_s, run.refuse_control, run.recording, run.overwrite,
                        run.record_rate_hz, run.warm_up_s, run.paused);
    }
};

/// Runs a rank of a split world, other than rank 0.
struct FollowWorld {};

struct KeepBrains {
    std::string key;
    std::vector<std::string> world;     ///< each HOST:PORT to try, the best first
    std::vector<std::uint32_t> shares;  ///< how many animals each daemon asks for
    std::string simd;

    static auto fields(auto& m) { return std::tie(m.key, m.world, m.shares, m.simd); }
};

/// Ends the run after its tick.
struct StopWorld {};

/// Ends a rank at once.
struct KillWorld {};

/// The recording is safe, and the host's copy may go.
struct RecordingReceived {};

struct StartTrial {
    std::uint64_t ticket = 0;
    std::string trial;

    static auto fields(auto& m) { return std::tie(m.ticket, m.trial); }
};

using ControlMessage = std::variant<Hello, Admitted, LogLine, Listening, RecordingChunk, WorldEnded,
                                    BrainsFailed, TrialDone, ServeWorld, KeepBrains, StopWorld,
                                    RecordingReceived, StartTrial, FollowWorld, KillWorld>;

Bytes encode(const ControlMessage& message);
/// Throws Malformed.
ControlMessage decode_message(ByteView bytes);

/// The version of Skittish and of its model.
std::string full_version();

}  // namespace skittish::hosts
