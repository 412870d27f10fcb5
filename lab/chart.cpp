#include "lab/chart.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <limits>

#include "common/error.hpp"
#include "common/output_file.hpp"
#include "common/text.hpp"
#include "common/tool.hpp"

namespace skittish::lab {
namespace {

/// Okabe and Ito's, from "Color Universal Design". Past these, lines are dashed.
constexpr auto colours = std::to_array<std::string_view>(
    {"#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000"});

/// In single quotes gnuplot expands nothing: no escape, no macro and no backquote.
std::string literal(std::string_view text) {
    std::string quoted = "'";
    for (const char letter : excerpt(text, 200)) quoted.append(letter == '\'' ? 2 : 1, letter);
    return quoted + "'";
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

/// Panels share their axes, so that they can be compared. Signals always show 0 to 1.
Extent extent_of(const std::vector<Chart>& charts) {
    constexpr double far = std::numeric_limits<double>::max();
    const bool map = charts.front().map;
    Extent all{{far, map ? far : 0}, {-far, map ? -far : 1}};
    for (const Chart& chart : charts) {
        for (const Line& line : chart.lines) {
            for (const auto& [x, y] : line.points) {
                all = {{std::min(all.low.x, x), std::min(all.low.y, y)},
                       {std::max(all.high.x, x), std::max(all.high.y, y)}};
            }
        }
    }
    const double width = all.high.x - all.low.x;
    const double height = all.high.y - all.low.y;
    // A map is kept from being a sliver.
    const double margin = 1 + 0.03 * std::max(width, height);
    const double across =
        map ? std::max(margin, (height / 2 - width) / 2) : 0.005 * (width > 0 ? width : 1);
    const double up = map ? std::max(margin, (width / 2 - height) / 2) : 0.03 * height;
    return {{all.low.x - across, all.low.y - up}, {all.high.x + across, all.high.y + up}};
}

std::string script_for(const Chart& chart) {
    std::string styles;
    std::string data;
    for (const Line& line : chart.lines) {
        if (line.points.empty()) continue;
        const std::string_view colour = colours.at(line.colour % colours.size());
        styles +=
            fmt::format("'-' with lines linewidth {} dashtype {} linecolor '{}' title {}, ",
                        line.width, 1 + line.colour / colours.size(), colour, literal(line.label));
        for (const auto& [x, y] : line.points) data += fmt::format("{:.9g} {:.9g}\n", x, y);
        data += "e\n";
        if (!chart.map) continue;
        styles += fmt::format("'-' with points pointtype 7 pointsize 0.7 linecolor '{}' notitle, ",
                              colour);
        data += fmt::format("{:.9g} {:.9g}\ne\n", line.points.back().x, line.points.back().y);
    }
    if (data.empty()) throw InputError("there is nothing to plot: no animal was alive then");
    return fmt::format("set title {}\nset xlabel {}\nset ylabel {}\nplot {}\n{}",
                       literal(chart.title), literal(chart.x_label), literal(chart.y_label), styles,
                       data);
}

}  // namespace

void check_picture_name(const std::string& path) { terminal_for(path, 0, 0); }

void draw(const std::vector<Chart>& charts, const std::string& path) {
    const auto columns = static_cast<std::size_t>(std::ceil(std::sqrt(charts.size())));
    const std::size_t rows = (charts.size() + columns - 1) / columns;
    const std::size_t width = charts.size() == 1 ? 900 : 480;
    const std::size_t height =
        charts.front().map ? width : 540 * width / 900 + (charts.size() == 1 ? 0 : 80);
    std::string script = fmt::format(
        "set encoding utf8\nset terminal {}\nset grid linecolor '#d0d0d0' linetype 1\nset border "
        "3\nset tics nomirror\n"
        "set key below horizontal Left reverse samplen 2 width 1 height 1\nset multiplot layout "
        "{},{}\n",
        terminal_for(path, columns * width, rows * height), rows, columns);
    const auto [low, high] = extent_of(charts);
    script += fmt::format("set xrange [{}:{}]\nset yrange [{}:{}]\n", low.x, high.x, low.y, high.y);
    if (charts.front().map) script += "set size ratio -1\n";
    for (const Chart& chart : charts) script += script_for(chart);
    script += "unset multiplot\n";

    OutputFile file(path);
    const ToolResult result = run_tool({"gnuplot", "--default-settings"}, script);
    if (result.end == ToolResult::End::not_installed) {
        throw std::runtime_error(
            "plots need gnuplot, which is not on the PATH. On Debian: apt install gnuplot-nox");
    }
    if (result.end != ToolResult::End::succeeded || result.out.empty())
        throw std::runtime_error("gnuplot failed: " + result.last_error);
    file.write(result.out);
    file.finish();
}

}  // namespace skittish::lab
