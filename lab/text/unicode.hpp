#pragma once

#include <cstdint>
#include <string>
#include <string_view>

/// Text in any script. Only unicode.cpp sees utf8proc.
namespace skittish::lab {

/// A byte that is not UTF-8, as in an old file's name, becomes U+FFFD.
std::u32string code_points(std::string_view text);
std::string to_utf8(std::u32string_view text);

enum class CharacterClass : std::uint8_t {
    alphanumeric,
    mark,     ///< an accent or vowel sign, which belongs to the letter before it
    format,   ///< invisible, as a soft hyphen is
    control,  ///< also the line separators, and U+FFFE and U+FFFF, which XML cannot hold
    other,    ///< a space, punctuation or a symbol
};

CharacterClass class_of(char32_t character);

/// 2 for Chinese, Japanese and Korean characters and for emoji, 0 for a mark, and otherwise 1.
std::size_t columns_of(char32_t character);

/// One form for all the ways to type the same letters, in either case: Unicode's NFKC_Casefold.
/// Capitals lose what Greek and Turkish write above a small letter, so that is dropped too.
std::u32string case_folded(std::u32string_view text);

}  // namespace skittish::lab
