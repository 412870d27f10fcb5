#pragma once

#include <string>

#include "lab/study/report/analysis.hpp"

/// What a study's answers come to, each as the whole of a file.
namespace skittish::study {

/// A row for each answer.
std::string answers_csv(const Results& results);
/// A row for each median and each test.
std::string statistics_csv(const Results& results);
/// The presets as their ratings leave them, for a scenario's <swarm> to name. The ratings must all
/// be of one model.
std::string presets_xml(const Results& results);
/// A page that needs no other file.
std::string report_html(const Results& results);

}  // namespace skittish::study
