#include "lab/sweep/experiment.hpp"

#include <fmt/core.h>

#include "common/text.hpp"

namespace skittish::lab {
namespace {

/// How far apart two cells are that differ by one level of this factor.
std::size_t stride_of(const std::vector<Factor>& factors, std::size_t factor) {
    std::size_t stride = 1;
    for (const Factor& later : std::span(factors).subspan(factor + 1))
        stride *= later.levels.size();
    return stride;
}

}  // namespace

std::string Experiment::label_of(std::size_t cell, std::size_t factor) const {
    return design.is_sampled() ? value_text(factors[factor].range.values[cell])
                               : factors[factor].levels[level_of(cell, factor)].label;
}

std::size_t Experiment::level_of(std::size_t cell, std::size_t factor) const {
    return cell / stride_of(factors, factor) % factors[factor].levels.size();
}

std::size_t Experiment::with_level(std::size_t cell, std::size_t factor, std::size_t level) const {
    const std::size_t stride = stride_of(factors, factor);
    return cell - level_of(cell, factor) * stride + level * stride;
}

std::string Experiment::describe(std::size_t cell, std::span<const std::size_t> among) const {
    std::string text;
    for (std::size_t factor = 0; factor < factors.size(); ++factor) {
        const auto differs = [&](std::size_t other) {
            return label_of(other, factor) != label_of(cell, factor);
        };
        if (!among.empty() && std::ranges::none_of(among, differs)) continue;
        if (!text.empty()) text += ", ";
        if (factors[factor].name != Factor::conditions) text += factors[factor].name + "=";
        text += label_of(cell, factor);
    }
    return text;
}

std::size_t Experiment::natural_axis() const {
    const auto best = std::ranges::max_element(factors, {}, [](const Factor& factor) {
        const bool varies = factor.levels.size() > 1;
        return std::pair(varies, varies && is_numeric(factor) ? factor.levels.size() : 0);
    });
    return static_cast<std::size_t>(best - factors.begin());
}

bool Experiment::is_in_a_figure(std::size_t cell, std::uint32_t seed) const {
    return seed == first_seed &&
           std::ranges::any_of(report_figures, [&](const ReportFigure& report_figure) {
               return report_figure.kind != ReportFigure::Kind::means &&
                      index_of(report_figure.cells, cell);
           });
}

std::vector<Setting> Experiment::settings_of(std::size_t cell) const {
    std::vector<Setting> all = fixed;
    for (std::size_t factor = 0; factor < factors.size(); ++factor) {
        if (design.is_sampled()) {
            const std::string value = label_of(cell, factor);
            all.push_back({factors[factor].name, value, value, factors[factor].range.where});
        } else {
            const auto& own = factors[factor].levels[level_of(cell, factor)].settings;
            all.insert(all.end(), own.begin(), own.end());
        }
    }
    return all;
}

std::vector<Override> Experiment::overrides_of(std::size_t cell, std::uint32_t seed) const {
    std::vector<Override> overrides{{"scenario.seed", std::to_string(seed)}};
    for (const Setting& setting : settings_of(cell))
        overrides.push_back({setting.path, setting.value});
    return overrides;
}

std::string Experiment::command_for(std::size_t cell, std::uint32_t seed) const {
    std::string command = fmt::format("skittish run {} --seed {}", shell_word(scenario), seed);
    for (const Setting& setting : settings_of(cell))
        command += " --set " + shell_word(setting.path + "=" + setting.value);
    return command;
}

std::string value_text(double value) { return fmt::format("{}", value); }

bool is_numeric(const Factor& factor) {
    return std::ranges::all_of(factor.levels, [](const Factor::Level& level) {
        return parse_number(level.label).has_value();
    });
}

std::string shell_word(std::string_view word) {
    constexpr std::string_view plain =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+,-./:=@_";
    if (!word.empty() && word.find_first_not_of(plain) == std::string_view::npos)
        return std::string(word);
    std::string quoted = "'";
    for (const char letter : word) quoted += letter == '\'' ? R"('\'')" : std::string{letter};
    return quoted + "'";
}

}  // namespace skittish::lab
