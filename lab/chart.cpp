#include "lab/chart.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <limits>

#include "common/error.hpp"
#include "common/os/output_file.hpp"
#include "common/os/tool.hpp"
#include "lab/gnuplot.hpp"
#include "lab/text/labels.hpp"

namespace skittish::lab {
namespace {

/// The colours of Okabe and Ito's "Color Universal Design". Further lines reuse them with dashes.
constexpr auto colours = std::to_array<std::string_view>(
    {"#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000"});

/// The width of a typical letter, in the pictures' font.
constexpr double letter_px = 7.5;
constexpr std::size_t widest_category = 26;

/// The charts with names that fit pictures of this size, and that still differ from each other.
std::vector<Chart> with_labels_fitted(std::vector<Chart> charts, std::size_t width,
                                      std::size_t height) {
    const auto columns = [](std::size_t pixels) {
        return static_cast<std::size_t>(static_cast<double>(pixels) / letter_px);
    };
    const auto in_two_lines = [](const std::string& name, std::size_t line) {
        return wrapped_label(distinct_labels({name}, 2 * line).front(), line);
    };
    const std::size_t across = columns(width - 80);
    std::vector<std::string> titles;
    titles.reserve(charts.size());
    for (const Chart& chart : charts) titles.push_back(chart.title);
    titles = distinct_labels(titles, 3 * across);
    for (std::size_t i = 0; i < charts.size(); ++i) {
        Chart& chart = charts[i];
        chart.title = wrapped_label(titles[i], across);
        chart.x_label = in_two_lines(chart.x_label, across);
        chart.y_label = in_two_lines(chart.y_label, columns(height - 20));
        chart.categories = distinct_labels(chart.categories, widest_category);
        std::vector<std::string> keys;
        keys.reserve(chart.lines.size());
        for (const Line& line : chart.lines) keys.push_back(line.label);
        keys = distinct_labels(keys, across);
        for (std::size_t line = 0; line < keys.size(); ++line) chart.lines[line].label = keys[line];
    }
    return charts;
}

std::string terminal_for(const std::string& path, std::size_t width, std::size_t height) {
    const std::string options = "noenhanced background 'white' font 'sans,11' size ";
    if (has_extension(path, ".png")) return fmt::format("pngcairo {}{},{}", options, width, height);
    if (has_extension(path, ".svg")) return fmt::format("svg {}{},{}", options, width, height);
    if (has_extension(path, ".pdf"))
        return fmt::format("pdfcairo {}{}cm,{}cm", options, width / 45, height / 45);
    throw InputError({path}, "expected the name of a picture, ending in .png, .svg or .pdf");
}

struct Extent {
    Line::Point low;
    Line::Point high;
};

double margin_at(const Line& line, std::size_t point) {
    return point < line.margins.size() && line.margins[point] > 0 ? line.margins[point] : 0;
}

/// The extent of all the points and their error bars. A logarithmic axis is measured in decades.
Extent extent_of(const std::vector<Chart>& charts) {
    constexpr double far = std::numeric_limits<double>::max();
    const Chart& first = charts.front();
    const bool tight = first.map || first.tight;
    Extent all{{far, tight ? far : 0}, {-far, tight ? -far : 1}};
    for (const Chart& chart : charts) {
        for (const Line& line : chart.lines) {
            for (std::size_t i = 0; i < line.points.size(); ++i) {
                const double x = first.log_x ? std::log10(line.points[i].x) : line.points[i].x;
                const double y = first.log_y ? std::log10(line.points[i].y) : line.points[i].y;
                if (std::isinf(y)) continue;  // a logarithmic axis has no place for 0
                const double bar = first.log_y ? 0 : margin_at(line, i);
                all = {{std::min(all.low.x, x), std::min(all.low.y, y - bar)},
                       {std::max(all.high.x, x), std::max(all.high.y, y + bar)}};
            }
        }
    }
    return all;
}

/// The room to leave on each side of the data.
Line::Point padding_for(const Chart& chart, const Extent& all) {
    const double width = all.high.x - all.low.x;
    const double height = all.high.y - all.low.y;
    if (chart.map) {
        // A map is kept from being a sliver.
        const double least = 1 + 0.03 * std::max(width, height);
        return {std::max(least, (height / 2 - width) / 2),
                std::max(least, (width / 2 - height) / 2)};
    }
    const bool named = !chart.categories.empty();
    if (!chart.tight) return {named ? 0.5 : 0.005 * (width > 0 ? width : 1), 0.03 * height};
    const auto room = [](double span, double at) {
        return 0.05 * (span > 1e-9 * std::abs(at) ? span : std::max(std::abs(at), 1.0));
    };
    return {named ? 0.5 : room(width, all.low.x), room(height, all.low.y)};
}

/// Slanted names under an axis that starts at `left` and ends at `right`, in a picture that is
/// `width` pixels wide.
std::string category_ticks(const std::vector<std::string>& names, double left, double right,
                           std::size_t width) {
    constexpr double usual_margin_px = 70;
    constexpr double cos_slant = 0.82;
    const double spacing_px = 0.6 * static_cast<double>(width) / (right - left);
    double margin_px = 0;
    std::string script = "set xtics rotate by 35 right (";
    for (std::size_t i = 0; i < names.size(); ++i) {
        // A tick's label is a format, in which % means something.
        std::string format;
        for (const char letter : names[i]) format.append(letter == '%' ? 2 : 1, letter);
        script += fmt::format("{}{} {}", i == 0 ? "" : ", ", gnuplot::label(format), i);
        const double inset_px = (static_cast<double>(i) - left) * spacing_px;
        const double reach_px = static_cast<double>(label_width(names[i])) * letter_px * cos_slant;
        if (inset_px >= 0) margin_px = std::max(margin_px, reach_px - inset_px);
    }
    script += ")\n";
    // gnuplot would let a long name run off the left edge.
    if (margin_px <= usual_margin_px) return script;
    return script + fmt::format("set lmargin {:.1f}\n", margin_px / letter_px + 1);
}

/// gnuplot puts about ten numbers along an axis, and long ones would overlap in a small picture.
std::string sparse_ticks(double left, double right, std::size_t width) {
    const double span = right - left;
    double step = std::pow(10, std::floor(std::log10(span / 2)));
    const auto label_px = [step](double x) {
        const std::string label = fmt::format("{:g}", (std::round(x / step) + 0.5) * step);
        return static_cast<double>(label.size()) * letter_px;
    };
    if (10 * std::max(label_px(left), label_px(right)) < 0.9 * static_cast<double>(width))
        return "";
    for (const double factor : {2.0, 2.5}) {
        if (span / step > 5) step *= factor;
    }
    return fmt::format("set xtics {:.9e}\n", step);
}

/// Panels share their axes, so that they can be compared.
std::string axes_for(const std::vector<Chart>& charts, std::size_t width) {
    const Chart& first = charts.front();
    const Extent all = extent_of(charts);
    const Line::Point padding = padding_for(first, all);
    const auto axis = [](char name, bool log, double low, double high) {
        return log ? fmt::format("set logscale {0}\nset {0}range [{1:.9e}:{2:.9e}]\n", name,
                                 std::pow(10, low), std::pow(10, high))
                   : fmt::format("set {}range [{:.15e}:{:.15e}]\n", name, low, high);
    };
    std::string script =
        "set grid linecolor '#d0d0d0' linetype 1\nset border 3\nset tics nomirror\n"
        "set key below horizontal Left reverse samplen 2 width 1 height 1\n" +
        axis('x', first.log_x, all.low.x - padding.x, all.high.x + padding.x) +
        axis('y', first.log_y, all.low.y - padding.y, all.high.y + padding.y);
    if (first.map) script += "set size ratio -1\n";
    if (first.log_x && first.lines.front().points.size() <= 8) {
        // Powers of ten alone would leave the points hard to place.
        script += "set xtics ()\n";
        for (const Line::Point& point : first.lines.front().points)
            script += fmt::format("set xtics add ({:.9g})\n", point.x);
    }
    if (first.tight && !first.log_x && first.categories.empty())
        script += sparse_ticks(all.low.x - padding.x, all.high.x + padding.x, width);
    if (first.categories.empty()) return script;
    return script +
           category_ticks(first.categories, all.low.x - padding.x, all.high.x + padding.x, width);
}

/// The numbers to be plotted. They go before the plots, since gnuplot 6 wants none inside a
/// multiplot.
class DataBlocks {
  public:
    /// Returns the block's name.
    std::string add(std::string_view rows) {
        std::string name = fmt::format("$data{}", count_++);
        script_ += fmt::format("{} << END\n{}END\n", name, rows);
        return name;
    }

