#pragma once

#include "lab/measures/measures.hpp"

namespace skittish::lab {

/// An animal that was seen in this sample and the one before.
struct Motion {
    AnimalId animal;
    Fix place;
    Fix velocity;
};

/// Delgado-Mata's matrix (section 6.3.1): a row for each sample, with x, y, vx and vy of each
/// animal that is present throughout. Past a size it keeps every second row, then every fourth,
/// and so on, which bounds its memory and its time for each fix.
class MotionMatrix {
  public:
    /// `motions` are in order of animal.
    void add_row(std::span<const Motion> motions);
    /// Fills in all that `measures` says of complexity, and uses the matrix up.
    void finish(Fix origin, Measures& measures);

  private:
    [[nodiscard]] std::size_t most_rows() const;
    void drop_odd_rows();
    void drop_lost_animals();

    std::vector<AnimalId> animals_;
    std::vector<bool> lost_;
    std::vector<double> values_;
    std::size_t rows_offered_ = 0;
    std::size_t stride_ = 1;
};

/// Ω = 2^E, where E is the entropy in bits of the normalised singular values (eq. 6.2 and 6.3).
double complexity_of(std::span<const double> singular_values);

}  // namespace skittish::lab
