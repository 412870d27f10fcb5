#pragma once

#include <cstdint>
#include <vector>

namespace skittish::lab {

/// How an experiment chooses its combinations.
struct Design {
    enum class Kind : std::uint8_t { grid, latin, sobol };

    Kind kind = Kind::grid;
    std::size_t samples = 64;
    std::uint64_t seed = 1;  ///< chooses the samples, and has nothing to do with the runs' seeds

    [[nodiscard]] bool is_sampled() const { return kind != Kind::grid; }
    /// A sample of a Latin hypercube is one point. A Sobol sample is a point A, then A with each
    /// value in turn taken from a point B, and then B (Saltelli et al. 2010). SALib has this order.
    [[nodiscard]] std::size_t points_per_sample(std::size_t values) const {
        return kind == Kind::sobol ? values + 2 : 1;
    }
};

/// A point's place in the range of each value, from 0 up to 1.
using Places = std::vector<double>;

/// The points of a sampled design, sample by sample. They are the same on every host, since a
/// sweep's folder knows its runs by their values. A Sobol design begins with any smaller one.
std::vector<Places> points_of(const Design& design, std::size_t values);

}  // namespace skittish::lab
