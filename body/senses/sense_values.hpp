#pragma once

#include <functional>

#include "body/census.hpp"

namespace skittish {

/// Reads any sense by its number, for a phase that cannot know which senses there are.
struct SenseValues {
    /// Sets `values` to where each sense's values for a cohort are. That is either in a column or
    /// in `room`, which must hold Cohort::largest for each sense.
    std::function<void(std::span<const std::size_t> senses, const Cohort&, float* room,
                       const float** values)>
        read;
};

}  // namespace skittish
