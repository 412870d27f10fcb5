#include "common/xml/tree.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <pugixml.hpp>
#include <set>
#include <utility>

#include "common/limits.hpp"
#include "common/text.hpp"
#include "common/xml/encoding.hpp"
#include "common/xml/syntax_error.hpp"

namespace skittish::xml {
namespace {

/// Counts characters and no more, so that too large a file is refused before it costs anything.
void require_within_limits(const Source& source) {
    const auto count = [&](char letter) {
        return static_cast<std::size_t>(std::ranges::count(source.bytes, letter));
    };
    const auto require = [&](std::size_t found, std::size_t most, std::string_view what) {
        if (found <= most || source.accepted) return;
        throw InputError({source.key}, fmt::format("expected at most {} {} in a file, found {}",
                                                   with_commas(most), what, with_commas(found)));
    };
    require(count('<'), limits::xml_tags, "tags");
    require((count('"') + count('\'')) / 2, limits::xml_attributes, "attributes");
}

/// Whether "&name;" stands for a character: by one of XML's five names, or by its number.
bool is_known_entity(std::string_view name) {
    if (!name.starts_with('#'))
        return index_of(std::array{"amp", "lt", "gt", "quot", "apos"}, name).has_value();
    const bool hex = name.starts_with("#x");
    name.remove_prefix(hex ? 2 : 1);
    std::uint32_t code = 0;
    const auto parsed =
        std::from_chars(name.data(), name.data() + name.size(), code, hex ? 16 : 10);
    const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    return parsed.ptr == name.data() + name.size() && code > 0 && code <= 0x10FFFF && !surrogate;
}

/// pugixml leaves these as they are. An "&" that starts no reference, as in "R&D", is plain text.
bool has_unknown_entity(std::string_view written) {
    for (auto at = written.find('&'); at != std::string_view::npos;
         at = written.find('&', at + 1)) {
        const std::size_t end = written.find_first_of("&; \t\n", at + 1);
        if (end != std::string_view::npos && written[end] == ';' &&
            !is_known_entity(written.substr(at + 1, end - at - 1)))
            return true;
    }
    return false;
}

/// Copies pugixml's tree, which is parsed in place so that a name's address gives its line.
class Parser {
  public:
    explicit Parser(const Source& source)
        : origin_(std::make_shared<Origin>(Origin{source.key, source.key, source.accepted})),
          as_written_(decoded(source) + '\n'),
          text_(as_written_) {
        line_ends_.reserve(static_cast<std::size_t>(std::ranges::count(text_, '\n')));
        for (std::uint32_t i = 0; i < text_.size(); ++i) {
            if (text_[i] == '\n') line_ends_.push_back(i);
        }
    }

    Node parse() {
        pugi::xml_document document;
        const pugi::xml_parse_result result = document.load_buffer_inplace(
            text_.data(), text_.size(), pugi::parse_default | pugi::parse_fragment,
            pugi::encoding_utf8);
        if (!result) {
            const SyntaxError error = find_syntax_error(as_written_);
            throw InputError({origin_->shown, error.line},
                             "expected well-formed XML: " + error.message);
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
    [[nodiscard]] Place place_at(std::size_t offset) const {
        const auto earlier = std::ranges::lower_bound(line_ends_, offset) - line_ends_.begin();
        return {origin_, static_cast<int>(earlier) + 1};
    }

    [[nodiscard]] Place place_of(const char* part) const {
        return place_at(static_cast<std::size_t>(part - text_.data()));
    }

    /// What stood between the quotes, before pugixml replaced its references.
    [[nodiscard]] std::string_view written(const pugi::xml_attribute& attribute) const {
        const auto start = static_cast<std::size_t>(attribute.value() - text_.data());
        const std::string_view rest = std::string_view(as_written_).substr(start);
        return rest.substr(0, rest.find(as_written_[start - 1]));
    }

    void copy_attributes(const pugi::xml_node& from, Node& to) const {
        std::set<std::string_view> seen;
        to.attributes.reserve(static_cast<std::size_t>(
            std::distance(from.attributes_begin(), from.attributes_end())));
        for (const pugi::xml_attribute& attribute : from.attributes()) {
            const Place place = place_of(attribute.name());
            if (!seen.insert(attribute.name()).second) {
                throw InputError(place.location(),
                                 fmt::format("<{}> has {} twice; expected it once",
                                             excerpt(to.name), excerpt(attribute.name())));
            }
            to.attributes.push_back({attribute.name(), std::string(trimmed(attribute.value())),
                                     place, has_unknown_entity(written(attribute))});
        }
    }

    // NOLINTNEXTLINE(misc-no-recursion): bounded by limits::xml_depth
    void copy_children(const pugi::xml_node& from, Node& to, int depth) const {
        bool after_hash = false;
        to.children.reserve(static_cast<std::size_t>(std::distance(from.begin(), from.end())));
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
    std::string as_written_;
    std::string text_;
    std::vector<std::uint32_t> line_ends_;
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

Node parse(const Source& source) {
    require_within_limits(source);
    return Parser(source).parse();
}

// NOLINTNEXTLINE(misc-no-recursion): bounded by limits::xml_depth
std::string written(const Node& node) {
    std::string text = '<' + node.name;
    for (const Attribute& attribute : node.attributes)
        text += ' ' + attribute.name + "=\"" + escaped(attribute.value) + '"';
    if (node.children.empty()) return text + "/>\n";
    text += ">\n";
    for (const Node& child : node.children) text += written(child);
    return text + "</" + node.name + ">\n";
}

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
