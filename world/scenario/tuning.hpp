#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/xml/tree.hpp"

/// A <tuning> file: values that a scenario takes as it would `--set`. `skittish fit` writes one.
namespace skittish {

struct Tuning {
    struct Bounds {
        double low;
        double high;
    };

    std::string path;
    std::string value;
    std::optional<Bounds> bounds;  ///< within which a fit may move it
    xml::Place place;
};

std::vector<Tuning> read_tunings(const xml::Node& root);
/// A whole file. `note` says where the values came from.
std::string to_xml(const std::vector<Tuning>& tunings, const std::string& note);

}  // namespace skittish
