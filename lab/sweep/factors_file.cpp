#include "lab/sweep/factors_file.hpp"

#include <fmt/core.h>

#include <set>

#include "common/os/output_file.hpp"
#include "common/text.hpp"
#include "common/xml/path.hpp"

namespace skittish::lab {
namespace {

namespace fs = std::filesystem;
using xml::Element;

std::vector<std::string> listed_values(const Element& vary) {
    const std::string text = vary.required_text("values");
    // The commas in "5,10,15" and "5, 10" separate values. The comma in "0,5" may be a decimal
    // mark.
    const bool commas_alone =
        text.find(' ') == std::string::npos && std::ranges::count(text, ',') > 1;
    const auto is_digit = [&](std::size_t i) { return text[i] >= '0' && text[i] <= '9'; };
    std::vector<std::string> values(1);
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == ',' && !commas_alone && i > 0 && is_digit(i - 1) && is_digit(i + 1))
            vary.fail("values", "expected spaces between values, and a point for decimals");
        if (std::string_view(" \t\r\n,;").find(text[i]) == std::string_view::npos) {
            values.back() += text[i];
        } else {
            values.emplace_back();
        }
    }
    for (std::string& value : values) value = std::string(trimmed(value));
    std::erase(values, "");
    if (values.empty()) vary.fail("values", "expected at least one value");
    return values;
}

std::vector<std::string> stepped_values(const Element& vary) {
    const double from = vary.required_number("from", {-1e12, 1e12});
    const double to = vary.required_number("to", {from, 1e12});
    const double step = vary.number("step", {1e-30, 1e12}).value_or(1);
    const double steps = std::floor((to - from) / step + 1e-9);
    if (steps >= most_cells)
        vary.fail("step", fmt::format("expected at most {} values", most_cells));
    std::vector<std::string> values;
    for (int i = 0; i <= static_cast<int>(steps); ++i) {
        const double value = from + i * step;
        values.push_back(fmt::format("{:.12g}", std::abs(value) < step * 1e-9 ? 0.0 : value));
    }
    return values;
}

Factor read_vary(const Element& vary) {
    if (vary.has("low") || vary.has("high")) {
        vary.fail({}, R"(expected values, or from and to; low and high need an <experiment> with )"
                      R"(design="latin" or design="sobol")");
    }
    const bool stepped = !vary.has("values") && (vary.has("from") || vary.has("to"));
    Factor factor{vary.required_text("path")};
    std::set<std::string> seen;
    for (const std::string& value : stepped ? stepped_values(vary) : listed_values(vary)) {
        if (!seen.insert(value).second)
            vary.fail("values", fmt::format("expected {} only once", excerpt(value)));
        factor.levels.push_back({value, {read_setting(vary, value)}});
    }
    return factor;
}

}  // namespace

fs::path named_beside(const Element& element, std::string_view name) {
    return fs::weakly_canonical(fs::absolute(key_beside(element.location().source, name)));
}

Setting read_setting(const Element& element, const std::string& written) {
    const std::string path = element.required_text("path");
    const xml::Assignment well_formed(path, written, element.place("path"));
    if (path.find('=') != std::string::npos) element.fail("path", "expected a path without =");
    if (path == "scenario.seed")
        element.fail("path", "expected another path: seeds and first-seed choose the seeds");
    // --set would look for a file in the current folder, and not beside the experiment.
    std::error_code absent;
    const bool names_a_file =
        !is_bare_name(written) && !parse_number(written) &&
        (has_extension(written, ".xml") ||
         fs::is_regular_file(key_beside(element.location().source, written), absent));
    return {path, written, names_a_file ? named_beside(element, written).string() : written,
            element.location("path")};
}

std::vector<Setting> read_sets(const Element& parent) {
    std::vector<Setting> settings;
    for (const Element& element : parent.children({"set"}))
        settings.push_back(read_setting(element, element.required_text("value")));
    return settings;
}

std::vector<Factor> read_factors(const Element& root) {
    std::vector<Factor> factors;
    std::optional<std::size_t> conditions;
    for (const Element& element : root.children({"vary", "condition"})) {
        if (element.name() == "vary") {
            Factor factor = read_vary(element);
            if (std::ranges::count(factors, factor.name, &Factor::name) > 0)
                element.fail("path", "expected a path that is not varied already");
            factors.push_back(std::move(factor));
            continue;
        }
        if (!conditions) {
            conditions = factors.size();
            factors.push_back({std::string(Factor::conditions)});
        }
        std::vector<Factor::Level>& levels = factors[*conditions].levels;
        const std::string name = element.required_name("name");
        if (std::ranges::count(levels, name, &Factor::Level::label) > 0)
            element.fail("name", "expected a name of its own");
        levels.push_back({name, read_sets(element)});
    }
    if (!conditions) return factors;
    for (const Factor::Level& condition : factors[*conditions].levels) {
        for (const Setting& setting : condition.settings) {
            if (std::ranges::count(factors, setting.path, &Factor::name) > 0)
                throw InputError(setting.where, excerpt(setting.path) + " is varied already");
        }
    }
    return factors;
}

std::size_t count_cells(const Element& root, std::span<const Factor> factors) {
    std::size_t cells = 1;
    for (const Factor& factor : factors) {
        cells *= factor.levels.size();
        if (cells > most_cells)
            root.fail({}, fmt::format("expected at most {} combinations", most_cells));
    }
    return cells;
}

}  // namespace skittish::lab
