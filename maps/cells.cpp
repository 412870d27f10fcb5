#include "maps/cells.hpp"

#include <fmt/core.h>

#include "common/error.hpp"
#include "common/limits.hpp"
#include "common/text.hpp"

namespace skittish::maps {
namespace {

/// Where all other ground is higher than this, a height of exactly 0 marks a gap.
constexpr double clear_of_the_sea_m = 100;
/// The shore of the Dead Sea is at -430 m, so anything lower is a mark, such as -999.
constexpr double lowest_land_m = -500;

struct Mean {
    double sum = 0;
    int count = 0;
    int zeros = 0;
};

std::vector<float> read_row(GDALRasterBand& band, const CellRange& columns, int row) {
    std::vector<float> values(static_cast<std::size_t>(columns.count));
    const CPLErr result =
        band.RasterIO(GF_Read, columns.first, row, columns.count, 1, values.data(), columns.count,
                      1, GDT_Float32, 0, 0, nullptr);
    require_no_failure("read its cells");
    if (result != CE_None) throw InputError("cannot read its cells");
    return values;
}

/// A cell counts only if it is from `low` to `high` once it has been multiplied by `factor`.
std::vector<Mean> read_means(GDALRasterBand& band, const Window& window, double factor, double low,
                             double high) {
    const auto across = static_cast<std::size_t>(window.across(window.columns));
    const auto merged = static_cast<std::size_t>(window.merged);
    const double scale = factor * band.GetScale();
    const double offset = factor * band.GetOffset();
    std::vector<Mean> means(across * static_cast<std::size_t>(window.across(window.rows)));
    for (int row = 0; row < window.rows.count; ++row) {
        const std::vector<float> cells = read_row(band, window.columns, window.rows.first + row);
        const std::vector<float> mask =
            read_row(*band.GetMaskBand(), window.columns, window.rows.first + row);
        for (std::size_t column = 0; column < cells.size(); ++column) {
            const double value = cells[column] * scale + offset;
            const bool counts = mask[column] > 0 && value >= low && value <= high;
            Mean& mean = means[static_cast<std::size_t>(row) / merged * across + column / merged];
            if (counts)
                mean = {mean.sum + value, mean.count + 1, mean.zeros + (value == 0 ? 1 : 0)};
        }
    }
    return means;
}

std::vector<float> values_of(std::span<const Mean> means, bool with_zeros) {
    std::vector<float> values(means.size());
    std::ranges::transform(means, values.begin(), [&](const Mean& mean) {
        const int count = mean.count - (with_zeros ? 0 : mean.zeros);
        return count > 0 ? static_cast<float>(mean.sum / count) : NAN;
    });
    return values;
}

double metres_per_unit(GDALRasterBand& band, const OGRSpatialReference& system,
                       std::vector<std::string>& warnings) {
    const std::string unit = lower_case(band.GetUnitType());
    const auto has = [&](std::string_view word) { return unit.find(word) != std::string::npos; };
    if (unit.empty()) return system.IsCompound() != 0 ? system.GetTargetLinearUnits("VERT_CS") : 1;
    if (has("foot") || has("feet") || has("ft"))
        return has("us") || has("survey") ? 1200.0 / 3937 : 0.3048;
    for (const auto& [symbol, name, metres] : {std::tuple("m", "met", 1.0),
                                               {"dm", "decimet", 0.1},
                                               {"cm", "centimet", 0.01},
                                               {"mm", "millimet", 0.001},
                                               {"km", "kilomet", 1000.0}}) {
        if (unit == symbol || unit.starts_with(name)) return metres;
    }
    warnings.push_back(
        fmt::format("its unit, {}, is unknown, so its heights are taken as metres", excerpt(unit)));
    return 1;
}

}  // namespace

std::vector<float> read_values(GDALRasterBand& band, const Window& window) {
    constexpr double largest = 1e30;
    return values_of(read_means(band, window, 1, -largest, largest), true);
}

std::vector<float> read_heights(GDALRasterBand& band, const Window& window,
                                const OGRSpatialReference& system,
                                std::vector<std::string>& warnings) {
    const std::vector<Mean> means = read_means(
        band, window, metres_per_unit(band, system, warnings), lowest_land_m, limits::altitude_m);
    std::vector<float> others = values_of(means, false);
    const bool zero_is_a_mark =
        band.GetMaskFlags() == GMF_ALL_VALID &&
        std::ranges::any_of(others, [](float height_m) { return height_m > clear_of_the_sea_m; }) &&
        std::ranges::none_of(others, [](float height_m) { return height_m <= clear_of_the_sea_m; });
    if (zero_is_a_mark) return others;
    return values_of(means, true);
}

}  // namespace skittish::maps
