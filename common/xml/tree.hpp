#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "common/error.hpp"
#include "common/sources.hpp"

/// XML as a plain tree that remembers where each part was written.
namespace skittish::xml {

/// A file, or an override that stands in for part of one.
struct Origin {
    std::string key;        ///< paths written here are relative to this (see Sources)
    std::string shown;      ///< what messages start with
    bool accepted = false;  ///< see Source
};

struct Place {
    std::shared_ptr<const Origin> origin;
    int line = 0;

    [[nodiscard]] Location location() const { return {origin->shown, line}; }
};

struct Attribute {
    std::string name;
    std::string value;  ///< trimmed
    Place place;
    /// It has a reference such as "&nbsp;" that stands for nothing in XML itself.
    bool has_unknown_entity = false;
    mutable bool read = false;
};

struct Node {  // NOLINT(misc-no-recursion): copying a tree
    std::string name;
    Place place;
    std::vector<Attribute> attributes;
    std::vector<Node> children;
    /// The first text that stands directly inside. No Skittish format has any.
    std::string text;
    int text_line = 0;
    /// The element follows a "#" on its line: a comment in Delgado-Mata's files, though not in XML.
    bool after_hash = false;
    mutable bool read = false;

    [[nodiscard]] const Attribute* find(std::string_view attribute) const;
    [[nodiscard]] bool is_named(std::string_view wanted) const {
        const Attribute* const own = find("name");
        return own != nullptr && own->value == wanted;
    }
    void set(const std::string& attribute, std::string_view value, const Place& where);
};

/// The root element of a file in UTF-8, UTF-16, UTF-32 or Windows-1252.
Node parse(const Source& source);

/// The element as XML, with all that is in it.
std::string written(const Node& node);

/// `text` as it must be written between an attribute's double quotes.
std::string escaped(std::string_view text);

}  // namespace skittish::xml
