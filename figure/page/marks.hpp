#pragma once

#include "figure/page/motion.hpp"

namespace skittish::figure::page {

/// The alarms, catches, births and other deaths of a run, in order, for its timeline. Those of one
/// kind that come too close together to be told apart are one mark, with their count.
Json marks_of(const Recording& recording, const Cast& cast, const Motion& motion);

}  // namespace skittish::figure::page
