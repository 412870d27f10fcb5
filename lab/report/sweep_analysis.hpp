#pragma once

#include "lab/report/findings.hpp"
#include "lab/report/plotter.hpp"

namespace skittish::lab {

/// What one model's runs say, and the parts of a report that depend on the experiment's design.
class SweepAnalysis {
  public:
    SweepAnalysis() = default;
    SweepAnalysis(const SweepAnalysis&) = delete;
    SweepAnalysis& operator=(const SweepAnalysis&) = delete;
    SweepAnalysis(SweepAnalysis&&) = delete;
    SweepAnalysis& operator=(SweepAnalysis&&) = delete;
    virtual ~SweepAnalysis() = default;

    [[nodiscard]] virtual const Findings& findings() const = 0;
    /// False for a measure that is 0 or undefined throughout.
    [[nodiscard]] virtual bool has(std::size_t measure) const = 0;

    /// How to read the measures' tables.
    virtual void explain_tables(Html& html) const = 0;
    /// One measure's plots and table.
    virtual void write_measure(std::size_t measure, Html& html, Plotter& plotter) const = 0;
    /// A <plot> that the experiment asks for.
    virtual void write_plot(const ReportFigure& figure, Html& html, Plotter& plotter) const = 0;
};

}  // namespace skittish::lab