    [[nodiscard]] const std::string& script() const { return script_; }

  private:
    std::string script_;
    std::size_t count_ = 0;
};

std::string script_for(const Chart& chart, DataBlocks& data) {
    std::string styles;
    for (const Line& line : chart.lines) {
        if (line.points.empty()) continue;
        const std::string_view colour = colours.at(line.colour % colours.size());
        const std::size_t lap = line.colour / colours.size();
        if (line.joined || line.margins.empty()) {
            std::string rows;
            for (const auto& [x, y] : line.points) rows += fmt::format("{:.9g} {:.9g}\n", x, y);
            const std::string style =
                line.joined ? fmt::format("lines linewidth {} dashtype {}", line.width, 1 + lap)
                            : "points pointtype 7 pointsize 0.4";
            styles += fmt::format("{} with {} linecolor '{}' title {} noenhanced, ", data.add(rows),
                                  style, colour, gnuplot::label(line.label));
        }
        if (!line.margins.empty()) {
            std::string rows;
            for (std::size_t i = 0; i < line.points.size(); ++i) {
                rows += fmt::format("{:.9g} {:.9g} {:.9g}\n", line.points[i].x, line.points[i].y,
                                    margin_at(line, i));
            }
            styles += fmt::format(
                "{} with yerrorbars pointtype {} pointsize 0.7 linewidth 1.2 linecolor '{}' title "
                "{} noenhanced, ",
                data.add(rows), 7 + 2 * lap, colour, gnuplot::label(line.joined ? "" : line.label));
        }
        if (!chart.map) continue;
        const auto [x, y] = line.points.back();
        styles += fmt::format("{} with points pointtype 7 pointsize 0.7 linecolor '{}' notitle, ",
                              data.add(fmt::format("{:.9g} {:.9g}\n", x, y)), colour);
    }
    if (styles.empty()) throw InputError("there is nothing to plot: no animal was alive then");
    return fmt::format("set title {}\nset xlabel {}\nset ylabel {}\nplot {}\n",
                       gnuplot::label(chart.title), gnuplot::label(chart.x_label),
                       gnuplot::label(chart.y_label), styles);
}

}  // namespace

void check_picture_name(const std::string& path) { terminal_for(path, 0, 0); }

void draw(const std::vector<Chart>& charts, const std::string& path) {
    const auto columns = static_cast<std::size_t>(std::ceil(std::sqrt(charts.size())));
    const std::size_t rows = (charts.size() + columns - 1) / columns;
    const std::size_t width = charts.size() == 1 ? 900 : 480;
    const std::size_t height =
        charts.front().map ? width : 540 * width / 900 + (charts.size() == 1 ? 0 : 80);
    const std::string terminal = terminal_for(path, columns * width, rows * height);
    const std::vector<Chart> fitted = with_labels_fitted(charts, width, height);
    std::string script =
        axes_for(fitted, width) + fmt::format("set multiplot layout {},{}\n", rows, columns);
    DataBlocks data;
    for (const Chart& chart : fitted) script += script_for(chart, data);
    script += "unset multiplot\n";

    std::optional<std::string> output = gnuplot::run(terminal, data.script() + script);
    if (!output) {
        throw std::runtime_error(
            "plots need gnuplot, which is not on the PATH. On Debian: apt install gnuplot-nox");
    }
    OutputFile file(path);
    file.write(gnuplot::finished_picture(std::move(*output)));
    file.finish();
}

std::vector<std::string> draw_apart(const std::vector<Chart>& charts, const std::string& extension,
                                    std::size_t width, std::size_t height) {
    const TemporaryFolder folder;
    const std::vector<Chart> fitted = with_labels_fitted(charts, width, height);
    std::string script = axes_for(fitted, width);
    DataBlocks data;
    for (std::size_t i = 0; i < fitted.size(); ++i) {
        script += fmt::format("set output {}\n{}", gnuplot::literal(folder.path(std::to_string(i))),
                              script_for(fitted[i], data));
    }
    std::vector<std::string> pictures;
    if (!gnuplot::run(terminal_for(extension, width, height), data.script() + script))
        return pictures;
    for (std::size_t i = 0; i < fitted.size(); ++i)
        pictures.push_back(gnuplot::finished_picture(folder.read(std::to_string(i))));
    return pictures;
}

}  // namespace skittish::lab
