#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>

namespace skittish::xml {

/// While it lives, notes what every Reader on this thread asks for. The schema for editors is
/// written from that, so it cannot drift from the code.
class SchemaCollector {
  public:
    struct Attribute {
        enum class Type : std::uint8_t { text, number, count, choice, on_off };
        Type type = Type::text;
        std::set<std::string> words;  ///< a number's units, or a choice's options
    };
    struct Element {
        std::map<std::string, Attribute> attributes;
        std::set<std::string> children;
    };
    using Format = std::map<std::string, Element>;

    SchemaCollector() { under_way() = this; }
    SchemaCollector(const SchemaCollector&) = delete;
    SchemaCollector& operator=(const SchemaCollector&) = delete;
    SchemaCollector(SchemaCollector&&) = delete;
    SchemaCollector& operator=(SchemaCollector&&) = delete;
    ~SchemaCollector() { under_way() = nullptr; }

    /// Null if there is none.
    static SchemaCollector*& under_way() {
        thread_local SchemaCollector* collector = nullptr;  // NOLINT(*-non-const-global-variables)
        return collector;
    }

    std::map<std::string, Format> formats;  ///< by the name of the root
};

}  // namespace skittish::xml
