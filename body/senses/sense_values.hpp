#pragma once

#include <functional>

#include "body/census.hpp"

namespace skittish {

/// Reads any sense by its number, for a phase that cannot know which senses there are.
struct SenseValues {
    /// The values of a cohort, which are either in a column or put in `room`.
    std::function<const float*(std::size_t sense, const Cohort&, float* room)> read;
};

}  // namespace skittish
