#pragma once

#include "lab/report/sensitivity.hpp"
#include "lab/sweep/results.hpp"

namespace skittish::lab {

/// results.csv, with a row a run, and summary.csv, with a row for each model, cell and measure.
/// A sampled design also has trends.csv, and Sobol's has sensitivity.csv. Returns the files' names.
std::vector<std::string> write_tables(const Results& results, const Sensitivities& sensitivities);

/// report.html, which needs no other file. Its size is bounded, however many runs there are.
/// Returns false if gnuplot failed, so that the page lacks a plot. If the process is interrupted
/// while the page is drawn, this throws, and leaves any earlier page as it was.
[[nodiscard]] bool write_page(const Results& results, const Sensitivities& sensitivities);

}  // namespace skittish::lab
