#pragma once

#include <string>

#include "common/sources.hpp"
#include "figure/figure.hpp"

namespace skittish::figure {

/// Reads a shipped figure by its bare name, or an XML or .geom file by its key. Every file that it
/// needs is opened through `sources`. Models are kept as they are, for import_models.
Figure load_figure(Sources& sources, const std::string& name_or_key, const Location& asker);

}  // namespace skittish::figure
