#pragma once

#include "lab/sweep/results.hpp"

namespace skittish::lab {

/// results.csv, with a row a run, and summary.csv, with a row for each cell and measure.
void write_tables(const Results& results);

/// report.html, which needs no other file. Its size is bounded, however many runs there are.
void write_page(const Results& results);

}  // namespace skittish::lab
