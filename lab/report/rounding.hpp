#pragma once

#include <string>

#include "lab/measures/glossary.hpp"

namespace skittish::lab {

/// Writes numbers to the precision of one estimate: to the second significant digit of its margin
/// or, if it has none, to four significant digits.
class Rounding {
  public:
    Rounding(double estimate, double margin);

    [[nodiscard]] std::string operator()(double number) const;
    /// "5.9 m"
    [[nodiscard]] std::string operator()(double number, Unit unit) const;

  private:
    int exponent_ = 0;  ///< of a number that is too large or too small to write out
    int decimals_ = 0;
};

/// The size of a change, without its sign: "2.6 ± 0.3 m".
std::string size_text(double change, double margin, Unit unit);

}  // namespace skittish::lab
