#pragma once

#include "lab/sweep/results.hpp"
#include "lab/sweep/workers.hpp"

namespace skittish::lab {

struct SweepCount {
    std::uint64_t kept = 0;  ///< from an earlier sweep
    std::uint64_t made = 0;  ///< the failed ones included
    std::uint64_t failed = 0;
};

/// Makes the runs that `results` lacks, until none is left or the process is interrupted. All cells
/// get one seed before any gets the next, so that a sweep cut short is still balanced.
SweepCount sweep(Results& results, Workers& workers);

}  // namespace skittish::lab
