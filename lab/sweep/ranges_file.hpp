#pragma once

#include "common/xml/reader.hpp"
#include "lab/sweep/experiment.hpp"

/// Reads an <experiment>'s design, and the ranges of one that is sampled.
namespace skittish::lab {

Design read_design(const xml::Element& root, Warnings& warnings);

/// At least one factor, each with its value at every point. The experiment must already have its
/// scenario, fixed settings and design.
std::vector<Factor> read_ranges(const xml::Element& root, const Experiment& experiment);

}  // namespace skittish::lab
