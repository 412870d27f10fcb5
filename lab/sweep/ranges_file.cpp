#include "lab/sweep/ranges_file.hpp"

#include <fmt/core.h>

#include <bit>

#include "common/text.hpp"
#include "lab/sweep/factors_file.hpp"
#include "world/model.hpp"

namespace skittish::lab {
namespace {

constexpr std::size_t most_ranges = 32;
/// With fewer samples than this beyond the number of values, an interval would mean little.
constexpr std::size_t spare_samples = 4;

Factor read_range(const xml::Element& vary) {
    constexpr xml::Range anything{-1e30, 1e30};
    for (const std::string_view attribute : {"values", "from", "to", "step"}) {
        if (vary.has(attribute))
            vary.fail(attribute, "expected low and high, since this design samples ranges");
    }
    const double low = vary.required_number("low", anything);
    const double high = vary.required_number("high", anything);
    if (high <= low) vary.fail("high", "expected more than low; a <set> fixes a value");
    const Setting setting = read_setting(vary, value_text(low));
    return {.name = setting.path, .range = {low, high, setting.where}};
}

/// Only a value's own reader knows that it is a count, or a switch. So the scenario is asked
/// whether it takes two whole numbers in the range, but not the number between them.
bool takes_only_whole_numbers(const Experiment& experiment, const Factor& factor) {
    const auto loads_with = [&](double value) {
        std::vector<Override> overrides;
        overrides.reserve(experiment.fixed.size() + 1);
        for (const Setting& fixed : experiment.fixed)
            overrides.push_back({fixed.path, fixed.value});
        overrides.push_back({factor.name, value_text(value)});
        try {
            Warnings repeated;
            load_scenario(experiment.scenario, overrides, repeated);
            return true;
        } catch (const InputError&) {
            return false;
        }
    };
    const Factor::Range& range = factor.range;
    if (range.low != std::floor(range.low) || range.high != std::floor(range.high)) return false;
    const auto skips_fraction_after = [&](double whole) {
        return !loads_with(whole + 0.5) && loads_with(whole) && loads_with(whole + 1);
    };
    // One end may be out of bounds, which is for the cells to report.
    return skips_fraction_after(range.low) || skips_fraction_after(range.high - 1);
}

/// Both ends are as likely as any number between them.
double whole_value_at(const Factor::Range& range, double place) {
    return range.low + std::floor(place * (range.high - range.low + 1));
}

/// Rounded to about a millionth of the range, so that it is short enough to read and to type.
double value_at(const Factor::Range& range, double place) {
    const double width = range.high - range.low;
    // A narrow range far from 0 needs its leading digits as well. They are counted as text, since
    // a logarithm might round another way on another host.
    const std::string widths = fmt::format("{:.0f}", std::max(-range.low, range.high) / width);
    const std::size_t digits = 6 + widths.size();
    const std::string rounded = fmt::format("{:.{}g}", range.low + place * width, digits);
    return std::clamp(parse_number(rounded).value_or(range.low), range.low, range.high);
}

void require_sound_size(const xml::Element& root, const Design& design, std::size_t values) {
    if (values == 0) root.fail("design", R"(expected a <vary path="…" low="…" high="…"/>)");
    const std::size_t least = values + spare_samples;
    const std::size_t most = most_cells / design.points_per_sample(values);
    if (design.samples < least)
        root.fail("samples", fmt::format("expected at least {} for these ranges", least));
    if (design.samples > most) {
        root.fail("samples", fmt::format("expected at most {} for these ranges, to keep within {} "
                                         "combinations",
                                         most, most_cells));
    }
}

}  // namespace

Design read_design(const xml::Element& root, Warnings& warnings) {
    constexpr auto kinds = std::to_array<std::string_view>({"grid", "latin", "sobol"});
    Design design{static_cast<Design::Kind>(root.choice("design", kinds).value_or(0))};
    design.samples = root.count("samples", 1, most_cells).value_or(design.samples);
    design.seed = root.count("sample-seed", 0, 4'000'000'000).value_or(design.seed);
    for (const std::string_view attribute : {"samples", "sample-seed"}) {
        if (root.has(attribute) && !design.is_sampled())
            root.fail(attribute, R"(expected design="latin" or design="sobol" with this)");
    }
    if (design.kind == Design::Kind::sobol && !std::has_single_bit(design.samples)) {
        warnings.add(root.location("samples"),
                     fmt::format("Sobol's points are spread evenly only if samples is a power of "
                                 "two, such as {}",
                                 std::bit_ceil(design.samples)));
    }
    return design;
}

std::vector<Factor> read_ranges(const xml::Element& root, const Experiment& experiment) {
    std::vector<Factor> factors;
    for (const xml::Element& element : root.children({"vary", "condition"})) {
        if (element.name() == "condition")
            element.fail({}, "expected none in a sampled design; sweep each condition on its own");
        if (factors.size() == most_ranges)
            element.fail({}, fmt::format("expected at most {} ranges", most_ranges));
        Factor factor = read_range(element);
        if (std::ranges::count(factors, factor.name, &Factor::name) > 0)
            element.fail("path", "expected a path that is not varied already");
        factors.push_back(std::move(factor));
    }
    require_sound_size(root, experiment.design, factors.size());

    const std::vector<Places> points = points_of(experiment.design, factors.size());
    for (std::size_t i = 0; i < factors.size(); ++i) {
        const auto at =
            takes_only_whole_numbers(experiment, factors[i]) ? whole_value_at : value_at;
        Factor::Range& range = factors[i].range;
        for (const Places& point : points) range.values.push_back(at(range, point[i]));
    }
    return factors;
}

}  // namespace skittish::lab
