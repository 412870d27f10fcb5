#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/trait.hpp"
#include "common/xml/schema_collector.hpp"
#include "common/xml/tree.hpp"

namespace skittish::xml {

/// The values that a number may take, ends included, and their unit for the error message.
struct Range {
    double low;
    double high;
    std::string_view unit = "a number";
};

/// `text` made fit to be a name: printable, and cut to the limit.
std::string as_name(std::string_view text);

/// Asks the function that reads a file where one attribute of an element is stored.
struct Probe {
    std::string_view attribute;
    std::optional<Variation> to_write;

    bool is_known = false;
    std::optional<Variation> found;  ///< as it was before; empty if the value is not a trait
    double usual = 0;
    Range range{0, 0};
};

class Element;

/// Reads a tree and then rejects whatever was never asked for. The code that reads a format is
/// thus its only schema, and a misspelt name cannot pass as a default.
class Reader {
  public:
    /// Checks the root's name, and that its `version` is at most `newest`.
    Reader(const Node& root, std::string_view name, std::uint64_t newest = 1);

    /// A reader for changing one value of a tree that was read before, which it does not touch. It
    /// finds only `changed`, as an attribute of `element`. So the function that read the file
    /// stores that one value where it belongs, after the same checks, and leaves the others.
    Reader(const Node& root, const Node& element, const Attribute& changed)
        : root_(&root), changed_element_(&element), changed_(&changed) {}
    /// A reader that finds no attribute, and so changes no value, but answers `probe`.
    Reader(const Node& root, const Node& element, Probe& probe);

    Element root();
    /// Throws at the first element, attribute or text that nothing read.
    void finish() const;
    /// Lets text stand between elements.
    void tolerate_text() { text_tolerated_ = true; }

  private:
    friend class Element;

    /// The names asked of one kind of element. They are literals, so views of them last.
    struct Asked {
        std::vector<std::string_view> attributes;
        std::vector<std::string_view> children;
    };

    void reject_unread(const Node& node) const;

    const Node* root_;
    std::map<std::string, Asked, std::less<>> asked_;
    bool text_tolerated_ = false;
    const Node* changed_element_ = nullptr;
    const Attribute* changed_ = nullptr;
    Probe* probe_ = nullptr;
};

/// Typed, checked access to an element. An absent element answers with defaults.
class Element {
  public:
    [[nodiscard]] bool present() const { return node_ != nullptr; }
    [[nodiscard]] const std::string& name() const { return node_->name; }
    /// False if the reader changes one value, and it is not in this element or one of its children.
    [[nodiscard]] bool holds_change() const;
    [[nodiscard]] bool after_hash() const { return node_->after_hash; }
    [[nodiscard]] bool has(std::string_view attribute) const { return find(attribute) != nullptr; }

    [[nodiscard]] std::optional<double> number(std::string_view attribute,
                                               const Range& range) const;
    [[nodiscard]] double required_number(std::string_view attribute, const Range& range) const;
    [[nodiscard]] std::optional<std::uint64_t> count(std::string_view attribute, std::uint64_t low,
                                                     std::uint64_t high) const;
    [[nodiscard]] std::optional<std::string> text(std::string_view attribute) const;
    /// For an attribute that may be left empty, to mean the same as absent.
    [[nodiscard]] std::string text_or_empty(std::string_view attribute) const;
    [[nodiscard]] std::string required_text(std::string_view attribute) const;
    /// Short printable text, by which other things can refer to this one.
    [[nodiscard]] std::string required_name(std::string_view attribute) const;
    /// The position of the value in `options`, in any letter case.
    [[nodiscard]] std::optional<std::size_t> choice(
        std::string_view attribute, std::span<const std::string_view> options) const;
    [[nodiscard]] std::size_t required_choice(std::string_view attribute,
                                              std::span<const std::string_view> options) const;

    // Each of these leaves `value` at its default if the attribute is absent.
    void read(std::string_view attribute, double& value, const Range& range) const;
    void read(std::string_view attribute, float& value, const Range& range) const;
    void read(std::string_view attribute, bool& value) const;
    void read(std::string_view attribute, std::optional<float>& value, const Range& range) const;
    /// Throws at a change to a trait that varies, since individuals were born with their values.
    template <class Number>
    void read(std::string_view attribute, TraitOf<Number>& trait, const Range& range) const {
        note_trait(attribute, trait, trait.usual, range);
        read(attribute, trait.usual, range);
    }

    /// The one child of this name, which may be absent.
    [[nodiscard]] Element child(std::string_view name) const;
    /// The children with any of these names, in file order.
    [[nodiscard]] std::vector<Element> children(
        std::initializer_list<std::string_view> names) const {
        return children(std::span(names));
    }
    [[nodiscard]] std::vector<Element> children(std::span<const std::string_view> names) const;
    /// Accepts any attribute and child, unread.
    void ignore() const;

    /// Where the attribute was written or, failing that, the element.
    [[nodiscard]] const Place& place(std::string_view attribute = {}) const;
    [[nodiscard]] Location location(std::string_view attribute = {}) const {
        return place(attribute).location();
    }
    /// Throws `FILE:LINE: <element attribute="value">: message`.
    [[noreturn]] void fail(std::string_view attribute, const std::string& message) const;

  private:
    friend class Reader;
    Element(Reader& reader, const Node* node, const Node& nearest);

    [[nodiscard]] const Attribute* find(std::string_view attribute) const;
    /// As `find`, but the attribute does not count as read.
    [[nodiscard]] const Attribute* peek(std::string_view attribute) const;
    /// Null unless a schema is being collected and this element is present.
    [[nodiscard]] SchemaCollector::Element* surveyed() const;
    void note(std::string_view attribute, SchemaCollector::Attribute::Type type,
              std::span<const std::string_view> words = {}) const;
    [[nodiscard]] bool is_probed(std::string_view attribute) const;
    void note_trait(std::string_view attribute, Variation& variation, double usual,
                    const Range& range) const;
    [[noreturn]] void fail_missing(std::string_view attribute, const std::string& expected) const;

    Reader* reader_;
    const Node* node_;
    const Node* nearest_;  ///< this element or, if it is absent, the ancestor that is there
    Reader::Asked* asked_ = nullptr;
};

}  // namespace skittish::xml
