#pragma once

#include "brain/files/definition.hpp"

/// Warns of wiring that compiles but can hardly be what was meant.
namespace skittish::brain {

/// Defects that show in one unit and its inputs, so part of a brain can be reviewed.
void review_units(const Definition& definition, Warnings& warnings);

/// Defects that show only in a whole brain.
void review_wiring(const Definition& definition, Warnings& warnings);

}  // namespace skittish::brain
