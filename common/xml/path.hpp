#pragma once

#include <span>
#include <string>
#include <vector>

#include "common/xml/tree.hpp"

namespace skittish::xml {

/// `element.attribute=value`, with as many elements before the attribute as it takes.
///
/// A step finds the first element that has that tag or that `name`, inside what the step before
/// found. The children of an element, other than the root, also answer to their `from`, `emotion`
/// or `odour`.
struct Assignment {
    std::vector<std::string> steps;
    std::string attribute;
    std::string value;
    Place place;

    /// Throws if `path` has no element or no attribute.
    Assignment(std::string_view path, std::string new_value, Place where);

    /// The element, or null if it is not in `root`. The first `skip` steps count as taken.
    [[nodiscard]] const Node* find(const Node& root, std::size_t skip = 0) const;
    /// Sets the attribute, if `find` finds the element.
    bool apply(Node& root, std::size_t skip = 0) const;
    /// Whether the last step could be a new child of `parent`.
    [[nodiscard]] bool names_child_of(const Node& parent) const;
    /// Adds the last step's element to `parent`, with the attribute.
    void add_to(Node& parent) const;
};

/// Adds every tag and name in the tree to `words`.
void collect_steps(const Node& root, std::vector<std::string_view>& words);

}  // namespace skittish::xml
