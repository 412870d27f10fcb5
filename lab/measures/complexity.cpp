#include "lab/measures/complexity.hpp"

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <numeric>

namespace skittish::lab {
namespace {

constexpr std::size_t values_per_animal = 4;

/// The singular values of A, largest first, from the lower half of AᵀA or AAᵀ. Squaring loses
/// those below about 1e-7 of the largest, which count as 0.
std::vector<double> singular_values_from(const Eigen::MatrixXd& gram) {
    const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(gram, Eigen::EigenvaluesOnly);
    const Eigen::VectorXd& squares = solver.eigenvalues();
    const double noise = 8 * std::numeric_limits<double>::epsilon() * squares.maxCoeff();
    std::vector<double> values;
    for (const double square : squares.reverse())
        values.push_back(square > noise ? std::sqrt(square) : 0);
    return values;
}

}  // namespace

double complexity_of(std::span<const double> singular_values) {
    const double sum = std::accumulate(singular_values.begin(), singular_values.end(), 0.0);
    if (sum <= 0) return undefined;
    double entropy = 0;
    for (const double value : singular_values) {
        if (value > 0) entropy -= value / sum * std::log2(value / sum);
    }
    return std::exp2(entropy);
}

std::size_t MotionMatrix::most_rows() const {
    constexpr std::size_t most_fixes = 6'000'000;
    constexpr std::size_t longest_short_side = 1'200;
    const std::size_t rows = std::max<std::size_t>(most_fixes / animals_.size(), 2);
    const bool wide = animals_.size() * values_per_animal > longest_short_side;
    return wide ? std::min(rows, longest_short_side) : rows;
}

void MotionMatrix::add_row(std::span<const Motion> motions) {
    if (rows_offered_ == 0) {
        for (const Motion& motion : motions) animals_.push_back(motion.animal);
        lost_.resize(animals_.size());
    }
    const std::size_t row = rows_offered_++;
    if (animals_.empty()) return;
    if (row % stride_ == 0 && row / stride_ >= most_rows()) drop_odd_rows();

    auto next = motions.begin();
    for (std::size_t i = 0; i < animals_.size(); ++i) {
        while (next != motions.end() && next->animal < animals_[i]) ++next;
        if (next == motions.end() || next->animal != animals_[i]) lost_[i] = true;
        if (row % stride_ != 0) continue;
        const auto [animal, place, velocity] = lost_[i] ? Motion{} : *next;
        values_.insert(values_.end(), {place.x, place.y, velocity.x, velocity.y});
    }
    if (2 * std::ranges::count(lost_, true) > std::ssize(lost_)) drop_lost_animals();
}

void MotionMatrix::drop_odd_rows() {
    const std::size_t width = animals_.size() * values_per_animal;
    std::size_t kept = 0;
    for (std::size_t start = 0; start < values_.size(); start += 2 * width) {
        for (std::size_t i = start; i < start + width; ++i) values_[kept++] = values_[i];
    }
    values_.resize(kept);
    stride_ *= 2;
}

void MotionMatrix::drop_lost_animals() {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < values_.size(); ++i) {
        if (!lost_[i / values_per_animal % animals_.size()]) values_[kept++] = values_[i];
    }
    values_.resize(kept);
    kept = 0;
    for (std::size_t i = 0; i < animals_.size(); ++i) {
        if (!lost_[i]) animals_[kept++] = animals_[i];
    }
    animals_.resize(kept);
    lost_.assign(kept, false);
}

void MotionMatrix::finish(Fix origin, Measures& measures) {
    drop_lost_animals();
    measures.present_throughout = animals_.size();
    measures.complexity_stride = stride_;
    if (animals_.empty()) return;

    // Eigen keeps columns together, so here a sample is a column.
    const auto width = static_cast<Eigen::Index>(animals_.size() * values_per_animal);
    const Eigen::Index samples = std::ssize(values_) / width;
    Eigen::Map<Eigen::MatrixXd> centred(values_.data(), width, samples);
    // Taking the first sample away first leaves exact zeros for an animal that never moves.
    Eigen::VectorXd mean = centred.col(0);
    centred.colwise() -= mean;
    const Eigen::VectorXd rest = centred.rowwise().mean();
    centred.colwise() -= rest;
    mean += rest;
    for (Eigen::Index x = 0; x < width; x += Eigen::Index{values_per_animal}) {
        mean[x] -= origin.x;
        mean[x + 1] -= origin.y;
    }

    // The matrix is C + m·1ᵀ with C·1 = 0, so one product serves for both measures.
    const Eigen::Index side = std::min(width, samples);
    Eigen::MatrixXd gram = Eigen::MatrixXd::Zero(side, side);
    if (width <= samples) {
        gram.selfadjointView<Eigen::Lower>().rankUpdate(centred);
    } else {
        gram.selfadjointView<Eigen::Lower>().rankUpdate(centred.transpose());
    }
    measures.centred_complexity = complexity_of(singular_values_from(gram));
    if (width <= samples) {
        gram += static_cast<double>(samples) * mean * mean.transpose();
    } else {
        const Eigen::VectorXd along = centred.transpose() * mean;
        gram.colwise() += along;
        gram.rowwise() += along.transpose();
        gram.array() += mean.squaredNorm();
    }
    measures.singular_values = singular_values_from(gram);
    measures.complexity = complexity_of(measures.singular_values);
}

}  // namespace skittish::lab
