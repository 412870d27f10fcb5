#pragma once

#include "lab/study/design/study.hpp"

namespace skittish::study {

/// Reads `questions` and `closing`, for a study whose kind is known.
void read_questions(const xml::Element& root, Study& study);

/// `value` as it is kept, or nothing if it is blank. Throws InputError if it does not fit.
std::optional<Value> accepted(const Question& question, const Value& value);

}  // namespace skittish::study
