#pragma once

#include <cstdio>
#include <memory>
#include <optional>
#include <string>

namespace skittish {

/// Marks a recording as being written, for as long as this object and its process last.
/// It must outlive any Database on the file: closing a file drops all of SQLite's locks on it.
class WriteLock {
  public:
    /// Throws InputError if a live run holds it, or the file cannot be written.
    explicit WriteLock(const std::string& path);

    /// None for a file that this user cannot write.
    static std::optional<WriteLock> if_writable(const std::string& path);

  private:
    std::unique_ptr<FILE, int (*)(FILE*)> file_;
};

}  // namespace skittish
