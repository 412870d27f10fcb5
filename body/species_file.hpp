#pragma once

#include <string>
#include <vector>

#include "body/species.hpp"
#include "common/sources.hpp"
#include "common/xml/tree.hpp"

namespace skittish {

/// The children that a <species> has at most one of.
inline constexpr auto species_sections = std::to_array<std::string_view>(
    {"body", "individuals", "motion", "sight", "flight-zone", "nose", "cohesion", "spacing",
     "alignment", "separation", "escape", "grazing", "hunting", "needs", "jostle", "herding",
     "stamina", "attention", "whiskers"});

/// Reads a <species>. `felt` names the emotions that its brain has. Those that the body responds to
/// are looked up in `emotions`, and added to it if they are new.
Species read_species(const xml::Node& root, Sources& sources, const std::vector<std::string>& felt,
                     std::vector<std::string>& emotions);

/// Whether this is a receptor matrix in the format of Delgado-Mata's appendix F.
bool is_thesis_nose(const xml::Node& root);
void read_thesis_nose(const xml::Node& root, Nose& nose);

}  // namespace skittish
