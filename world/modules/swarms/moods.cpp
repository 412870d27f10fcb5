#include "world/modules/swarms/moods.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace skittish::flight {
namespace {

void overlay_presets(const Source& source, Presets& presets) {
    const xml::Node tree = xml::parse(source);
    xml::Reader reader(tree, "presets");
    std::ignore = reader.root().text("note");
    std::array<int, mood_names.size()> lines{};
    for (const xml::Element& element : reader.root().children({"mood"})) {
        const std::size_t mood = element.required_choice("name", mood_names);
        if (lines.at(mood) > 0) {
            element.fail("name", fmt::format("expected each mood once; the first is on line {}",
                                             lines.at(mood)));
        }
        lines.at(mood) = element.place().line;
        presets.at(mood) = adjusted(presets.at(mood), read_adjustments(element));
    }
    reader.finish();
}

}  // namespace

void Preset::normalise() {
    const std::span weights = std::span(values).first(weight_count);
    const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
    for (double& weight : weights)
        weight = sum > 0 ? weight / sum * total_weight : total_weight / weight_count;
}

void Preset::slide(Parameter which, double value) {
    const xml::Range& range = parameter_ranges.at(index(which));
    Adjustments given;
    given.at(index(which)) = std::clamp(value, range.low, range.high);
    *this = adjusted(*this, given);
}

Adjustments read_adjustments(const xml::Element& element) {
    Adjustments given;
    for (std::size_t i = 0; i < given.size(); ++i)
        given.at(i) = element.number(parameter_names.at(i), parameter_ranges.at(i));
    return given;
}

Preset adjusted(Preset preset, const Adjustments& given) {
    double left = total_weight;
    double others = 0;
    double other_count = 0;
    for (std::size_t i = 0; i < weight_count; ++i) {
        left -= given.at(i).value_or(0);
        if (given.at(i)) continue;
        others += preset.values.at(i);
        ++other_count;
    }
    for (std::size_t i = 0; i < given.size(); ++i) {
        double& value = preset.values.at(i);
        if (const std::optional<double> own = given.at(i)) {
            value = *own;
        } else if (i < weight_count) {
            value = std::max(left, 0.0) * (others > 0 ? value / others : 1 / other_count);
        }
    }
    preset.normalise();
    return preset;
}

Presets load_presets(Sources& sources, const std::string& from, std::string_view name,
                     const Location& asker) {
    Presets presets;
    overlay_presets(sources.open_named("", "presets", "law-final", asker), presets);
    overlay_presets(sources.open_named(from, "presets", name, asker), presets);
    return presets;
}

std::string to_xml(const Presets& presets, const std::string& note) {
    std::string text = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<presets version=\"1\"";
    text += note.empty() ? ">\n" : fmt::format(" note=\"{}\">\n", xml::escaped(note));
    for (std::size_t mood = 0; mood < presets.size(); ++mood) {
        text += fmt::format("  <mood name=\"{}\"", mood_names.at(mood));
        for (std::size_t i = 0; i < parameter_names.size(); ++i)
            text +=
                fmt::format(" {}=\"{:g}\"", parameter_names.at(i), presets.at(mood).values.at(i));
        text += "/>\n";
    }
    return text + "</presets>\n";
}

}  // namespace skittish::flight
