#pragma once

#include <functional>
#include <future>
#include <string>
#include <vector>

#include "common/recording/recording.hpp"
#include "common/recording/recording_file.hpp"

namespace skittish {

/// Writes a recording. What is added waits in memory until `commit`, which writes it in one short
/// transaction, so a killed run leaves a recording that is whole up to its last commit.
class Recorder {
  public:
    /// Refuses to replace a file unless `overwrite`, and then keeps the old one until `publish` or
    /// the end. Otherwise the recording is at `path` from its first commit.
    Recorder(const std::string& path, const RecordingHead& head, bool overwrite);
    /// Carries on `recording` from `tick`, whose thinking is to be done again. The recording must
    /// have been checked whole, and is released.
    Recorder(WriteLock lock, Recording& recording, Tick tick);

    /// Throws what the constructor would for this path, and touches nothing.
    static void check_destination(const std::string& path, bool overwrite);

    void add(Frame frame);
    void add(const Checkpoint& checkpoint);
    void add(const Input& input);
    /// Animals that have appeared since the start.
    void add(const AnimalRange& animals);
    /// Another version of the model simulates on from `tick`.
    void switch_model(Tick tick, std::int64_t version);
    /// Each replaces any earlier note of its name.
    void note(const Notes& notes);

    [[nodiscard]] std::size_t waiting_bytes() const { return waiting_bytes_; }
    /// If this throws, the file is as the last commit left it. One that had none is removed.
    void commit();
    /// Commits, but leaves a new recording as a draft.
    void commit_unpublished();
    /// Whether the file that this is to replace is still in its place.
    [[nodiscard]] bool holds_back() const { return file_->holds_back(); }
    [[nodiscard]] const std::string& path() const { return file_->path(); }
    /// Commits, and takes the place of the old file.
    void publish();
    /// Commits for the last time, and leaves the recording as one file at its path.
    void finish();
    /// Marks the recording as closed, and finishes.
    void close();

  private:
    using Write = std::function<void(Database&)>;
    void defer(std::size_t bytes, Write write);
    void write_waiting();
    /// Turns a failure of `step` into a message that says what is left.
    void attempt(const std::function<void()>& step);

    std::unique_ptr<RecordingFile> file_;
    std::vector<Write> waiting_;
    std::size_t waiting_bytes_ = 0;
    std::shared_ptr<const Frame> previous_;
    std::shared_future<Bytes> packing_;
    std::uint64_t frames_ = 0;
};

}  // namespace skittish
