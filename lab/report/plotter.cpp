#include "lab/report/plotter.hpp"

#include <stdexcept>

#include "common/os/process.hpp"
#include "common/text.hpp"

namespace skittish::lab {

void Plotter::plot(const Chart& chart, std::string_view caption) {
    html_->markup(R"(<div class="plot">)");
    if (!chart.lines.empty()) {
        // Slanted names take room from the plot.
        const std::size_t height = chart.categories.empty() ? 340 : 380;
        pictures({chart}, {460, height + 14 * chart.lines.size()});
    }
    if (trouble_.empty() || chart.lines.empty()) html_->note(caption);
    html_->markup("</div>");
}

void Plotter::pictures(const std::vector<Chart>& charts, Size size) {
    const bool png = charts.front().map;
    try {
        if (trouble_.empty()) {
            const auto drawn = draw_apart(charts, png ? ".png" : ".svg", size.width, size.height);
            if (drawn.empty()) trouble_ = "gnuplot is not on the PATH (apt install gnuplot-nox)";
            for (std::size_t i = 0; i < drawn.size(); ++i) {
                const Chart& chart = charts[i];
                const std::string against =
                    chart.x_label.empty() ? "" : " against " + chart.x_label;
                html_->picture(png ? "image/png" : "image/svg+xml", drawn[i],
                               trimmed(chart.title + " " + chart.y_label + against));
            }
        }
    } catch (const std::runtime_error& error) {
        trouble_ = error.what();
        gnuplot_failed_ = true;
    }
    stop_if_interrupted();
    if (!trouble_.empty()) html_->note("No plot: " + trouble_ + ".");
}

void Plotter::stop_if_interrupted() const {
    if (interrupted() && (!is_cut_short_ || gnuplot_failed_)) {
        throw std::runtime_error("interrupted, so " + page_path_ +
                                 " was not written. The runs are kept, and the same command "
                                 "writes it");
    }
}

}  // namespace skittish::lab
