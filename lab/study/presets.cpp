#include "lab/study/presets.hpp"

#include <cmath>

#include "common/text.hpp"

namespace skittish::study {

flight::Preset sliders_of(const StepAnswers& sheet) {
    flight::Preset preset;
    for (std::size_t i = 0; i < preset.values.size(); ++i) {
        if (const auto* const value = sheet.find<double>(flight::parameter_names.at(i)))
            preset.values.at(i) = *value;
    }
    preset.normalise();
    return preset;
}

RatedPresets::RatedPresets(const Study& study, std::span<const StepAnswers> sheets)
    : presets_(study.presets) {
    for (const StepAnswers& sheet : sheets) add(sheet);
}

void RatedPresets::add(const StepAnswers& sheet) {
    const auto mood = index_of(flight::mood_names, sheet.condition);
    const auto* const rating = sheet.find<double>(mood_rating);
    if (!mood || !rating || *rating <= 0) return;
    const double share = *rating / (total_ratings_.at(*mood) += *rating);
    const flight::Preset rated = sliders_of(sheet);
    flight::Preset& mean = presets_.at(*mood);
    for (std::size_t i = 0; i < mean.values.size(); ++i)
        mean.values.at(i) = std::lerp(mean.values.at(i), rated.values.at(i), share);
}

const flight::Preset& RatedPresets::of(std::string_view mood) const {
    return presets_.at(index_of(flight::mood_names, mood).value_or(presets_.size()));
}

}  // namespace skittish::study
