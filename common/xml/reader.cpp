#include "common/xml/reader.hpp"

#include <fmt/core.h>

#include <array>

#include "common/file_kinds.hpp"
#include "common/limits.hpp"
#include "common/text.hpp"
#include "common/xml/unknown_name.hpp"

namespace skittish::xml {
namespace {

std::string describe(const Range& range) {
    return fmt::format("{} from {:.10g} to {:.10g}", range.unit, range.low, range.high);
}

std::string comma_hint(std::string_view value) {
    return value.find(',') == std::string_view::npos ? ""
                                                     : ", with a point for decimals and no commas";
}

/// Any element may have a name for a PATH to find it by, and the schema hints that editors add.
bool is_always_allowed(std::string_view attribute) {
    return attribute == "name" || attribute.starts_with("xmlns") || attribute.starts_with("xsi:");
}

// NOLINTNEXTLINE(misc-no-recursion): bounded by limits::xml_depth
void mark(const Node& node, bool read) {
    node.read = read;
    for (const Attribute& attribute : node.attributes) attribute.read = read;
    for (const Node& child : node.children) mark(child, read);
}

std::string expected_name() {
    return fmt::format("expected a name of at most {} bytes, all printable", limits::name_length);
}

/// The faults that an attribute can have whoever reads it, or if nothing does.
// NOLINTNEXTLINE(misc-no-recursion): bounded by limits::xml_depth
void check_values(const Node& node) {
    for (const Attribute& attribute : node.attributes) {
        if (attribute.place.origin->accepted) continue;
        const auto refuse = [&](const std::string& message) {
            return InputError(
                attribute.place.location(),
                fmt::format("<{} {}=\"{}\">: {}", excerpt(node.name), excerpt(attribute.name),
                            excerpt(attribute.value), message));
        };
        if (attribute.has_unknown_entity) {
            throw refuse(
                "unknown entity; expected the character itself, its number as in &#233;, or "
                "one of &amp; &lt; &gt; &quot; and &apos;");
        }
        if (attribute.name == "name" && as_name(attribute.value) != attribute.value)
            throw refuse(expected_name());
    }
    for (const Node& child : node.children) check_values(child);
}

}  // namespace

std::string as_name(std::string_view text) {
    constexpr std::size_t dots = 3;
    return excerpt(text, limits::name_length - (text.size() > limits::name_length ? dots : 0));
}

Reader::Reader(const Node& root, std::string_view name, std::uint64_t newest) : root_(&root) {
    if (root.name != name) {
        throw InputError(root.place.location(),
                         fmt::format("expected <{}>, found <{}>{}", name, excerpt(root.name),
                                     how_to_use(root.name, root.place.origin->shown)));
    }
    mark(root, false);
    const Element element = this->root();
    if (element.count("version", 1, 1'000'000).value_or(1) > newest) {
        element.fail("version",
                     fmt::format("expected {} at most; this needs a newer Skittish", newest));
    }
    check_values(root);
}

Reader::Reader(const Node& root, const Node& element, Probe& probe)
    : root_(&root), changed_element_(&element), probe_(&probe) {}

Element Reader::root() { return {*this, root_, *root_}; }

void Reader::finish() const { reject_unread(*root_); }

// NOLINTNEXTLINE(misc-no-recursion): bounded by limits::xml_depth
void Reader::reject_unread(const Node& node) const {
    const auto found = asked_.find(node.name);
    const Asked nothing;
    const Asked& asked = found == asked_.end() ? nothing : found->second;
    for (const Attribute& attribute : node.attributes) {
        if (attribute.read || is_always_allowed(attribute.name)) continue;
        throw UnknownName(
            attribute.place,
            fmt::format("<{}> has no attribute {}: {}", node.name, excerpt(attribute.name),
                        expected_one_of(attribute.name, asked.attributes)));
    }
    if (!node.text.empty() && !text_tolerated_) {
        throw InputError(
            {node.place.origin->shown, node.text_line},
            fmt::format("expected an element or a <!-- comment --> in <{}>, found \"{}\"",
                        node.name, excerpt(node.text)));
    }
    for (const Node& child : node.children) {
        if (!child.read) {
            throw InputError(
                child.place.location(),
                fmt::format("<{}> cannot hold <{}>: {}", node.name, excerpt(child.name),
                            expected_one_of(child.name, asked.children)));
        }
        reject_unread(child);
    }
}

Element::Element(Reader& reader, const Node* node, const Node& nearest)
    : reader_(&reader), node_(node), nearest_(&nearest) {
    if (node == nullptr || reader.changed_element_ != nullptr) return;
    node->read = true;
    asked_ = &reader.asked_[node->name];
}

SchemaCollector::Element* Element::surveyed() const {
    SchemaCollector* const collector = SchemaCollector::under_way();
    return collector && present() ? &collector->formats[reader_->root_->name][node_->name]
                                  : nullptr;
}

void Element::note(std::string_view attribute, SchemaCollector::Attribute::Type type,
                   std::span<const std::string_view> words) const {
    SchemaCollector::Element* const element = surveyed();
    if (!element) return;
    SchemaCollector::Attribute& noted = element->attributes[std::string(attribute)];
    noted.type = std::max(noted.type, type);
    for (const std::string_view word : words) noted.words.emplace(word);
}

bool Element::holds_change() const {
    const Node* const changed = reader_->changed_element_;
    const auto is_it = [changed](const Node& node) { return &node == changed; };
    return changed == nullptr ||
           (present() && (is_it(*node_) || std::ranges::any_of(node_->children, is_it)));
}

const Attribute* Element::peek(std::string_view attribute) const {
    const Attribute* const changed = reader_->changed_;
    if (reader_->probe_ != nullptr) return nullptr;
    if (changed == nullptr) return present() ? node_->find(attribute) : nullptr;
    return node_ == reader_->changed_element_ && changed->name == attribute ? changed : nullptr;
}

bool Element::is_probed(std::string_view attribute) const {
    return reader_->probe_ != nullptr && node_ == reader_->changed_element_ &&
           reader_->probe_->attribute == attribute;
}

void Element::note_trait(std::string_view attribute, Variation& variation, double usual,
                         const Range& range) const {
    if (variation.varies() && peek(attribute) != nullptr)
        fail(attribute, "this differs among individuals, so it cannot change during a run");
    if (!is_probed(attribute)) return;
    Probe& probe = *reader_->probe_;
    probe.found = variation;
    probe.usual = usual;
    probe.range = range;
    variation = probe.to_write.value_or(variation);
}

const Attribute* Element::find(std::string_view attribute) const {
    if (is_probed(attribute)) reader_->probe_->is_known = true;
    if (asked_ != nullptr) {
        note(attribute, SchemaCollector::Attribute::Type::text);
        intern(asked_->attributes, attribute);
    }
    const Attribute* const found = peek(attribute);
    if (found != nullptr) found->read = true;
    return found;
}

std::optional<double> Element::number(std::string_view attribute, const Range& range) const {
    note(attribute, SchemaCollector::Attribute::Type::number, {&range.unit, 1});
    const Attribute* const found = find(attribute);
    if (found == nullptr) return std::nullopt;
    const auto value = parse_number(found->value);
    if (!value || *value < range.low || *value > range.high) {
        fail(attribute, "expected " + describe(range) + comma_hint(found->value));
    }
    return *value + 0.0;  // "-0" and "0" must give the same bits
}

double Element::required_number(std::string_view attribute, const Range& range) const {
    if (const auto value = number(attribute, range)) return *value;
    fail_missing(attribute, describe(range));
}

std::optional<std::uint64_t> Element::count(std::string_view attribute, std::uint64_t low,
                                            std::uint64_t high) const {
    note(attribute, SchemaCollector::Attribute::Type::count);
    const Attribute* const found = find(attribute);
    if (found == nullptr) return std::nullopt;
    // "1.000" is a thousand to some people and one to others.
    const std::size_t point = found->value.find('.');
    const bool grouped = point != std::string::npos && found->value.substr(point) == ".000";
    const auto value = parse_count(found->value);
    if (!value || *value < low || *value > high || grouped) {
        fail(attribute,
             fmt::format("expected a whole number from {} to {}, in digits alone", low, high));
    }
    return value;
}

std::optional<std::string> Element::text(std::string_view attribute) const {
    const Attribute* const found = find(attribute);
    if (found == nullptr) return std::nullopt;
    if (found->value.empty()) fail(attribute, "expected a value");
    return found->value;
}

std::string Element::text_or_empty(std::string_view attribute) const {
    const Attribute* const found = find(attribute);
    return found == nullptr ? "" : found->value;
}

std::string Element::required_text(std::string_view attribute) const {
    if (auto value = text(attribute)) return *value;
    fail_missing(attribute, "");
}

std::string Element::required_name(std::string_view attribute) const {
    std::string name = required_text(attribute);
    // The first release let a name of 64 bytes end in three dots more.
    const bool accepted = place(attribute).origin->accepted;
    if (name != (accepted ? excerpt(name, limits::name_length) : as_name(name)))
        fail(attribute, expected_name());
    return name;
}

std::optional<std::size_t> Element::choice(std::string_view attribute,
                                           std::span<const std::string_view> options) const {
    note(attribute, SchemaCollector::Attribute::Type::choice, options);
    const Attribute* const found = find(attribute);
    if (found == nullptr) return std::nullopt;
    if (const auto chosen = index_of(options, lower_case(found->value))) return chosen;
    fail(attribute, expected_one_of(found->value, options));
}

std::size_t Element::required_choice(std::string_view attribute,
                                     std::span<const std::string_view> options) const {
    if (const auto chosen = choice(attribute, options)) return *chosen;
    fail_missing(attribute, one_of(options));
}

void Element::read(std::string_view attribute, double& value, const Range& range) const {
    value = number(attribute, range).value_or(value);
}

void Element::read(std::string_view attribute, float& value, const Range& range) const {
    value = static_cast<float>(number(attribute, range).value_or(value));
}

void Element::read(std::string_view attribute, std::optional<float>& value,
                   const Range& range) const {
    if (const auto given = number(attribute, range)) value = static_cast<float>(*given);
}

void Element::read(std::string_view attribute, bool& value) const {
    constexpr auto on_then_off = std::to_array<std::string_view>(
        {"on", "off", "yes", "no", "true", "false", "y", "n", "1", "0"});
    note(attribute, SchemaCollector::Attribute::Type::on_off, on_then_off);
    const Attribute* const found = find(attribute);
    if (found == nullptr) return;
    const auto word = index_of(on_then_off, lower_case(found->value));
    if (!word) fail(attribute, "expected on or off");
    value = *word % 2 == 0;
}

Element Element::child(std::string_view name) const {
    if (reader_->changed_element_ != nullptr && present()) {
        const auto only = std::ranges::find(node_->children, name, &Node::name);
        if (only != node_->children.end()) return {*reader_, &*only, *only};
    }
    const std::vector<Element> found = children({name});
    if (found.size() > 1) {
        found[1].fail(
            {}, fmt::format("expected only one; the first is on line {}", found[0].place().line));
    }
    return found.empty() ? Element(*reader_, nullptr, *nearest_) : found.front();
}

std::vector<Element> Element::children(std::span<const std::string_view> names) const {
    std::vector<Element> found;
    if (!present()) return found;
    for (const std::string_view name : names) {
        if (asked_ == nullptr) break;
        intern(asked_->children, name);
        if (SchemaCollector::Element* const element = surveyed()) element->children.emplace(name);
    }
    for (const Node& child : node_->children) {
        if (index_of(names, child.name)) found.push_back({*reader_, &child, child});
    }
    return found;
}

void Element::ignore() const {
    if (present()) mark(*node_, true);
}

const Place& Element::place(std::string_view attribute) const {
    const Attribute* const found = peek(attribute);
    return found != nullptr ? found->place : nearest_->place;
}

void Element::fail(std::string_view attribute, const std::string& message) const {
    const Attribute* const found = peek(attribute);
    const std::string shown =
        found != nullptr ? fmt::format(" {}=\"{}\"", attribute, excerpt(found->value)) : "";
    throw InputError(location(attribute),
                     fmt::format("<{}{}>: {}", nearest_->name, shown, message));
}

void Element::fail_missing(std::string_view attribute, const std::string& expected) const {
    for (const Attribute& other : nearest_->attributes) {
        if (!other.read && nearest_word(other.name, std::array{attribute})) {
            fail(other.name,
                 fmt::format("expected {0}, which is missing; did you mean {0}?", attribute));
        }
    }
    fail({}, fmt::format("expected the attribute {}{}{}", attribute, expected.empty() ? "" : ": ",
                         expected));
}

}  // namespace skittish::xml
