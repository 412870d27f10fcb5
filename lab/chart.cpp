#include "lab/chart.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <limits>

#include "common/error.hpp"
#include "common/os/output_file.hpp"
#include "common/os/tool.hpp"
#include "common/text.hpp"

namespace skittish::lab {
namespace {

/// Okabe and Ito's, from "Color Universal Design". Past these, lines are dashed.
constexpr auto colours = std::to_array<std::string_view>(
    {"#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000"});

/// In single quotes gnuplot expands nothing: no escape, no macro and no backquote.
std::string in_single_quotes(std::string_view text) {
    std::string quoted = "'";
    for (const char letter : text) quoted.append(letter == '\'' ? 2 : 1, letter);
    return quoted + "'";
}

std::string literal(std::string_view text) { return in_single_quotes(excerpt(text, 200)); }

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

/// Of all the points and their bars. A logarithmic axis is measured in decades.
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
    if (!chart.tight) return {0.005 * (width > 0 ? width : 1), 0.03 * height};
    const auto room = [](double span, double at) {
        return 0.05 * (span > 1e-9 * std::abs(at) ? span : std::max(std::abs(at), 1.0));
    };
    return {chart.categories.empty() ? room(width, all.low.x) : 0.5, room(height, all.low.y)};
}

/// Panels share their axes, so that they can be compared.
std::string axes_for(const std::vector<Chart>& charts) {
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
    if (first.categories.empty()) return script;
    script += "set xtics rotate by 35 right (";
    for (std::size_t i = 0; i < first.categories.size(); ++i) {
        // A tick's label is a format, in which % means something.
        std::string label;
        for (const char letter : excerpt(first.categories[i], 24))
            label.append(letter == '%' ? 2 : 1, letter);
        script += fmt::format("{}{} {}", i == 0 ? "" : ", ", literal(label), i);
    }
    return script + ")\n";
}

std::string script_for(const Chart& chart) {
    std::string styles;
    std::string data;
    for (const Line& line : chart.lines) {
        if (line.points.empty()) continue;
        const std::string_view colour = colours.at(line.colour % colours.size());
        const std::size_t lap = line.colour / colours.size();
        if (line.joined) {
            styles +=
                fmt::format("'-' with lines linewidth {} dashtype {} linecolor '{}' title {}, ",
                            line.width, 1 + lap, colour, literal(line.label));
            for (const auto& [x, y] : line.points) data += fmt::format("{:.9g} {:.9g}\n", x, y);
            data += "e\n";
        }
        if (!line.margins.empty()) {
            styles += fmt::format(
                "'-' with yerrorbars pointtype {} pointsize 0.7 linewidth 1.2 linecolor '{}' title "
                "{}, ",
                7 + 2 * lap, colour, literal(line.joined ? "" : line.label));
            for (std::size_t i = 0; i < line.points.size(); ++i) {
                data += fmt::format("{:.9g} {:.9g} {:.9g}\n", line.points[i].x, line.points[i].y,
                                    margin_at(line, i));
            }
            data += "e\n";
        }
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

/// What it writes to standard output, or nothing if it is not installed.
std::optional<std::string> run_gnuplot(const std::string& terminal, const std::string& script) {
    ToolResult result = run_tool({"gnuplot", "--default-settings"},
                                 "set encoding utf8\nset terminal " + terminal + "\n" + script);
    if (result.end == ToolResult::End::not_installed) return std::nullopt;
    if (result.end != ToolResult::End::succeeded)
        throw std::runtime_error("gnuplot failed: " + result.last_error);
    return std::move(result.out);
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
    std::string script =
        axes_for(charts) + fmt::format("set multiplot layout {},{}\n", rows, columns);
    for (const Chart& chart : charts) script += script_for(chart);
    script += "unset multiplot\n";

    OutputFile file(path);
    const auto picture = run_gnuplot(terminal, script);
    if (!picture) {
        throw std::runtime_error(
            "plots need gnuplot, which is not on the PATH. On Debian: apt install gnuplot-nox");
    }
    if (picture->empty()) throw std::runtime_error("gnuplot drew nothing");
    file.write(*picture);
    file.finish();
}

std::vector<std::string> draw_apart(const std::vector<Chart>& charts, const std::string& extension,
                                    std::size_t width, std::size_t height) {
    const TemporaryFolder folder;
    std::string script = axes_for(charts);
    for (std::size_t i = 0; i < charts.size(); ++i) {
        script += fmt::format("set output {}\n{}", in_single_quotes(folder.path(std::to_string(i))),
                              script_for(charts[i]));
    }
    std::vector<std::string> pictures;
    if (!run_gnuplot(terminal_for(extension, width, height), script)) return pictures;
    for (std::size_t i = 0; i < charts.size(); ++i)
        pictures.push_back(folder.read(std::to_string(i)));
    return pictures;
}

}  // namespace skittish::lab
