#pragma once

#include "lab/study/design/study.hpp"

namespace skittish::study {

/// The values that a sheet's sliders were left at. Its weights total 100.
flight::Preset sliders_of(const StepAnswers& sheet);

/// Presets that follow their ratings, after section 4.2.2 of Law's "Emotion in Flocking": each is
/// the mean of the values that were rated, weighted by the rating. A rating below 0 weighs nothing,
/// since Law's signed weights can divide by zero, leave the sliders' range, or favour what is most
/// disliked. So a preset stays as it was until somebody agrees with something.
class RatedPresets {
  public:
    RatedPresets(const Study& study, std::span<const StepAnswers> sheets);

    /// Ignores a sheet that rates no mood.
    void add(const StepAnswers& sheet);

    [[nodiscard]] const flight::Presets& all() const { return presets_; }
    [[nodiscard]] const flight::Preset& of(std::string_view mood) const;

  private:
    flight::Presets presets_;
    std::array<double, flight::mood_names.size()> total_ratings_{};
};

}  // namespace skittish::study
