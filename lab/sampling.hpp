#pragma once

#include "lab/traces.hpp"

namespace skittish::lab {

/// Takes `feed` through the trace's time, and calls `look` at evenly spread moments.
void sample_feed(Feed& feed, const Trace& trace, const std::function<void()>& look);

}  // namespace skittish::lab
