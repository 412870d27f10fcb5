#pragma once

#include "common/xml/tree.hpp"

namespace skittish::xml {

/// An attribute or a PATH that names nothing, whatever its value. Whoever knows the whole scenario
/// can catch this, and add where the name does belong.
class UnknownName : public InputError {
  public:
    UnknownName(Place where, const std::string& message)
        : InputError(where.location(), message), place_(std::move(where)) {}

    [[nodiscard]] const Place& place() const { return place_; }
    /// The message with `advice` in place of any guess at a misspelling, unless that is empty.
    [[nodiscard]] std::string with(const std::string& advice) const {
        const std::string message = what();
        return advice.empty() ? message
                              : message.substr(0, message.rfind("; did you mean")) + advice;
    }

  private:
    Place place_;
};

}  // namespace skittish::xml
