#include "common/os/parallel.hpp"

#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>

namespace skittish {

void parallel_ranges(std::size_t count, std::size_t animals,
                     const std::function<void(std::size_t, std::size_t)>& work) {
    constexpr std::size_t worth_sharing = 1'500;
    if (count < 2 || animals < worth_sharing) {
        work(0, count);
        return;
    }
    using Range = tbb::blocked_range<std::size_t>;
    tbb::parallel_for(Range(0, count),
                      [&](const Range& range) { work(range.begin(), range.end()); });
}

void parallel_each(std::size_t count, const std::function<void(std::size_t)>& work) {
    tbb::parallel_for(std::size_t{0}, count, work, tbb::simple_partitioner());
}

ThreadLimit::ThreadLimit(std::size_t threads) {
    if (threads == 0) return;
    control_ = std::make_shared<tbb::global_control>(tbb::global_control::max_allowed_parallelism,
                                                     threads);
}

}  // namespace skittish
