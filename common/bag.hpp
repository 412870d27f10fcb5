#pragma once

#include <any>
#include <stdexcept>
#include <vector>

namespace skittish {

/// Holds at most one value of each type. It lets a module keep its own settings and state in a
/// structure that does not know the module.
class Bag {
  public:
    /// Null if there is none.
    template <class T>
    [[nodiscard]] const T* find() const {
        for (const std::any& item : items_) {
            if (const T* const found = std::any_cast<T>(&item)) return found;
        }
        return nullptr;
    }

    template <class T>
    [[nodiscard]] const T& get() const {
        if (const T* const found = find<T>()) return *found;
        throw std::logic_error("a module's part is missing");
    }

    /// Adds one with its default values if there is none.
    template <class T>
    T& edit() {
        for (std::any& item : items_) {
            if (T* const found = std::any_cast<T>(&item)) return *found;
        }
        return items_.emplace_back().emplace<T>();
    }

  private:
    std::vector<std::any> items_;
};

}  // namespace skittish
