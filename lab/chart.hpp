#pragma once

#include <string>
#include <vector>

/// Line charts, drawn by gnuplot.
namespace skittish::lab {

struct Line {
    struct Point {
        double x;
        double y;
    };

    std::string label;  ///< may be empty
    std::vector<Point> points;
    std::size_t colour = 0;
    float width = 2;
};

struct Chart {
    std::string title;
    std::string x_label;
    std::string y_label;
    std::vector<Line> lines;
    /// A map has equal scales on both axes, and marks where each line ends.
    bool map = false;
};

/// Throws unless the name ends in .png, .svg or .pdf.
void check_picture_name(const std::string& path);

/// Draws the charts side by side into one picture.
void draw(const std::vector<Chart>& charts, const std::string& path);

}  // namespace skittish::lab
