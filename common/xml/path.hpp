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

    /// Sets the attribute, if the element is in `root`. The first `skip` steps count as taken.
    bool apply(Node& root, std::size_t skip = 0) const;
    /// Adds the last step's element to `parent` and sets the attribute, if it is one of `allowed`.
    bool create(Node& parent, std::span<const std::string_view> allowed) const;
};

/// Adds every tag and name in the tree to `words`.
void collect_steps(const Node& root, std::vector<std::string_view>& words);

}  // namespace skittish::xml
