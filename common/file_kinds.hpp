#pragma once

#include <string>
#include <string_view>

/// What to tell someone who gives a command the wrong kind of file.
namespace skittish {

/// Such as "; `skittish run hunt --view` shows it...". It is empty if no command takes that kind.
std::string how_to_use(std::string_view kind, const std::string& argument);

/// Throws InputError, with the command that would work, if `argument` is a recording.
void refuse_recording(const std::string& argument);
/// The same if it is one of our XML files, or the name of a shipped one. This reads nothing from a
/// pipe. `expected` is what the command wants instead, such as "a recording".
void refuse_xml(const std::string& argument, std::string_view expected);

}  // namespace skittish
