#pragma once

#include "common/bytes.hpp"
#include "common/model_version.hpp"
#include "lab/sweep/experiment.hpp"

/// One run of a sweep, in a form that can go to another process or host and come back.
namespace skittish::lab {

struct Trial {
    Recipe recipe;
    Method method;
    bool keep_series = false;
};

/// What a figure shows of one run.
struct RunSeries {
    struct Path {
        std::string kind;
        std::vector<Fix> fixes;
    };

    std::vector<Path> paths;  ///< of an even sample of each kind, the measured kind first
    std::vector<double> singular_values;
};

struct TrialResult {
    std::string failure;  ///< empty if the run succeeded
    std::string hash;
    std::vector<double> values;  ///< in the order of Experiment::measures
    Bytes run_series;            ///< encoded, if it was asked for
    /// Of the model that made the run. Every host of a sweep has the same one.
    std::int64_t model = model_version;

    [[nodiscard]] bool ok() const { return failure.empty(); }
    [[nodiscard]] std::string status() const { return ok() ? "ok" : "failed: " + failure; }
};

/// What every run gives, whatever its scenario. The measures of Method::populations follow these.
std::vector<MeasureDefinition> common_measures(const Method& method);

/// Simulates and measures. An exception becomes the result's failure.
TrialResult perform(const Trial& trial);

Bytes encode(const Trial& trial);
Bytes encode(const RunSeries& run_series);
Bytes encode(const TrialResult& result);
/// Each throws Malformed.
Trial decode_trial(ByteView bytes);
RunSeries decode_run_series(ByteView bytes);
TrialResult decode_trial_result(ByteView bytes);

}  // namespace skittish::lab
