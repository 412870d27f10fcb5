#pragma once

#include <string>
#include <string_view>

namespace skittish::xml {

struct SyntaxError {
    int line;
    std::string message;
};

/// The mistake in some UTF-8 that is not well-formed XML. A parser stops where it can go no
/// further, which may be many lines later, so this goes back to the element that is at fault.
SyntaxError find_syntax_error(std::string_view text);

}  // namespace skittish::xml
