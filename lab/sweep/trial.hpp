#pragma once

#include "common/bytes.hpp"
#include "common/model_version.hpp"
#include "lab/sweep/experiment.hpp"

/// One run of a sweep, in a form that can go to another process or host and come back.
namespace skittish::lab {

struct Trial {
    Recipe recipe;
    Method method;
    bool portray = false;
};

/// What a figure shows of one run.
struct Portrait {
    struct Path {
        std::string kind;
        std::vector<Fix> fixes;
    };

    std::vector<Path> paths;  ///< of an even sample of each kind, the measured kind first
    std::vector<double> singular_values;
};

struct Finding {
    std::string failure;  ///< empty if the run succeeded
    std::string hash;
    std::vector<double> values;  ///< in the order of `names_of_measures`
    Bytes portrait;              ///< encoded, if it was asked for
    /// Of the model that made the run. Every host of a sweep has the same one.
    std::int64_t model = model_version;

    [[nodiscard]] bool ok() const { return failure.empty(); }
    [[nodiscard]] std::string status() const { return ok() ? "ok" : "failed: " + failure; }
};

std::vector<std::string> names_of_measures(const Method& method);

/// Simulates and measures. An exception becomes the finding's failure.
Finding perform(const Trial& trial);

Bytes encode(const Trial& trial);
Bytes encode(const Portrait& portrait);
Bytes encode(const Finding& finding);
/// Each throws Malformed.
Trial decode_trial(ByteView bytes);
Portrait decode_portrait(ByteView bytes);
Finding decode_finding(ByteView bytes);

}  // namespace skittish::lab
