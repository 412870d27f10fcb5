#include "lab/study/design/questions.hpp"

#include <fmt/core.h>

#include <cmath>

#include "common/text.hpp"

namespace skittish::study {
namespace {

using enum Question::Form;

constexpr std::size_t most_questions = 100;
constexpr double most_scale_points = 21;
constexpr double line_length = 80;
constexpr double paragraph_length = 2000;

/// By flight::Parameter, in words that a participant knows.
constexpr std::array<std::string_view, flight::parameter_names.size()> slider_labels{
    "Keep apart",     "Follow the leader", "Gather", "Fly the same way",
    "Range of sight", "Personal space",    "Speed",  "Wander"};

/// `scale`, as far as the element does not say otherwise.
Question read_scale(const xml::Element& element, Question scale) {
    for (const auto& [name, end] : {std::pair{"from", &scale.from}, std::pair{"to", &scale.to}}) {
        element.read(name, *end, {-100, 100, "a whole number"});
        if (std::trunc(*end) != *end) element.fail(name, "expected a whole number");
    }
    if (scale.to <= scale.from || scale.to - scale.from >= most_scale_points) {
        element.fail("to", fmt::format("expected a scale of 2 to {} points, not {} to {}",
                                       most_scale_points, scale.from, scale.to));
    }
    scale.low = element.text("low").value_or(scale.low);
    scale.high = element.text("high").value_or(scale.high);
    return scale;
}

/// The page puts the name of the mood in place of MOOD.
std::vector<Question> mood_questions() {
    std::vector<Question> questions;
    for (std::size_t i = 0; i < slider_labels.size(); ++i) {
        const xml::Range& range = flight::parameter_ranges.at(i);
        questions.push_back({slider, std::string(flight::parameter_names.at(i)),
                             std::string(slider_labels.at(i)), range.low, range.high});
    }
    questions.push_back({rating, std::string(mood_rating),
                         "The swarm, as it flies now, looks MOOD.", -5, 5, "Strongly disagree",
                         "Strongly agree", false});
    questions.push_back({line, std::string(mood_proposal), "Does it show another mood? Name it.", 0,
                         line_length, "", "", false});
    return questions;
}

/// Without control characters, which XML and spreadsheets cannot hold.
std::string printable(std::string text, bool keep_lines) {
    std::erase(text, '\r');
    std::ranges::replace_if(
        text, [=](unsigned char byte) { return byte == '\n' ? !keep_lines : byte < ' '; }, ' ');
    for (const std::string_view no_character : {"\uFFFE", "\uFFFF"}) {
        for (std::size_t at = 0; (at = text.find(no_character, at)) != std::string::npos;)
            text.replace(at, no_character.size(), " ");
    }
    return std::string(trimmed(text));
}

}  // namespace

void read_questions(const xml::Element& root, Study& study) {
    if (study.kind == Kind::moods) study.questions = mood_questions();
    if (study.kind == Kind::shapes) {
        study.questions = {{line, std::string(shape_guess),
                            root.text("ask").value_or("What shape do they make together?"), 0,
                            line_length}};
    }
    const auto add = [&](const xml::Element& element, const Question& question,
                         std::vector<Question>& list) {
        for (const std::vector<Question>* others : {&study.questions, &study.closing}) {
            if (std::ranges::count(*others, question.name, &Question::name) > 0)
                element.fail("name", "expected a name that no other question has");
        }
        if (list.size() == most_questions)
            element.fail("", fmt::format("expected at most {} questions", most_questions));
        list.push_back(question);
    };
    const Question scale =
        read_scale(root.child("scale"), {rating, "", "", 1, 7, "Not at all", "Very much"});
    const auto add_ratings = [&](std::string_view tag, std::vector<Question>& list) {
        for (const xml::Element& element : root.children({tag})) {
            Question question = read_scale(element, scale);
            question.name = element.has("name") ? element.required_name("name")
                                                : fmt::format("{}-{}", tag, list.size() + 1);
            question.text = element.required_text("text");
            add(element, question, list);
        }
    };
    add_ratings("question", study.questions);
    add_ratings("background", study.closing);
    if (const xml::Element remarks = root.child("remarks"); remarks.present()) {
        add(remarks,
            {paragraph, "remarks", remarks.text("text").value_or("Is there anything to add?"), 0,
             paragraph_length, "", "", false},
            study.closing);
    }
}

std::optional<Value> accepted(const Question& question, const Value& value) {
    if (!question.typed()) {
        const double* const number = std::get_if<double>(&value);
        const bool whole = question.form == rating;
        if (number && *number >= question.from && *number <= question.to &&
            (!whole || std::trunc(*number) == *number)) {
            return *number + 0.0;  // never "-0"
        }
        throw InputError({question.name},
                         fmt::format("expected a {}number from {} to {}", whole ? "whole " : "",
                                     question.from, question.to));
    }
    const std::string* const typed = std::get_if<std::string>(&value);
    const auto starts_a_character = [](unsigned char byte) { return (byte & 0xC0U) != 0x80U; };
    if (!typed ||
        static_cast<double>(std::ranges::count_if(*typed, starts_a_character)) > question.to) {
        throw InputError({question.name},
                         fmt::format("expected text of at most {} characters", question.to));
    }
    std::string text = printable(*typed, question.form == paragraph);
    if (text.empty()) return std::nullopt;
    return text;
}

}  // namespace skittish::study
