#pragma once

#include <cstdint>
#include <span>

#include "lab/tracks/tracks.hpp"

namespace skittish::lab {

struct Spread {
    std::uint64_t count = 0;
    double mean = undefined;
    double sd = undefined;
};

/// A mean and a standard deviation, kept up as values arrive (Welford; Chan, Golub and LeVeque).
class Moments {
  public:
    /// Leaves out what is undefined.
    void add(double value);
    void add(const Spread& part);
    [[nodiscard]] Spread spread() const;

  private:
    void merge(std::uint64_t count, double mean, double squares);

    std::uint64_t count_ = 0;
    double mean_ = 0;
    double squares_ = 0;
};

/// Of those values that are defined.
Spread spread_of(std::span<const double> values);

}  // namespace skittish::lab
