#pragma once

#include "brain/files/definition.hpp"
#include "common/sources.hpp"
#include "common/xml/tree.hpp"

/// The configuration files of Delgado-Mata's thesis, "Emotion Signalling in Multiple Intelligent
/// Virtual Agents for Believable Artificial Animals", appendices A to E and G. They load as
/// printed, with a warning for each defect that can be seen.
namespace skittish::brain::thesis {

inline bool is_thesis_file(const xml::Node& root) { return root.name == "contents"; }

/// Reads a meta-configuration and the files that it names.
Definition read_brain(const xml::Node& meta, Sources& sources, Warnings& warnings);

/// Whether the file is a meta-configuration, and not one of its parts.
bool is_whole_brain(const xml::Node& root);

/// Checks one part alone, taking on trust the names that it borrows from the others.
void check_part(const xml::Node& root, Warnings& warnings);

}  // namespace skittish::brain::thesis
