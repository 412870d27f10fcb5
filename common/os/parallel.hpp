#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace skittish {

/// Calls `work(begin, end)` on ranges that together cover [0, count), on several threads if
/// `animals`, the number that the whole job touches, repays waking them. How the ranges are cut
/// must never change a result.
void parallel_ranges(std::size_t count, std::size_t animals,
                     const std::function<void(std::size_t, std::size_t)>& work);

/// Calls `work(i)` for each i in [0, count) on several threads, for jobs that are each long.
void parallel_each(std::size_t count, const std::function<void(std::size_t)>& work);

/// Caps the threads of parallel_ranges while it lives.
class ThreadLimit {
  public:
    /// 0 means one thread a core.
    explicit ThreadLimit(std::size_t threads);

  private:
    std::shared_ptr<void> control_;
};

}  // namespace skittish
