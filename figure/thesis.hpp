#pragma once

#include "common/sources.hpp"
#include "figure/figure.hpp"

/// The creature files of section 5.2 of Delgado-Mata's thesis.
namespace skittish::figure {

/// Reads NAME.geom, which has the joints and parts, and NAME.frame beside it, which has one stride.
Figure read_thesis_figure(const Source& geom, Sources& sources);

/// Stands the figure on the ground, and finds its height, eye and stride from its imported models.
void measure(Figure& figure);

}  // namespace skittish::figure
