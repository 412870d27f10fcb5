#pragma once

#include "brain/program.hpp"
#include "common/xml/tree.hpp"

namespace skittish::brain {

/// From a <bamuva>.
Program read_bamuva(const xml::Node& root);
std::string bamuva_to_xml(const Program& program, const Script& script);

}  // namespace skittish::brain
