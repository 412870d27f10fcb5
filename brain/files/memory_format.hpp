#pragma once

#include <optional>

#include "brain/program.hpp"
#include "common/xml/reader.hpp"

/// A brain's <memory>.
namespace skittish::brain {

std::optional<Profile> read_profile(const xml::Element& memory);
std::string to_xml(const Profile& profile);
/// Gives a compiled network the profile, with the senses and the rows of state that it needs.
void add_profile(Program& program, const Profile& profile);

}  // namespace skittish::brain
