#pragma once

#include "lab/chart.hpp"
#include "lab/report/html.hpp"

namespace skittish::lab {

/// Draws a report's charts into its page. Results are worth having without their plots, so trouble
/// with gnuplot is only noted.
class Plotter {
  public:
    struct Size {
        std::size_t width;
        std::size_t height;
    };

    /// `is_cut_short` if an interrupt has stopped the sweep that the page is to report.
    Plotter(Html& html, std::string page_path, bool is_cut_short)
        : html_(&html), page_path_(std::move(page_path)), is_cut_short_(is_cut_short) {}

    /// One chart that stands beside a table. With no lines, it is only its caption.
    void plot(const Chart& chart, std::string_view caption);
    /// Charts on shared axes. Maps have too many points for SVG, and so are PNG.
    void pictures(const std::vector<Chart>& charts, Size size);

    /// Throws if the process has been interrupted. The interrupt that cut a sweep short does not
    /// stop its report, unless it stops gnuplot too.
    void stop_if_interrupted() const;
    /// Why there are no plots, or empty.
    [[nodiscard]] const std::string& trouble() const { return trouble_; }
    [[nodiscard]] bool gnuplot_failed() const { return gnuplot_failed_; }

  private:
    Html* html_;
    std::string page_path_;
    bool is_cut_short_;
    std::string trouble_;
    bool gnuplot_failed_ = false;
};

}  // namespace skittish::lab
