#pragma once

#include <string>
#include <string_view>
#include <vector>

/// Which instruction set the vector kernels run on. It changes their speed and nothing else.
namespace skittish::simd {

/// What this build and this processor both have, fastest first: "avx512", "avx2", ..., "scalar".
std::vector<std::string> available();

/// Takes one of `available()`, or "auto" for the fastest. Call it while no kernel runs.
void use(std::string_view name);

/// The one that kernels are dispatched to now.
std::string in_use();

}  // namespace skittish::simd
