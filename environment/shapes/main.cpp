// skittish-outline: reads the data of one SVG path on standard input, and writes each of its
// subpaths as a line of "x y x y ...". lib2geom loads some thirty libraries, which is why this is a
// program of its own: no other has to start with them.
#include <2geom/pathvector.h>
#include <2geom/svg-path-parser.h>

#include <iostream>
#include <iterator>
#include <limits>

namespace {

/// How far a straight piece may stray from its curve, as a share of the whole path's size.
constexpr double outline_tolerance = 0.002;
constexpr int most_outline_pieces = 256;

bool is_followed_by_chords(const Geom::Curve& curve, int pieces, double tolerance) {
    for (int piece = 0; piece < pieces; ++piece) {
        const auto at = [&](double part) { return curve.pointAt((piece + part) / pieces); };
        // Two samples, since the middle of an S lies on its chord.
        for (const double part : {1.0 / 3, 2.0 / 3}) {
            if (Geom::distance(at(part), Geom::lerp(part, at(0), at(1))) > tolerance) return false;
        }
    }
    return true;
}

void write_subpath(const Geom::Path& subpath, double tolerance) {
    const auto write = [](Geom::Point point) { std::cout << point.x() << ' ' << point.y() << ' '; };
    write(subpath.initialPoint());
    for (const Geom::Curve& curve : subpath) {
        int pieces = 1;
        while (pieces < most_outline_pieces && !is_followed_by_chords(curve, pieces, tolerance))
            pieces *= 2;
        for (int piece = 1; piece < pieces; ++piece)
            write(curve.pointAt(static_cast<double>(piece) / pieces));
        write(curve.finalPoint());
    }
    std::cout << '\n';
}

}  // namespace

int main() {
    try {
        const std::string data(std::istreambuf_iterator<char>(std::cin), {});
        const Geom::PathVector path = Geom::parse_svg_path(data.c_str());
        const Geom::OptRect bounds = path.boundsFast();
        std::cout.precision(std::numeric_limits<double>::max_digits10);
        for (const Geom::Path& subpath : path) {
            if (bounds && !subpath.empty())
                write_subpath(subpath, outline_tolerance * bounds->maxExtent());
        }
        return std::cout.flush() ? 0 : 1;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 2;
    }
}
