#include "common/os/parallel.hpp"

#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <utility>

#include "common/os/cores.hpp"

namespace skittish {
namespace {

/// An arena starts no thread until it is given work.
struct ThreadPool {
    tbb::task_arena arena;
    std::size_t threads;
    std::size_t shared_from;

    ThreadPool(std::size_t count, std::size_t least_animals)
        : arena(static_cast<int>(count)), threads(count), shared_from(least_animals) {}
};

/// Threads belong to the whole process, and so does the choice of them.
ThreadPool*& current_pool() {
    static ThreadPool usual(usable_cores(), ThreadLimit::worth_sharing);
    static ThreadPool* current = &usual;  // NOLINT(*-avoid-non-const-global-variables)
    return current;
}

}  // namespace

void parallel_ranges(std::size_t count, std::size_t animals,
                     const std::function<void(std::size_t, std::size_t)>& work) {
    ThreadPool& pool = *current_pool();
    if (count < 2 || animals < pool.shared_from || pool.threads == 1) {
        work(0, count);
        return;
    }
    using Range = tbb::blocked_range<std::size_t>;
    pool.arena.execute([&] {
        tbb::parallel_for(Range(0, count),
                          [&](const Range& range) { work(range.begin(), range.end()); });
    });
}

void parallel_each(std::size_t count, const std::function<void(std::size_t)>& work) {
    current_pool()->arena.execute(
        [&] { tbb::parallel_for(std::size_t{0}, count, work, tbb::simple_partitioner()); });
}

struct ThreadLimit::Scope {
    /// Without this, TBB lends an arena no more threads than there are cores.
    tbb::global_control allowance;
    ThreadPool pool;
    ThreadPool* outer;

    Scope(std::size_t threads, std::size_t shared_from)
        : allowance(tbb::global_control::max_allowed_parallelism, threads),
          pool(threads, shared_from),
          outer(std::exchange(current_pool(), &pool)) {}
};

ThreadLimit::ThreadLimit(std::size_t threads, std::size_t shared_from)
    : scope_(std::make_unique<Scope>(threads == 0 ? usable_cores() : threads, shared_from)) {}

ThreadLimit::~ThreadLimit() { current_pool() = scope_->outer; }

}  // namespace skittish
