#pragma once

#include "lab/study/report/analysis.hpp"

/// What a finding's tests say, in sentences that need no knowledge of statistics.
namespace skittish::study {

/// "0.012" or "< 0.001"
std::string shown_p(double p);

/// The result of Friedman's test, or the reason why there is none.
std::string friedman_in_words(const Study& study, const TrialResult& finding);

/// One line on all of a finding's pairs.
std::string pairs_in_brief(const TrialResult& finding);
/// Which condition scored higher than which, and why a pair has no result.
std::vector<std::string> pairs_in_words(const Study& study, const TrialResult& finding);

}  // namespace skittish::study
