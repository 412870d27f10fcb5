#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "common/model_version.hpp"
#include "world/model.hpp"
#include "world/modules/swarms/moods.hpp"

/// Studies of what people see in a herd. Each participant takes a step for every condition, in
/// which they watch something and answer questions, and may then take a closing step.
namespace skittish::study {

enum class Kind : std::uint8_t { clips, moods, shapes };
inline constexpr auto kind_names = std::to_array<std::string_view>({"clips", "moods", "shapes"});

struct Question {
    enum class Form : std::uint8_t {
        rating,  ///< a whole number
        slider,
        line,
        paragraph,
    };

    Form form;
    std::string name;  ///< in the results
    std::string text;
    double from = 0;
    double to = 0;  ///< for typed answers, the most characters
    /// What the two ends of a rating mean.
    std::string low;
    std::string high;
    bool required = true;

    [[nodiscard]] bool typed() const { return form == Form::line || form == Form::paragraph; }
};

/// The names of the questions that a study's kind brings with it.
inline constexpr std::string_view mood_rating = "rating";
inline constexpr std::string_view mood_proposal = "proposal";
inline constexpr std::string_view shape_guess = "shape";

struct Camera {
    double from_s = 0;
    std::optional<double> until_s;  ///< a still picture has none
    /// As `skittish view` takes them.
    std::vector<std::string> options;
};

/// One thing to be shown: a scenario, or a video of the researcher's own.
struct Condition {
    std::string name;
    Location where;
    std::shared_ptr<const Model> scenario;
    Camera camera;
    std::string video;  ///< a path
    /// Other names for a shape: those that mean the same, and those that come near.
    std::vector<std::string> exact;
    std::vector<std::string> reasonable;

    [[nodiscard]] bool still() const { return scenario && !camera.until_s; }
};

/// A study file, checked. It never changes.
struct Study {
    Kind kind = Kind::clips;
    std::string file;  ///< its name in messages
    std::string xml;
    std::string title;
    std::string about;
    std::string thanks;
    std::uint32_t most_participants = 10'000;
    std::vector<Condition> conditions;
    std::vector<Question> questions;  ///< of each condition
    std::vector<Question> closing;
    /// The pairs of conditions that are tested against each other.
    std::vector<std::pair<std::size_t, std::size_t>> comparisons;
    flight::Presets presets;  ///< before any rating

    /// The version of the model that makes what it shows, or 0 if it shows only videos.
    [[nodiscard]] std::int64_t model() const {
        const auto is_simulated = [](const Condition& one) { return one.scenario != nullptr; };
        return std::ranges::any_of(conditions, is_simulated) ? model_version : 0;
    }
    [[nodiscard]] std::size_t steps() const {
        return conditions.size() + (closing.empty() ? 0 : 1);
    }
    [[nodiscard]] const std::vector<Question>& questions_at(std::size_t step) const {
        return step < conditions.size() ? questions : closing;
    }
};

/// `argument` is a path, or the name of a shipped study.
Study load_study(const std::string& argument, Warnings& warnings);

using Value = std::variant<double, std::string>;
using Answers = std::map<std::string, Value, std::less<>>;  ///< by the question's name

/// What one participant answered at one step.
struct StepAnswers {
    std::uint32_t participant = 0;  ///< from 1, in the order that they joined
    std::uint32_t step = 0;
    std::string condition;  ///< empty at the closing step
    Answers answers;
    std::int64_t model = 0;  ///< that of the study when this was stored

    /// Null if the question was left open, or has the other type of answer.
    template <class Type>
    [[nodiscard]] const Type* find(std::string_view question) const {
        const auto found = answers.find(question);
        return found == answers.end() ? nullptr : std::get_if<Type>(&found->second);
    }
};

}  // namespace skittish::study
