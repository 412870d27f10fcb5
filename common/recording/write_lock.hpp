#pragma once

#include <cstdio>
#include <memory>
#include <string>

namespace skittish {

/// Marks a recording as being written, for as long as this object and its process last.
class WriteLock {
  public:
    /// Throws InputError if a live run holds it, or the file cannot be written.
    explicit WriteLock(const std::string& path);

    static void check_free(const std::string& path);

  private:
    std::unique_ptr<FILE, int (*)(FILE*)> file_;
};

}  // namespace skittish
