#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace skittish::simd {

/// What this build and this processor both have, fastest first: "avx512", "avx2", ..., "scalar".
std::vector<std::string> available();

/// An instruction set for the vector kernels to run on. It changes their speed and nothing else.
class Target {
  public:
    /// The fastest.
    Target();
    /// Takes one of `available()`, or "auto" for the fastest.
    explicit Target(std::string_view name);

    /// Of the code that kernels really run.
    [[nodiscard]] std::string name() const;

    /// The version of a kernel for this target, from the table that HWY_EXPORT made.
    template <class Table>
    [[nodiscard]] auto pick(const Table& versions) const {
        return versions[std::size(versions) == 1 ? 0 : place_];  // NOLINT(*-constant-array-index)
    }

  private:
    std::size_t place_;
};

}  // namespace skittish::simd

/// Highway's own dispatch has one target for the whole process. This has one for each caller.
// NOLINTNEXTLINE(*-macro-usage): the table's name is pasted together
#define SKITTISH_KERNEL(target, kernel) (target).pick(HWY_DISPATCH_TABLE(kernel))
