#pragma once

#include <filesystem>
#include <map>

#include "common/os/descriptor.hpp"
#include "lab/live_database.hpp"
#include "lab/sweep/trial.hpp"

namespace skittish::lab {

/// The folder of a sweep, and the SQLite file in it that holds every finished run.
class Results {
  public:
    /// To add runs, or only to read those that there are. Other models may have made some of them.
    enum class Access : std::uint8_t { add, read };

    /// Takes the folder for this process alone. To add to it forgets its failed runs, so that they
    /// are tried again. Throws InputError, and changes nothing, unless `experiment` includes all of
    /// the one that the folder holds.
    Results(const std::string& folder, const Experiment& experiment, Access access = Access::add);

    [[nodiscard]] const Experiment& experiment() const { return *experiment_; }
    [[nodiscard]] std::string path(std::string_view name) const { return folder_ / name; }
    /// The versions of Skittish and of its model that began the sweep.
    [[nodiscard]] std::pair<std::string, std::int64_t> maker() const;
    /// The versions of the model whose runs succeeded, oldest first. If none did, that of `maker`.
    [[nodiscard]] std::vector<std::int64_t> models() const;
    /// The name of a file that the runs read, if one is no longer as it was. A shipped file is part
    /// of the model, so it may differ from the one that another model read.
    [[nodiscard]] std::optional<std::string> changed_file() const;

    /// Whether the run has been made, and kept with all that the report needs of it.
    [[nodiscard]] bool has(std::size_t cell, std::uint32_t seed) const;
    /// It is on the disk when this returns.
    void add(std::size_t cell, std::uint32_t seed, const TrialResult& result);

    /// By seed, and without their RunSeries.
    [[nodiscard]] std::map<std::uint32_t, TrialResult> findings(std::size_t cell) const;
    /// Only those that one version of the model made.
    [[nodiscard]] std::map<std::uint32_t, TrialResult> findings(std::size_t cell,
                                                                std::int64_t model) const;
    /// One measure of one model's runs, by cell and then by seed. What is missing is NaN.
    [[nodiscard]] std::vector<std::vector<double>> values(std::size_t measure,
                                                          std::int64_t model) const;
    /// Of the first seed. It is empty if there is none.
    [[nodiscard]] RunSeries run_series(std::size_t cell) const;

  private:
    void require_format(Access access);
    void require_same_experiment(Access access) const;
    void describe_experiment();
    void find_combinations();

    std::filesystem::path folder_;
    const Experiment* experiment_;
    Descriptor lock_;
    LiveDatabase database_;
    std::vector<std::int64_t> combinations_;  ///< each cell's id in the file
};

}  // namespace skittish::lab
