#pragma once

#include "brain/files/definition.hpp"
#include "common/xml/tree.hpp"

namespace skittish::brain {

/// From a <bamuva>.
Program read_bamuva(const xml::Node& root, KnownSenses senses);
std::string bamuva_to_xml(const Program& program, const Script& script);

}  // namespace skittish::brain
