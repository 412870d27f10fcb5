#pragma once

#include "lab/report/sensitivity.hpp"
#include "lab/report/sweep_analysis.hpp"

namespace skittish::lab {

/// The trends of a sampled design, Sobol's indices, and the seed's share.
class SampledAnalysis : public SweepAnalysis {
  public:
    /// `sensitivities` is by measure, and must outlive this.
    SampledAnalysis(const Results& results, std::span<const Sensitivity> sensitivities,
                    std::int64_t model, double risk);

    [[nodiscard]] const Findings& findings() const override { return findings_; }
    [[nodiscard]] bool has(std::size_t measure) const override;
    void explain_tables(Html& html) const override;
    void write_measure(std::size_t measure, Html& html, Plotter& plotter) const override;
    void write_plot(const ReportFigure& figure, Html& html, Plotter& plotter) const override;

  private:
    [[nodiscard]] bool is_sobol() const { return experiment_->design.kind == Design::Kind::sobol; }
    [[nodiscard]] std::string sentence_for(std::size_t measure, std::size_t factor) const;
    [[nodiscard]] std::string remark_on(std::size_t measure) const;
    [[nodiscard]] std::vector<std::size_t> factors_to_plot(std::size_t measure) const;
    void write_table(const Sensitivity& sensitivity, Html& html) const;

    const Results* results_;
    const Experiment* experiment_;
    std::span<const Sensitivity> sensitivities_;
    std::int64_t model_;
    Findings findings_;
    double threshold_ = 0;  ///< the largest p that is clear
};

}  // namespace skittish::lab
