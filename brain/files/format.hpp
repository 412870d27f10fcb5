#pragma once

#include <span>
#include <string>
#include <vector>

#include "brain/files/definition.hpp"
#include "common/bytes.hpp"
#include "common/sources.hpp"
#include "common/xml/tree.hpp"

/// Brains as XML: in users' files, and on the wire.
namespace skittish::brain {

/// Reads a <brain>.
Definition read_definition(const xml::Node& root, KnownSenses senses = {});
/// From a <brain> or a <bamuva>.
Program read(const xml::Node& root, KnownSenses senses = {});
/// Reads the numbers of a <brain> into the program that was compiled from it, to change one of
/// them.
void read_values(const xml::Element& root, Program& program);

/// Reads a <brain> or one of Delgado-Mata's meta-configurations, reviews it, and compiles it.
Program load(const xml::Node& root, Sources& sources, Warnings& warnings, KnownSenses senses = {});

/// One <brain> that compiles to exactly `program`.
std::string to_xml(const Program& program);
Program from_xml(std::string_view text, const std::string& shown, KnownSenses senses = {});

/// What a daemon is sent on joining: every brain that the run may ask it to run.
Bytes encode_briefing(std::span<const Program> programs);
std::vector<Program> decode_briefing(ByteView bytes);

}  // namespace skittish::brain
