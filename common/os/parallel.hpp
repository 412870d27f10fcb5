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

/// Sets how many threads the process shares work among, while it lives. Without one, there is a
/// thread for each usable core. Make and destroy it while no work is being shared.
class ThreadLimit {
  public:
    /// A job on fewer animals than this is done sooner by one thread.
    static constexpr std::size_t worth_sharing = 1'500;

    /// `threads` may exceed the cores, and 0 means one for each. Tests lower `shared_from`, so that
    /// small herds use the threads too.
    explicit ThreadLimit(std::size_t threads, std::size_t shared_from = worth_sharing);
    ThreadLimit(const ThreadLimit&) = delete;
    ThreadLimit(ThreadLimit&&) = delete;
    ThreadLimit& operator=(const ThreadLimit&) = delete;
    ThreadLimit& operator=(ThreadLimit&&) = delete;
    ~ThreadLimit();

  private:
    struct Scope;
    std::unique_ptr<Scope> scope_;
};

}  // namespace skittish
