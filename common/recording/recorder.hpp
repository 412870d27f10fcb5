#pragma once

#include <functional>
#include <future>
#include <string>
#include <vector>

#include "common/recording/frame_chunk.hpp"
#include "common/recording/recording.hpp"
#include "common/recording/recording_file.hpp"

namespace skittish {

/// Writes a recording. What is added becomes part of it at `commit`, in one transaction, so a
/// killed run leaves a recording that is whole up to its last commit. Until then it waits in
/// memory, but for a long series of chunks, which goes to the open transaction as it comes.
class Recorder {
  public:
    /// The head's animals are founders with no pedigree.
    /// Refuses to replace a file unless `overwrite`, and then keeps the old one until `publish` or
    /// the end. Otherwise the recording is at `path` from its first commit.
    Recorder(const std::string& path, const RecordingHead& head, bool overwrite);
    /// Carries on `recording` from `tick`, whose thinking is to be done again. The recording must
    /// have been checked whole, and is released. One of an earlier format is written again in
    /// today's, which the first commit puts in its place.
    Recorder(WriteLock lock, Recording& recording, Tick tick);

    /// Throws what the constructor would for this path, and touches nothing.
    static void check_destination(const std::string& path, bool overwrite);

    void add(Frame frame);
    /// Whether the next frame must be encoded against nothing.
    [[nodiscard]] bool next_is_key() const;
    /// A frame whose chunks were encoded elsewhere. `next` gives one or more, and then nothing.
    void add_frame(Tick tick, const std::function<std::optional<Bytes>()>& next);
    /// `save` hands its argument each chunk. This replaces any checkpoint of the same tick.
    void add_checkpoint(Tick tick, const std::string& hash,
                        const std::function<void(const ChunkSink&)>& save);
    void add(const StoredCheckpoint& checkpoint);
    void add(const Input& input);
    void add(const Births& births);
    void add(const Deaths& deaths);
    /// Another version of the model simulates on from `tick`.
    void switch_model(Tick tick, std::int64_t version);
    /// Each replaces any earlier note of its name.
    void note(const Notes& notes);

    /// About how much has been added since the last commit.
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
    void begin(const RecordingHead& head);
    void write_in_current_format();
    /// Writes to the open transaction if much is waiting, so that memory stays bounded.
    void write_if_large();
    void write_uncommitted();
    void write_waiting();
    /// Turns a failure of `step` into a message that says what is left.
    void attempt(const std::function<void()>& step);

    std::unique_ptr<RecordingFile> file_;
    std::vector<Write> waiting_;
    std::size_t waiting_bytes_ = 0;
    std::size_t written_bytes_ = 0;  ///< of those waiting, to the open transaction
    bool in_transaction_ = false;
    std::shared_ptr<FrameEncoder> encoder_ = std::make_shared<FrameEncoder>();
    std::shared_future<std::vector<Bytes>> encoding_;
    std::uint64_t frames_ = 0;
};

}  // namespace skittish
