#pragma once

#include <functional>
#include <future>
#include <string>
#include <vector>

#include "common/recording/recording.hpp"
#include "common/recording/write_lock.hpp"

namespace skittish {

/// Writes a recording. What is added waits in memory until `commit`, which writes it in one short
/// transaction, so a killed run leaves one file that is whole up to its last commit.
class Recorder {
  public:
    /// Refuses to replace a file unless `overwrite`. Nothing is in the file until the first commit.
    Recorder(std::string path, const RecordingHead& head, bool overwrite);
    /// Carries on `recording`, the file at `path`, from `tick`, whose thinking is to be done again.
    Recorder(std::string path, WriteLock lock, Recording& recording, Tick tick);

    /// Throws what the constructor would for this path, and touches nothing.
    static void check_destination(const std::string& path, bool overwrite);

    void add(Frame frame);
    void add(const Checkpoint& checkpoint);
    void add(const Input& input);
    /// Animals that have appeared since the start.
    void add(const AnimalRange& animals);
    /// Each replaces any earlier note of its name.
    void note(const Notes& notes);

    [[nodiscard]] std::size_t waiting_bytes() const { return waiting_bytes_; }
    /// If this throws, the file is as the last commit left it. One that had none is removed.
    void commit();
    /// Commits, and marks the recording as closed.
    void close();

  private:
    using Write = std::function<void(Database&)>;
    void defer(std::size_t bytes, Write write);

    std::string path_;
    WriteLock lock_;
    Database database_;
    bool has_head_ = false;
    std::vector<Write> waiting_;
    std::size_t waiting_bytes_ = 0;
    std::shared_ptr<const Frame> previous_;
    std::shared_future<Bytes> packing_;
    std::uint64_t frames_ = 0;
};

}  // namespace skittish
