#pragma once

#include <utility>

#include "common/recording/database.hpp"

namespace skittish::lab {

/// A SQLite file that other programs may read, for as long as they like, while it is written.
class LiveDatabase : public Database {
  public:
    explicit LiveDatabase(const std::string& path) : Database(path) {}
    LiveDatabase(const LiveDatabase&) = delete;
    LiveDatabase& operator=(const LiveDatabase&) = delete;
    LiveDatabase(LiveDatabase&& other) noexcept
        : Database(static_cast<Database&&>(other)), live_(std::exchange(other.live_, false)) {}
    LiveDatabase& operator=(LiveDatabase&&) = delete;

    /// Leaves one plain file, which opens in a read-only folder too, unless a reader still has it.
    ~LiveDatabase() {
        try {
            if (live_) run_script("PRAGMA busy_timeout = 0; PRAGMA journal_mode = DELETE");
        } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
            // The file is sound as it is, and the last reader to leave removes its log.
        }
    }

    /// From now on no reader delays a commit. Each commit still reaches the file itself at once,
    /// unless a reader needs the old pages, so that a copy of that file alone lacks nothing.
    void go_live() {
        run_script("PRAGMA journal_mode = WAL; PRAGMA wal_autocheckpoint = 1");
        live_ = true;
    }

  private:
    bool live_ = false;
};

}  // namespace skittish::lab
