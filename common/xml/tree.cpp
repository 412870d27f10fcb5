#include "common/xml/tree.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <pugixml.hpp>
#include <set>
#include <utility>

#include "common/limits.hpp"
#include "common/text.hpp"
#include "common/xml/encoding.hpp"

namespace skittish::xml {
namespace {

/// Copies pugixml's tree, which is parsed in place so that a name's address gives its line.
class Parser {
  public:
    explicit Parser(const Source& source)
        : origin_(std::make_shared<Origin>(Origin{source.key, source.shown})),
          text_(decoded(source) + '\n') {
        for (std::size_t i = 0; i < text_.size(); ++i) {
            if (text_[i] == '\n') line_ends_.push_back(i);
        }
    }

    Node parse() {
        const std::string as_written = text_;
        pugi::xml_document document;
        const pugi::xml_parse_result result = document.load_buffer_inplace(
            text_.data(), text_.size(), pugi::parse_default | pugi::parse_fragment,
            pugi::encoding_utf8);
        if (!result) {
            const auto offset = std::min(static_cast<std::size_t>(result.offset), text_.size() - 1);
            throw InputError(
                place_at(offset).location(),
                fmt::format("expected well-formed XML: {}{}", lower_case(result.description()),
                            near(as_written, offset)));
        }
        Node top;
        copy_children(document, top, 0);
        if (top.children.empty() || !top.text.empty()) {
            throw InputError({origin_->shown, std::max(top.text_line, 1)},
                             top.text.empty() ? "expected an XML element, but the file has none"
                                              : fmt::format("expected an XML element, found \"{}\"",
                                                            excerpt(top.text)));
        }
        if (top.children.size() > 1) {
            throw InputError(
                top.children[1].place.location(),
                fmt::format("expected the end of the file after </{}>, found <{}>",
                            excerpt(top.children[0].name), excerpt(top.children[1].name)));
        }
        return std::move(top.children.front());
    }

  private:
    static std::string near(std::string_view text, std::size_t offset) {
        const std::size_t start = offset == 0 ? 0 : text.rfind('\n', offset - 1) + 1;
        const std::string_view line = trimmed(text.substr(start, text.find('\n', start) - start));
        return line.empty() ? "" : ", at: " + excerpt(line);
    }

    [[nodiscard]] Place place_at(std::size_t offset) const {
        const auto earlier = std::ranges::lower_bound(line_ends_, offset) - line_ends_.begin();
        return {origin_, static_cast<int>(earlier) + 1};
    }

    [[nodiscard]] Place place_of(const char* part) const {
        return place_at(static_cast<std::size_t>(part - text_.data()));
    }

    void copy_attributes(const pugi::xml_node& from, Node& to) const {
        std::set<std::string_view> seen;
        for (const pugi::xml_attribute& attribute : from.attributes()) {
            const Place place = place_of(attribute.name());
            if (!seen.insert(attribute.name()).second) {
                throw InputError(place.location(),
                                 fmt::format("<{}> has {} twice; expected it once",
                                             excerpt(to.name), excerpt(attribute.name())));
            }
            to.attributes.push_back(
                {attribute.name(), std::string(trimmed(attribute.value())), place});
        }
    }

    // NOLINTNEXTLINE(misc-no-recursion): bounded by limits::xml_depth
    void copy_children(const pugi::xml_node& from, Node& to, int depth) const {
        bool after_hash = false;
        for (const pugi::xml_node& child : from.children()) {
            if (child.type() != pugi::node_element) {
                const std::string_view text = child.value();
                const std::string_view words = trimmed(text);
                if (to.text.empty() && !words.empty()) {
                    to.text = words;
                    to.text_line = place_of(&words.front()).line;
                }
                after_hash = trimmed(text.substr(text.rfind('\n') + 1)).starts_with('#');
                continue;
            }
            Node& node = to.children.emplace_back();
            node.name = child.name();
            node.place = place_of(child.name());
            node.after_hash = std::exchange(after_hash, false);
            if (depth >= limits::xml_depth) {
                throw InputError(node.place.location(),
                                 fmt::format("expected elements nested at most {} deep", depth));
            }
            copy_attributes(child, node);
            copy_children(child, node, depth + 1);
        }
    }

    std::shared_ptr<const Origin> origin_;
    std::string text_;
    std::vector<std::size_t> line_ends_;
};

}  // namespace

const Attribute* Node::find(std::string_view attribute) const {
    const auto found = std::ranges::find(attributes, attribute, &Attribute::name);
    return found == attributes.end() ? nullptr : &*found;
}

void Node::set(const std::string& attribute, std::string_view value, const Place& where) {
    std::erase_if(attributes, [&](const Attribute& old) { return old.name == attribute; });
    attributes.push_back({attribute, std::string(trimmed(value)), where});
}

Node parse(const Source& source) { return Parser(source).parse(); }

std::string escaped(std::string_view text) {
    std::string safe;
    for (const char letter : text) {
        switch (letter) {
            case '&': safe += "&amp;"; break;
            case '<': safe += "&lt;"; break;
            case '"': safe += "&quot;"; break;
            default: safe += letter;
        }
    }
    return safe;
}

}  // namespace skittish::xml
