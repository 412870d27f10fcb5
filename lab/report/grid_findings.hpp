#pragma once

#include "lab/report/estimate.hpp"
#include "lab/report/findings.hpp"
#include "lab/report/holm.hpp"

namespace skittish::lab {

/// "herd.count=5", or a condition's name.
std::string level_name(const Factor& factor, std::size_t level);

/// Tests every paired difference of a grid, and words those that are clear.
class DifferenceTests {
  public:
    DifferenceTests(const Experiment& experiment, std::vector<Comparison> comparisons, double risk)
        : experiment_(&experiment), comparisons_(std::move(comparisons)), holm_(risk) {}

    void add(std::size_t cell, const CellSummary& summary);

    /// A difference is clear if its `paired_p` is at most this.
    [[nodiscard]] double threshold() const { return holm_.threshold(); }
    /// For each measure and comparison, a sentence on the largest clear rise and one on the
    /// largest clear fall.
    [[nodiscard]] Findings findings() const;

  private:
    /// A difference whose own interval leaves out 0.
    struct Candidate {
        std::size_t cell;
        double p;
        double difference;
        double margin;
        double mean;  ///< the cell's own, over the seeds of the pairs; NaN if it has others too
    };
    /// The differences of one measure from one baseline.
    struct Series {
        std::size_t compared = 0;
        std::vector<Candidate> candidates;
    };

    [[nodiscard]] std::string sentence_for(const Candidate& largest, const Comparison& comparison,
                                           const MeasureDefinition& measure) const;

    const Experiment* experiment_;
    std::vector<Comparison> comparisons_;
    Holm holm_;
    std::map<std::pair<std::size_t, std::size_t>, Series> series_;  ///< by measure and comparison
};

}  // namespace skittish::lab
