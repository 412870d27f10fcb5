#include "common/xml/syntax_error.hpp"

#include <fmt/core.h>

#include <pugixml.hpp>

#include "common/text.hpp"

namespace skittish::xml {
namespace {

/// After an error, pugixml keeps the part of the tree that it has read.
class BrokenDocument {
  public:
    explicit BrokenDocument(std::string_view text) : text_(text) {}

    SyntaxError diagnose() {
        const pugi::xml_parse_result result = read(text_);
        const std::size_t offset = std::min(static_cast<std::size_t>(result.offset), text_.size());
        const std::string complaint = lower_case(result.description());
        switch (result.status) {
            case pugi::status_end_element_mismatch: return mismatch_at(offset);
            case pugi::status_bad_comment: return open_comment(offset);
            case pugi::status_bad_start_element:
            case pugi::status_bad_attribute:
                if (const pugi::xml_node element = last_element()) return bad_tag(element, offset);
                [[fallthrough]];
            default: return {line_at(offset), complaint + quoted_line(offset)};
        }
    }

  private:
    pugi::xml_parse_result read(std::string_view text) {
        return document_.load_buffer(text.data(), text.size(),
                                     pugi::parse_default | pugi::parse_fragment,
                                     pugi::encoding_utf8);
    }

    [[nodiscard]] pugi::xml_node last_element() const {
        pugi::xml_node node = document_.last_child();
        while (!node.last_child().empty()) node = node.last_child();
        return node.type() == pugi::node_element ? node : pugi::xml_node();
    }

    [[nodiscard]] int line_at(std::size_t offset) const {
        const std::string_view before = text_.substr(0, std::min(offset, text_.size() - 1));
        return 1 + static_cast<int>(std::ranges::count(before, '\n'));
    }

    [[nodiscard]] int line_of(pugi::xml_node element) const {
        return line_at(static_cast<std::size_t>(element.offset_debug()));
    }

    [[nodiscard]] std::string quoted_line(std::size_t offset) const {
        const std::size_t start = offset == 0 ? 0 : text_.rfind('\n', offset - 1) + 1;
        const std::string_view line = trimmed(text_.substr(start, text_.find('\n', start) - start));
        return line.empty() ? "" : ", at: " + excerpt(line);
    }

    [[nodiscard]] SyntaxError open_comment(std::size_t offset) const {
        const std::size_t last_end = text_.rfind("-->");
        const std::size_t start =
            text_.find("<!--", last_end == std::string_view::npos ? 0 : last_end);
        return {line_at(std::min(start, offset)),
                "a comment must begin with <!-- and end with -->"};
    }

    [[nodiscard]] SyntaxError bad_tag(pugi::xml_node element, std::size_t offset) const {
        const int line = line_of(element);
        const int noticed = line_at(offset);
        return {line,
                fmt::format(
                    R"(<{}> must have each value in quotes, as in x="1", and end with > or />{}{})",
                    excerpt(element.name()),
                    noticed == line ? "" : fmt::format(" (reading stopped on line {})", noticed),
                    quoted_line(static_cast<std::size_t>(element.offset_debug())))};
    }

    [[nodiscard]] SyntaxError never_closed(pugi::xml_node element, const std::string& end) const {
        const bool is_root = element.parent() == document_;
        return {line_of(element),
                fmt::format("<{0}> is never closed; {1}put </{0}> before {2}",
                            excerpt(element.name()), is_root ? "" : "end it with />, or ", end)};
    }

    /// `offset` is that of the name in an end tag, or else the end of the text.
    SyntaxError mismatch_at(std::size_t offset) {
        const bool at_tag = text_.substr(0, offset).ends_with("</");
        // An element that is put just there lands in the innermost one that is still open.
        read(std::string(at_tag ? text_.substr(0, offset - 2) : text_) + "<here/>");
        const pugi::xml_node here = last_element();
        const pugi::xml_node open = here.parent();
        if (open.empty()) return {line_at(offset), "an element is never closed"};
        if (!at_tag) return never_closed(open, "the end of the file");

        const std::string name(
            text_.substr(offset, text_.find_first_of("> \t\n", offset) - offset));
        const std::string tag = fmt::format("</{}>", excerpt(name));
        const int line = line_at(offset);
        for (pugi::xml_node inner = open; !inner.parent().empty(); inner = inner.parent()) {
            if (inner.parent().name() == name)
                return never_closed(inner, fmt::format("the {} on line {}", tag, line));
        }
        if (const pugi::xml_node closed = here.previous_sibling(name.c_str())) {
            return {line, fmt::format("{} closes nothing, since the <{}> on line {} has ended "
                                      "already, with /> or with {}",
                                      tag, excerpt(name), line_of(closed), tag)};
        }
        if (open == document_) return {line, tag + " closes nothing"};
        return {line, fmt::format("found {0}, but the <{1}> on line {2} needs </{1}>", tag,
                                  excerpt(open.name()), line_of(open))};
    }

    std::string_view text_;
    pugi::xml_document document_;
};

}  // namespace

SyntaxError find_syntax_error(std::string_view text) { return BrokenDocument(text).diagnose(); }

}  // namespace skittish::xml
