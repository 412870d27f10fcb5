#include "common/xml/encoding.hpp"

#include <fmt/core.h>
#include <iconv.h>

#include <algorithm>
#include <cstdint>
#include <memory>

namespace skittish::xml {
namespace {

struct Conversion {
    std::string text;
    bool whole;
};

Conversion to_utf8(std::string bytes, const char* encoding) {
    iconv_t opened = iconv_open("UTF-8", encoding);
    if (reinterpret_cast<std::intptr_t>(opened) == -1) return {"", false};
    const std::unique_ptr<void, int (*)(iconv_t)> converter(opened, iconv_close);
    std::string text(bytes.size() * 3, '\0');
    char* in = bytes.data();
    char* out = text.data();
    std::size_t in_left = bytes.size();
    std::size_t out_left = text.size();
    iconv(converter.get(), &in, &in_left, &out, &out_left);
    text.resize(text.size() - out_left);
    return {text, in_left == 0};
}

/// XML starts with an ASCII character, so without a mark the zero bytes tell the width and order.
const char* wide_encoding(std::string_view bytes) {
    using namespace std::string_view_literals;
    if (bytes.size() < 4) return nullptr;
    if (bytes.starts_with("\xFF\xFE\0\0"sv) || bytes.substr(1, 3) == "\0\0\0"sv) return "UTF-32LE";
    if (bytes.starts_with("\0\0"sv)) return "UTF-32BE";
    if (bytes.starts_with("\xFF\xFE") || bytes[1] == '\0') return "UTF-16LE";
    if (bytes.starts_with("\xFE\xFF") || bytes[0] == '\0') return "UTF-16BE";
    return nullptr;
}

std::string with_plain_line_ends(std::string_view text) {
    std::string plain;
    plain.reserve(text.size());
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] != '\r') {
            plain += text[i];
        } else if (!text.substr(i).starts_with("\r\n")) {
            plain += '\n';
        }
    }
    return plain;
}

}  // namespace

std::string decoded(const Source& source) {
    const char* const wide = wide_encoding(source.bytes);
    Conversion conversion = to_utf8(std::string(source.bytes), wide != nullptr ? wide : "UTF-8");
    if (!conversion.whole && wide == nullptr) {
        conversion = to_utf8(std::string(source.bytes), "WINDOWS-1252");
    }
    std::string_view text = conversion.text;
    const std::size_t zero = text.find('\0');
    if (!conversion.whole || zero != std::string_view::npos) {
        const auto line = static_cast<int>(std::ranges::count(text.substr(0, zero), '\n')) + 1;
        throw InputError({source.shown, line},
                         fmt::format("expected XML text, but these bytes are not {}",
                                     wide != nullptr ? wide : "text"));
    }
    constexpr std::string_view mark = "\uFEFF";
    while (text.starts_with(mark)) text.remove_prefix(mark.size());
    return with_plain_line_ends(text);
}

}  // namespace skittish::xml
