#pragma once

#include <string>

#include "common/sources.hpp"

namespace skittish::xml {

/// The encoding that a file gives itself by XML's rules: by its byte-order mark, or else by its
/// declaration. A file with neither is "UTF-8".
std::string stated_encoding(std::string_view bytes);

/// A file in `encoding` as UTF-8, with LF line ends and no byte-order mark. If the bytes are not in
/// that encoding, throws an InputError that ends with `advice`.
std::string decoded_from(const std::string& encoding, const Source& source,
                         std::string_view advice);

/// An XML file as text, in the encoding that it states. Throws InputError.
std::string decoded(const Source& source);

/// Whether `now` has the text of an XML file that a run kept. It may have been saved again since,
/// in another encoding, with another declaration or with other line ends.
bool has_same_text(std::string_view kept, std::string_view now);

bool is_ascii(std::string_view bytes);

}  // namespace skittish::xml
