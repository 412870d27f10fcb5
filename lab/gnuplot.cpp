#include "lab/gnuplot.hpp"

#include <stdexcept>

#include "common/os/tool.hpp"
#include "common/text.hpp"

namespace skittish::lab::gnuplot {
namespace {

/// An invisible character. After & or a backslash, it keeps gnuplot from reading "&#x41;" or
/// "\U+0041" as a character's number. gnuplot has no escape for those.
constexpr std::string_view word_joiner = "\u2060";

std::string with_each_replaced(std::string_view text, std::string_view old, std::string_view now) {
    std::string replaced;
    for (std::size_t at = 0; (at = text.find(old)) != std::string_view::npos;) {
        replaced.append(text.substr(0, at)).append(now);
        text.remove_prefix(at + old.size());
    }
    return replaced.append(text);
}

}  // namespace

// Single quotes will not do, since gnuplot misreads a doubled one at the start or beside another.
std::string literal(std::string_view bytes) {
    std::string text = "\"";
    for (const char byte : bytes) {
        switch (byte) {
            case '"': text += R"(\")"; break;
            case '\n': text += R"(\n)"; break;
            case '\\': text += R"(\134)"; break;
            case '`': text += R"(\140)"; break;  // which would run a command
            case '@': text += R"(\100)"; break;  // which would name a macro
            default: text += byte;
        }
    }
    return text + '"';
}

std::string label(std::string_view text) {
    std::string guarded;
    for (std::size_t i = 0; i < text.size(); ++i) {
        guarded += text[i];
        const std::string_view rest = text.substr(i);
        if (rest.starts_with("&#") || rest.starts_with("\\U")) guarded += word_joiner;
    }
    return literal(guarded);
}

std::optional<std::string> run(const std::string& terminal, const std::string& script) {
    ToolResult result = run_tool({"gnuplot", "--default-settings"},
                                 "set encoding utf8\nset terminal " + terminal + "\n" + script);
    if (result.end == ToolResult::End::not_installed) return std::nullopt;
    if (result.end != ToolResult::End::succeeded) {
        throw std::runtime_error(result.last_error.empty()
                                     ? "gnuplot was stopped"
                                     : "gnuplot failed: " + result.last_error);
    }
    return std::move(result.out);
}

std::string finished_picture(std::string output) {
    if (output.ends_with("IEND\xAE\x42\x60\x82") || trimmed(output).ends_with("%%EOF"))
        return output;
    if (!trimmed(output).ends_with("</svg>"))
        throw std::runtime_error("gnuplot did not finish its picture");
    // gnuplot leaves > as it is, which XML forbids after two brackets.
    return with_each_replaced(with_each_replaced(output, word_joiner, ""), "]]>", "]]&gt;");
}

}  // namespace skittish::lab::gnuplot
