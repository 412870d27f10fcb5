#pragma once

#include <cstddef>
#include <vector>

namespace skittish::lab {

/// Holm's (1979) allowance for many tests. However they depend on each other, the chance that it
/// accepts even one that is due to luck is at most `risk`.
class Holm {
  public:
    explicit Holm(double risk) : risk_(risk) {}

    /// A NaN is no test.
    void add(double p);
    [[nodiscard]] std::size_t tests() const { return tests_; }
    /// A test is accepted if its p is at most this.
    [[nodiscard]] double threshold() const;

  private:
    double risk_;
    std::size_t tests_ = 0;
    std::vector<double> small_;  ///< only a p that is within the risk can be accepted
};

}  // namespace skittish::lab
