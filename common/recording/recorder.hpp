#pragma once

#include <functional>
#include <string>
#include <vector>

#include "common/recording/recording.hpp"

namespace skittish {

/// Writes a recording. What is added waits in memory until `commit`, which writes it in one short
/// transaction, so a killed run leaves one file that is whole up to its last commit.
class Recorder {
  public:
    /// Refuses to replace a file unless `overwrite`. Nothing is in the file until the first commit.
    Recorder(std::string path, const RecordingHead& head, bool overwrite);

    /// Throws what the constructor would for this path, and touches nothing.
    static void check_destination(const std::string& path, bool overwrite);

    void add(Frame frame);
    void add(const Checkpoint& checkpoint);
    void add(const Input& input);
    /// Animals that have appeared since the start.
    void add(const AnimalRange& animals);

    [[nodiscard]] std::size_t waiting_bytes() const { return waiting_bytes_; }
    void commit();
    /// Commits, and marks the recording as closed.
    void close();

  private:
    using Write = std::function<void(Database&)>;
    void defer(std::size_t bytes, Write write);

    std::string path_;
    Database database_;
    std::vector<Write> waiting_;
    std::size_t waiting_bytes_ = 0;
    Frame previous_;
    std::uint64_t frames_ = 0;
};

}  // namespace skittish
