#include "common/recording/recording_file.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <system_error>
#include <utility>

#include "common/os/log.hpp"
#include "common/recording/recording.hpp"

namespace skittish {
namespace {

namespace fs = std::filesystem;

constexpr const char* with_log = "PRAGMA journal_mode = WAL";
constexpr const char* as_one_file = "PRAGMA journal_mode = DELETE";

/// Fails if the file exists, so of two runs that start together only one gets it.
void create_empty(const std::string& path) {
    const std::unique_ptr<FILE, int (*)(FILE*)> file(std::fopen(path.c_str(), "wxe"), std::fclose);
    if (file) return;
    if (errno == EACCES || errno == EROFS)
        throw DatabaseError("its folder is read-only", DatabaseError::Cause::system);
    throw DatabaseError(std::generic_category().message(errno), DatabaseError::Cause::system);
}

/// A draft that fails is discarded, so it needs no journal.
Database open_draft(const std::string& path) {
    Database database(path);
    database.run_script("PRAGMA journal_mode = OFF");
    return database;
}

}  // namespace

std::optional<std::string> journal_of(const std::string& path) {
    for (const char* const ending : {"-wal", "-journal"}) {
        std::error_code absent;
        std::string journal = fs::weakly_canonical(path, absent).string() + ending;
        if (fs::file_size(journal, absent) > 0 && !absent) return journal;
    }
    return std::nullopt;
}

void remove_journals(const std::string& path) {
    std::error_code absent;
    for (const char* const ending : {"-wal", "-shm", "-journal"}) fs::remove(path + ending, absent);
}

RecordingFile::Draft::Draft(const std::string& beside)
    : path_(fmt::format("{}.{}.part", beside, getpid())) {
    std::error_code absent;
    fs::remove(path_, absent);
    create_empty(path_);
}

RecordingFile::Draft::~Draft() {
    std::error_code renamed;
    fs::remove(path_, renamed);
    remove_journals(path_);
}

RecordingFile::RecordingFile(std::string path, bool overwrite)
    : path_(std::move(path)), target_(path_) {
    try {
        database_ = open_draft(draft_.emplace(target_).path());
        std::error_code absent;
        reserved_ = !overwrite || !fs::exists(path_, absent);
        if (reserved_) create_empty(path_);
    } catch (const DatabaseError& error) {
        throw InputError({path_}, fmt::format("cannot create the recording: {}", error.what()));
    }
    lock_ = WriteLock::if_writable(path_);
}

RecordingFile::RecordingFile(std::string path, WriteLock lock)
    : path_(std::move(path)),
      target_(fs::canonical(path_)),
      published_(true),
      lock_(std::move(lock)) {
    try {
        carry_on();
    } catch (const DatabaseError& error) {
        // Even a copy of our own could not be written, which only a byte of the header can cause.
        if (error.cause() == DatabaseError::Cause::read_only)
            throw DamagedRecording(path_, "its header forbids writing");
        throw InputError({path_}, fmt::format("cannot write the recording: {}", error.what()));
    }
}

RecordingFile::~RecordingFile() {
    std::error_code absent;
    if (published_) {
        leave_as_one_file();
    } else if (reserved_) {
        fs::remove(path_, absent);
    }
}

Database& RecordingFile::database() {
    if (!database_) throw std::logic_error("the recording is finished");
    return *database_;
}

void RecordingFile::open_with_log() {
    database_.emplace(target_);
    database_->run_script("PRAGMA busy_timeout = 500");
    database_->run_script(with_log);
    // The log is emptied into the file at each commit, unless a reader still needs what is there.
    database_->run_script(
        "PRAGMA busy_timeout = 30000; PRAGMA synchronous = NORMAL; PRAGMA wal_autocheckpoint = 1");
}

void RecordingFile::carry_on() {
    constexpr const char* try_writing = "PRAGMA busy_timeout = 5000; BEGIN IMMEDIATE; ROLLBACK";
    try {
        open_with_log();
        database().run_script(try_writing);
        database().run_script("PRAGMA busy_timeout = 30000");
        return;
    } catch (const DatabaseError& error) {
        // A reader may be left behind, and so may a log that another user's reader made. A writer
        // may not, since its work would be lost.
        if (error.cause() == DatabaseError::Cause::locked) {
            database().run_script(try_writing);
        } else if (error.cause() != DatabaseError::Cause::read_only) {
            throw;
        }
    }
    replace_with_copy(with_log);
    open_with_log();
}

void RecordingFile::replace_with(const Draft& draft) {
    WriteLock lock(draft.path());
    if (std::rename(draft.path().c_str(), target_.c_str()) != 0)
        throw DatabaseError(std::generic_category().message(errno), DatabaseError::Cause::system);
    database_.reset();
    lock_ = std::move(lock);
    published_ = true;
}

void RecordingFile::replace_with_copy(const char* journal_mode) {
    const Draft draft(target_);
    std::error_code ignored;
    fs::permissions(draft.path(), fs::status(target_, ignored).permissions(), ignored);
    {
        Database copy = open_draft(draft.path());
        database().copy_to(copy);
    }
    Database(draft.path()).run_script(journal_mode);
    replace_with(draft);
    // The copy has the same pages, so the old log would do it no harm if we were killed just here.
    remove_journals(target_);
}

void RecordingFile::publish() {
    if (!draft_) return;
    database().run_script(with_log);
    finish();
    open_with_log();
}

void RecordingFile::finish() {
    if (!draft_) {
        leave_as_one_file();
        return;
    }
    database_.reset();
    remove_journals(target_);
    replace_with(*draft_);
    draft_.reset();
}

void RecordingFile::leave_as_one_file() {
    if (!database_) return;
    try {
        database_->roll_back();
        try {
            database_->run_script("PRAGMA busy_timeout = 500");
            database_->run_script(as_one_file);
        } catch (const DatabaseError& error) {
            if (error.cause() != DatabaseError::Cause::locked) throw;
            replace_with_copy(as_one_file);
        }
        database_.reset();
    } catch (const std::exception& error) {
        database_.reset();
        if (const auto journal = journal_of(path_)) {
            log::warn(
                fmt::format("{}: warning: keep {} with it, since the two cannot be joined: {}",
                            path_, *journal, error.what()));
        }
    }
}

}  // namespace skittish
