#pragma once

#include "lab/report/grid_charts.hpp"
#include "lab/report/html_table.hpp"
#include "lab/report/sweep_analysis.hpp"

namespace skittish::lab {

/// The means of a grid's combinations, and their paired differences.
class GridAnalysis : public SweepAnalysis {
  public:
    /// `counts` is by cell, and must outlive this.
    GridAnalysis(const Results& results, std::span<const RunCount> counts, std::int64_t model,
                 double risk);

    [[nodiscard]] const Findings& findings() const override { return findings_; }
    [[nodiscard]] bool has(std::size_t measure) const override { return has_[measure]; }
    void explain_tables(Html& html) const override;
    void write_measure(std::size_t measure, Html& html, Plotter& plotter) const override;
    void write_plot(const ReportFigure& figure, Html& html, Plotter& plotter) const override;

  private:
    void plot_means(const ReportFigure& figure, const Summaries& summaries, Plotter& plotter) const;
    void write_table(std::size_t measure, Html& html) const;
    void write_difference(std::size_t cell, const Comparison& comparison,
                          const Estimate& difference, HtmlTable& table) const;

    const Results* results_;
    const Experiment* experiment_;
    std::span<const RunCount> counts_;
    std::int64_t model_;
    std::vector<Comparison> comparisons_;
    Summaries summaries_;    ///< of the first cells, as many as a page can show
    std::vector<bool> has_;  ///< by measure
    Findings findings_;
    double threshold_ = 0;  ///< the largest p that is clear
};

}  // namespace skittish::lab
