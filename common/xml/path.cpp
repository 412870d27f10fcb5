#include "common/xml/path.hpp"

#include <fmt/core.h>

#include <ranges>

#include "common/text.hpp"
#include "common/xml/unknown_name.hpp"

namespace skittish::xml {
namespace {

bool matches(const Node& node, const std::string& step, bool by_reference) {
    return node.name == step ||
           std::ranges::any_of(node.attributes, [&](const Attribute& attribute) {
               const std::string& key = attribute.name;
               return attribute.value == step &&
                      (key == "name" ||
                       (by_reference && (key == "from" || key == "emotion" || key == "odour")));
           });
}

template <class AnyNode>
// NOLINTNEXTLINE(misc-no-recursion): bounded by limits::xml_depth
AnyNode* search(AnyNode& node, std::span<const std::string> steps, bool is_root,
                bool parent_matched) {
    const bool matched = matches(node, steps.front(), parent_matched);
    if (matched && steps.size() == 1) return &node;
    for (AnyNode& child : node.children) {
        AnyNode* const found =
            search(child, steps.subspan(matched ? 1 : 0), false, matched && !is_root);
        if (found != nullptr) return found;
    }
    return nullptr;
}

}  // namespace

Assignment::Assignment(std::string_view path, std::string new_value, Place where)
    : value(std::move(new_value)), place(std::move(where)) {
    for (const auto step : std::views::split(trimmed(path), '.'))
        steps.emplace_back(step.begin(), step.end());
    if (steps.size() < 2 || index_of(steps, "")) {
        throw UnknownName(
            place,
            fmt::format("expected a path such as weather.wind-speed, found \"{}\"", excerpt(path)));
    }
    attribute = steps.back();
    steps.pop_back();
}

const Node* Assignment::find(const Node& root, std::size_t skip) const {
    return skip < steps.size() ? search(root, std::span(steps).subspan(skip), true, false)
                               : nullptr;
}

bool Assignment::apply(Node& root, std::size_t skip) const {
    Node* const node =
        skip < steps.size() ? search(root, std::span(steps).subspan(skip), true, false) : nullptr;
    if (node != nullptr) node->set(attribute, value, place);
    return node != nullptr;
}

bool Assignment::names_child_of(const Node& parent) const {
    return steps.size() == 1 || (steps.size() == 2 && matches(parent, steps.front(), false));
}

void Assignment::add_to(Node& parent) const {
    Node& node = parent.children.emplace_back();
    node.name = steps.back();
    node.place = place;
    node.set(attribute, value, place);
}

// NOLINTNEXTLINE(misc-no-recursion): bounded by limits::xml_depth
void collect_steps(const Node& root, std::vector<std::string_view>& words) {
    words.emplace_back(root.name);
    if (const Attribute* const name = root.find("name")) words.emplace_back(name->value);
    for (const Node& child : root.children) collect_steps(child, words);
}

}  // namespace skittish::xml
