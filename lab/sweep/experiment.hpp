#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "common/recipe.hpp"
#include "lab/measures/glossary.hpp"
#include "lab/measures/measures.hpp"
#include "lab/sweep/design.hpp"

namespace skittish::lab {

/// One `--set`.
struct Setting {
    std::string path;
    std::string written;
    std::string value;  ///< as written, but a file's name is made absolute
    Location where;
};

/// What an experiment varies: one path, or its named conditions.
struct Factor {
    struct Level {
        std::string label;  ///< the value, or the condition's name
        std::vector<Setting> settings;
    };

    /// What a sampled design takes its values from.
    struct Range {
        double low = 0;
        double high = 0;
        Location where;
        std::vector<double> values;  ///< by cell

        /// From 0 at `low` to 1 at `high`.
        [[nodiscard]] double place_of(std::size_t cell) const {
            return (values[cell] - low) / (high - low);
        }
    };

    static constexpr std::string_view conditions = "condition";

    std::string name;           ///< the path, or `conditions`
    std::vector<Level> levels;  ///< in a grid
    Range range;                ///< in a sampled design
};

/// How each run is measured.
struct Method {
    /// Another point to measure complexity from.
    struct Viewpoint {
        std::string name;
        Fix place;
    };

    MeasureOptions options;
    std::vector<Viewpoint> origins;
    /// The measures of every species that breeds in any of the experiment's cells.
    std::vector<std::string> populations;
};

/// What the measures are taken of, in the cells that load.
struct Scope {
    std::vector<std::string> kinds;  ///< several, if the most numerous is not the same in all
    double shortest_s = std::numeric_limits<double>::infinity();  ///< of the scenarios' durations
    double longest_s = 0;
    bool may_end_sooner = false;
};

/// Asks for each level of a factor less its baseline, seed by seed.
struct Comparison {
    std::size_t factor;
    std::size_t baseline;
    bool named =
        false;  ///< whether the file names the baseline, which is otherwise the first level
};

/// A figure that the report is asked for.
struct ReportFigure {
    enum class Kind : std::uint8_t { means, paths, singular_values };

    Kind kind = Kind::means;
    std::string title;
    std::vector<std::size_t> cells;
    std::size_t measure = 0;  ///< of means
    /// The factor along the bottom of means. Without one, a grid has its natural axis, and a
    /// sampled design has a panel for each factor.
    std::optional<std::size_t> against;
};

/// An experiment file, checked and ready to run. A cell is a combination of one value of each
/// factor. A grid's cells are numbered with the last factor changing fastest, and a sampled
/// design's are its points.
struct Experiment {
    struct Cell {
        std::string error;  ///< why its scenario does not load, if it does not
        double cost = 0;    ///< of a run, relative to the other cells
    };

    std::string name;
    std::string about;
    std::string scenario;  ///< a shipped name or an absolute path
    std::uint32_t first_seed = 1;
    std::uint32_t seeds = 10;
    std::vector<Setting> fixed;
    Design design;
    std::vector<Factor> factors;
    Method method;
    Scope scope;
    std::vector<MeasureDefinition> measures;  ///< of a run's numbers
    std::vector<Comparison> comparisons;
    std::vector<ReportFigure> report_figures;
    std::vector<Cell> cells;
    /// Every file that any cell reads, so that editing one cannot disturb a sweep under way.
    Recipe sources;

    [[nodiscard]] std::uint64_t runs() const { return std::uint64_t{seeds} * cells.size(); }

    [[nodiscard]] std::string label_of(std::size_t cell, std::size_t factor) const;
    /// Only a grid has levels.
    [[nodiscard]] std::size_t level_of(std::size_t cell, std::size_t factor) const;
    /// The cell of a grid that differs from `cell` only in this factor.
    [[nodiscard]] std::size_t with_level(std::size_t cell, std::size_t factor,
                                         std::size_t level) const;
    /// "Rigid, herd.count=5", from those factors that differ among the cells given, or from all.
    [[nodiscard]] std::string describe(std::size_t cell,
                                       std::span<const std::size_t> among = {}) const;
    /// The factor that suits the bottom of a plot: the longest series of numbers, or the first.
    [[nodiscard]] std::size_t natural_axis() const;
    /// Whether a figure shows this run's paths or singular values.
    [[nodiscard]] bool is_in_a_figure(std::size_t cell, std::uint32_t seed) const;

    [[nodiscard]] std::vector<Setting> settings_of(std::size_t cell) const;
    [[nodiscard]] std::vector<Override> overrides_of(std::size_t cell, std::uint32_t seed) const;
    /// The shell command that makes the same run.
    [[nodiscard]] std::string command_for(std::size_t cell, std::uint32_t seed) const;
};

/// A number as a label or a setting, in the fewest digits that give it back.
std::string value_text(double value);

/// Whether every level's label is a number.
bool is_numeric(const Factor& factor);

/// `word` as a POSIX shell must be given it.
std::string shell_word(std::string_view word);

}  // namespace skittish::lab
