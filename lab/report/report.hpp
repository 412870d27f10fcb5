#pragma once

#include "lab/sweep/results.hpp"

namespace skittish::lab {

/// results.csv, with a row a run, and summary.csv, with a row for each model, cell and measure.
void write_tables(const Results& results);

/// report.html, which needs no other file. Its size is bounded, however many runs there are.
/// Returns false if gnuplot failed, so that the page lacks a plot. If the process is interrupted
/// while the page is drawn, this throws, and leaves any earlier page as it was.
[[nodiscard]] bool write_page(const Results& results);

}  // namespace skittish::lab
