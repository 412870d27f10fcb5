#include "maps/holes.hpp"

#include <fmt/core.h>

#include "common/error.hpp"
#include "common/text.hpp"

namespace skittish::maps {
namespace {

/// The cells under a field that have no value, each with a point of the field that is in it.
struct Gaps {
    std::vector<std::pair<std::size_t, Vec2>> cells;
    double share = 0;  ///< of the field
};

bool has_gaps(const Raster& raster) {
    return std::ranges::any_of(raster.values, [](float value) { return std::isnan(value); });
}

Gaps gaps_in(const Raster& raster, Vec2 size_m) {
    Gaps gaps;
    if (!has_gaps(raster)) return gaps;
    const auto steps_over = [&](float side_m) {
        return static_cast<int>(std::clamp(2 * side_m / raster.cell_m(), 64.0F, 8192.0F));
    };
    const auto part = [](float side_m, int step, int steps) {
        return side_m * (static_cast<float>(step) / static_cast<float>(steps) - 0.5F);
    };
    const int across = steps_over(size_m.x);
    const int up = steps_over(size_m.y);
    std::vector<bool> listed(raster.values.size());
    for (int north = 0; north <= up; ++north) {
        for (int east = 0; east <= across; ++east) {
            const Vec2 point{part(size_m.x, east, across), part(size_m.y, north, up)};
            const std::size_t cell = raster.cell_under(point);
            if (!std::isnan(raster.values[cell])) continue;
            gaps.share += 1.0 / (across + 1) / (up + 1);
            if (!listed[cell]) gaps.cells.emplace_back(cell, point);
            listed[cell] = true;
        }
    }
    return gaps;
}

/// Calls `visit` with each cell that shares a side with `cell`.
void for_each_beside(const Raster& raster, std::size_t cell, const auto& visit) {
    const auto columns = static_cast<std::size_t>(raster.columns);
    if (cell % columns > 0) visit(cell - 1);
    if (cell % columns + 1 < columns) visit(cell + 1);
    if (cell >= columns) visit(cell - columns);
    if (cell + columns < raster.values.size()) visit(cell + columns);
}

/// For each cell with no value, the number of cells in its hole.
std::vector<std::uint32_t> hole_sizes(const Raster& raster) {
    std::vector<std::uint32_t> sizes(raster.values.size());
    std::vector<std::size_t> hole;
    const auto add = [&](std::size_t cell) {
        if (sizes[cell] > 0 || !std::isnan(raster.values[cell])) return;
        sizes[cell] = 1;
        hole.push_back(cell);
    };
    for (std::size_t first = 0; first < sizes.size(); ++first) {
        hole.clear();
        add(first);
        for (std::size_t next = 0; next < hole.size();) for_each_beside(raster, hole[next++], add);
        for (const std::size_t cell : hole) sizes[cell] = static_cast<std::uint32_t>(hole.size());
    }
    return sizes;
}

std::string where_they_are(const Gaps& gaps, const Site& site) {
    const Vec2 one = gaps.cells[gaps.cells.size() / 2].second;
    Box box = Box::around(one);
    for (const auto& [cell, point] : gaps.cells) box = box.joined(Box::around(point));
    const GlobePoint degrees = site.to_globe({one.x, one.y});
    const std::string example = fmt::format("x={:.0f} y={:.0f} (longitude {:.6f}, latitude {:.6f})",
                                            one.x, one.y, degrees.longitude, degrees.latitude);
    if (gaps.cells.size() == 1) return "It is at " + example;
    return fmt::format(
        "They lie from x={:.0f} to {:.0f} and from y={:.0f} to {:.0f}, and one is at {}", box.low.x,
        box.high.x, box.low.y, box.high.y, example);
}

std::string cells_counted(const Gaps& gaps) {
    return with_commas(gaps.cells.size()) + (gaps.cells.size() == 1 ? " cell" : " cells");
}

/// Every gap takes the height of the nearest cell that has one. In a small hole, each cell then
/// becomes the mean of its neighbours, which carries a slope across. GDALFillNodata does not.
void interpolate_holes(Raster& raster, std::span<const std::uint32_t> sizes) {
    constexpr int sweeps = 60;
    std::vector<float>& values = raster.values;
    std::vector<std::size_t> known;
    std::vector<std::size_t> in_small_holes;
    for (std::size_t cell = 0; cell < values.size(); ++cell) {
        if (sizes[cell] == 0) known.push_back(cell);
        if (sizes[cell] > 0 && sizes[cell] <= hole_margin_cells) in_small_holes.push_back(cell);
    }
    for (std::size_t next = 0; next < known.size(); ++next) {
        for_each_beside(raster, known[next], [&](std::size_t cell) {
            if (!std::isnan(values[cell])) return;
            values[cell] = values[known[next]];
            known.push_back(cell);
        });
    }
    for (int sweep = 0; sweep < sweeps; ++sweep) {
        for (const std::size_t cell : in_small_holes) {
            double sum = 0;
            int count = 0;
            for_each_beside(raster, cell, [&](std::size_t other) {
                sum += values[other];
                ++count;
            });
            values[cell] = static_cast<float>(sum / count);
        }
    }
}

}  // namespace

void fill_holes(Raster& heights, const Site& site, Vec2 size_m,
                std::vector<std::string>& warnings) {
    constexpr double largest_share = 0.1;
    if (!has_gaps(heights)) return;
    const Gaps all = gaps_in(heights, size_m);
    const std::vector<std::uint32_t> sizes = hole_sizes(heights);
    Gaps large = all;
    if (all.share <= largest_share) {
        std::erase_if(large.cells,
                      [&](const auto& gap) { return sizes[gap.first] <= hole_margin_cells; });
    }
    if (!large.cells.empty()) {
        throw InputError(fmt::format(
            "it has no height (nodata) under {:.3g}% of the field, in holes too large to fill. {}. "
            "Move the field, make it smaller, or fill the map with gdal_fillnodata",
            100 * all.share, where_they_are(large, site)));
    }
    if (!all.cells.empty()) {
        warnings.push_back(
            fmt::format("filled {} with no height (nodata) from the heights round about. {}",
                        cells_counted(all), where_they_are(all, site)));
    }
    interpolate_holes(heights, sizes);
}

void warn_of_gaps(const Raster& worths, const Site& site, Vec2 size_m,
                  std::vector<std::string>& warnings) {
    const Gaps gaps = gaps_in(worths, size_m);
    if (gaps.cells.empty()) return;
    warnings.push_back(fmt::format("the ground is bare in {} with no value (nodata). {}",
                                   cells_counted(gaps), where_they_are(gaps, site)));
}

}  // namespace skittish::maps
