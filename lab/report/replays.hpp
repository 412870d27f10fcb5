#pragma once

#include "lab/report/html.hpp"
#include "lab/sweep/results.hpp"

/// Replay pages of chosen runs, which lie beside a report. A row is one of results.csv, counted
/// from 1 below its header.
namespace skittish::lab {

/// Makes a row's run again, and writes its page. Returns the page's path. Throws InputError if
/// there is no such row, if its run failed, or if it no longer comes out the same.
std::string write_replay(const Results& results, std::uint64_t row);

/// The section of a report that links every replay that has been written, if there are any.
void link_replays(const Results& results, Html& html);

}  // namespace skittish::lab
