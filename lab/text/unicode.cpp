#include "lab/text/unicode.hpp"

#include <utf8proc.h>

#include <array>
#include <cstdlib>
#include <memory>
#include <stdexcept>

namespace skittish::lab {
namespace {

std::u32string normalised(std::u32string_view text, int options) {
    const std::string bytes = to_utf8(text);
    utf8proc_uint8_t* mapped = nullptr;
    const utf8proc_ssize_t size =
        utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(bytes.data()), std::ssize(bytes),
                     &mapped, static_cast<utf8proc_option_t>(options));
    if (size < 0) throw std::runtime_error(utf8proc_errmsg(size));
    const std::unique_ptr<void, void (*)(void*)> owner(mapped, std::free);
    return code_points({reinterpret_cast<const char*>(mapped), static_cast<std::size_t>(size)});
}

}  // namespace

std::u32string code_points(std::string_view text) {
    std::u32string characters;
    while (!text.empty()) {
        utf8proc_int32_t character = 0;
        const utf8proc_ssize_t size = utf8proc_iterate(
            reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &character);
        characters += size > 0 ? static_cast<char32_t>(character) : U'\uFFFD';
        text.remove_prefix(size > 0 ? static_cast<std::size_t>(size) : 1);
    }
    return characters;
}

std::string to_utf8(std::u32string_view text) {
    std::string bytes;
    for (const char32_t character : text) {
        std::array<utf8proc_uint8_t, 4> encoded{};
        const utf8proc_ssize_t size =
            utf8proc_encode_char(static_cast<utf8proc_int32_t>(character), encoded.data());
        bytes.append(encoded.begin(), encoded.begin() + size);
    }
    return bytes;
}

CharacterClass class_of(char32_t character) {
    using enum CharacterClass;
    // Unicode's general category, such as "Lu" for a letter in upper case.
    const std::string_view category =
        utf8proc_category_string(static_cast<utf8proc_int32_t>(character));
    if (category.starts_with('L') || category.starts_with('N')) return alphanumeric;
    if (category.starts_with('M')) return mark;
    if (category == "Cf") return format;
    const bool controls = category == "Cc" || category == "Zl" || category == "Zp";
    return controls || character == 0xFFFE || character == 0xFFFF ? control : other;
}

std::size_t columns_of(char32_t character) {
    return static_cast<std::size_t>(utf8proc_charwidth(static_cast<utf8proc_int32_t>(character)));
}

std::u32string case_folded(std::u32string_view text) {
    constexpr char32_t dot_above = 0x307;
    std::u32string folded;
    for (const char32_t character : normalised(
             text, UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE)) {
        const char32_t last = folded.empty() ? U' ' : folded.back();
        if (last >= U'α' && last <= U'ω' && class_of(character) == CharacterClass::mark) continue;
        if (last == U'i' && character == dot_above) continue;
        folded += character == U'ı' ? U'i' : character;
    }
    return normalised(folded, UTF8PROC_COMPOSE);
}

}  // namespace skittish::lab
