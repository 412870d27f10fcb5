#pragma once

#include <optional>
#include <string>

#include "common/recording/database.hpp"
#include "common/recording/write_lock.hpp"

namespace skittish {

/// The file beside `path` that holds a part of its commits, if there is one.
std::optional<std::string> journal_of(const std::string& path);
/// Call before another file takes the place of `path`, or SQLite would apply them to that one.
void remove_journals(const std::string& path);

/// The file under a Recorder. A new one starts as a draft beside its path. Once published, it uses
/// a write-ahead log, with which no reader can hold up a commit. At the end it is one file again.
///
/// SQLite enters or leaves that mode only when no other program is using the file. If one is, a
/// copy takes the file's place, and that program keeps what it had open.
class RecordingFile {
  public:
    /// A new recording. Throws InputError if it cannot be made, or `path` is taken.
    RecordingFile(std::string path, bool overwrite);
    /// One that is to be carried on. Throws InputError if it cannot be written.
    RecordingFile(std::string path, WriteLock lock);
    RecordingFile(const RecordingFile&) = delete;
    RecordingFile& operator=(const RecordingFile&) = delete;
    RecordingFile(RecordingFile&&) = delete;
    RecordingFile& operator=(RecordingFile&&) = delete;
    /// Discards a draft, and leaves a published file as its last commit had it.
    ~RecordingFile();

    [[nodiscard]] const std::string& path() const { return path_; }
    [[nodiscard]] Database& database();
    [[nodiscard]] bool published() const { return published_; }
    /// Whether this is a draft, and an older file is still at its path.
    [[nodiscard]] bool holds_back() const { return !published_ && !reserved_; }

    /// Puts the draft at its path, to be written further. These two throw DatabaseError.
    void publish();
    /// Puts it there as one file, and closes it.
    void finish();

  private:
    /// An empty file beside the recording, which is removed unless it has been renamed.
    class Draft {
      public:
        explicit Draft(const std::string& beside);
        Draft(const Draft&) = delete;
        Draft& operator=(const Draft&) = delete;
        Draft(Draft&&) = delete;
        Draft& operator=(Draft&&) = delete;
        ~Draft();

        [[nodiscard]] const std::string& path() const { return path_; }

      private:
        std::string path_;
    };

    void open_with_log();
    void carry_on();
    void replace_with(const Draft& draft);
    void replace_with_copy(const char* journal_mode);
    void leave_as_one_file();

    std::string path_;
    std::string target_;     ///< the file that a draft replaces
    bool reserved_ = false;  ///< an empty file of our own keeps the name
    bool published_ = false;
    std::optional<WriteLock> lock_;
    std::optional<Draft> draft_;
    std::optional<Database> database_;
};

}  // namespace skittish
