#pragma once

#include <string>
#include <string_view>

namespace skittish::figure {

/// What a class is shown for one of a brain's names: "sexual" is "urge to mate". The words are
/// short enough for a label and in lower case, and an action is a bare verb, such as "chew cud".
/// A name that is plain already, or is a user's own, only has its hyphens turned into spaces.
std::string in_plain_words(std::string_view name);

}  // namespace skittish::figure
