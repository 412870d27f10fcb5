#pragma once

#include <string>
#include <vector>

/// Line charts, drawn by gnuplot. A name may hold anything, and is shortened to fit.
namespace skittish::lab {

/// As many lines as there are colours and dashes to tell apart.
inline constexpr std::size_t most_series = 14;

struct Line {
    struct Point {
        double x;
        double y;
    };

    std::string label;  ///< may be empty
    std::vector<Point> points;
    std::size_t colour = 0;
    float width = 2;
    /// If not empty, each point is marked, with a bar this far above and below it (none if NaN).
    std::vector<double> margins;
    bool joined = true;  ///< a line that is not joined and has no margins is a cloud of dots
};

struct Chart {
    std::string title;
    std::string x_label;
    std::string y_label;
    std::vector<Line> lines;
    /// A map has equal scales on both axes, and marks where each line ends.
    bool map = false;
    /// The vertical axis spans the lines alone. Otherwise it shows 0 to 1 as well, as signals need.
    bool tight = false;
    bool log_x = false;
    bool log_y = false;
    /// If not empty, x counts these from 0.
    std::vector<std::string> categories;
};

/// Throws unless the name ends in .png, .svg or .pdf.
void check_picture_name(const std::string& path);

/// Draws the charts side by side into one picture.
void draw(const std::vector<Chart>& charts, const std::string& path);

/// A picture for each chart, on shared axes, in the format of this extension (".svg"). Empty if
/// gnuplot is not installed.
std::vector<std::string> draw_apart(const std::vector<Chart>& charts, const std::string& extension,
                                    std::size_t width, std::size_t height);

}  // namespace skittish::lab
