#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>

namespace skittish::xml {

/// While it lives, notes what every Reader on this thread asks for. The schema for editors is
/// written from that, so it cannot drift from the code.
class Survey {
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

    Survey() { under_way() = this; }
    Survey(const Survey&) = delete;
    Survey& operator=(const Survey&) = delete;
    Survey(Survey&&) = delete;
    Survey& operator=(Survey&&) = delete;
    ~Survey() { under_way() = nullptr; }

    /// Null if there is none.
    static Survey*& under_way() {
        thread_local Survey* survey = nullptr;  // NOLINT(*-non-const-global-variables)
        return survey;
    }

    std::map<std::string, Format> formats;  ///< by the name of the root
};

}  // namespace skittish::xml
