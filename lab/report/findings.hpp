#pragma once

#include "lab/report/html.hpp"
#include "lab/sweep/experiment.hpp"

namespace skittish::lab {

/// The chance that a report, all told, calls something clear that is only luck.
inline constexpr double false_finding_risk = 0.05;

/// The clear results of one model's runs.
struct Findings {
    struct Sentence {
        double size;
        std::string text;
    };
    struct OfMeasure {
        std::vector<Sentence> sentences;  ///< none if nothing is clear
        std::string remark;               ///< to follow them
    };

    std::vector<OfMeasure> by_measure;
    std::size_t tests = 0;
    std::string if_no_tests;  ///< why nothing could be tested

    [[nodiscard]] bool changes(std::size_t measure) const {
        return !by_measure[measure].sentences.empty();
    }
};

/// ", so the herd is looser", or nothing if the measure speaks for itself.
std::string consequence_of(const MeasureDefinition& measure, double change);

/// The measures that the experiment plots, and then the others.
std::vector<std::size_t> measures_by_interest(const Experiment& experiment);

/// Where a measure's table is in the page.
std::string anchor_of(std::int64_t model, std::size_t measure);

void write_findings(const Experiment& experiment, std::int64_t model, const Findings& findings,
                    Html& html);

}  // namespace skittish::lab
