#pragma once

#include <optional>

#include "brain/program.hpp"
#include "common/xml/reader.hpp"

/// A brain's <memory>.
namespace skittish::brain {

std::optional<Memory> read_memory(const xml::Element& element);
std::string to_xml(const Memory& memory);
/// Gives a compiled network the memory, with the senses and the rows of state that it needs.
void add_memory(Program& program, const Memory& memory);

}  // namespace skittish::brain
