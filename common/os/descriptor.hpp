#pragma once

#include <unistd.h>

#include <utility>

namespace skittish {

/// An open file, pipe or socket, which is closed with this object.
class Descriptor {
  public:
    Descriptor() = default;
    explicit Descriptor(int number) : number_(number) {}
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~Descriptor() {
        if (number_ >= 0) close(number_);
    }

    /// Negative if nothing is open.
    [[nodiscard]] int number() const { return number_; }

  private:
    int number_ = -1;
};

}  // namespace skittish
