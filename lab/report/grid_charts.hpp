#pragma once

#include "lab/chart.hpp"
#include "lab/report/estimate.hpp"

/// The charts of a grid's report.
namespace skittish::lab {

using Summaries = std::map<std::size_t, CellSummary>;  ///< by cell

/// Plots the means of the figure's cells that have a summary, with a line for each combination of
/// the other factors. The chart has no lines if no mean is defined.
Chart chart_of_means(const Experiment& experiment, const ReportFigure& report_figure,
                     const Summaries& summaries);
/// What the points and bars of such a chart are.
std::string caption_of_means(const Chart& chart);

/// The paths or singular values of each of the figure's cells that has any.
std::vector<Chart> panels_of(const Results& results, const ReportFigure& report_figure);

}  // namespace skittish::lab
