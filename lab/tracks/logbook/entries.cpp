#include <fmt/core.h>

#include <map>
#include <unordered_map>

#include "common/text.hpp"
#include "lab/tracks/logbook/logbook.hpp"
#include "lab/tracks/table/names.hpp"
#include "lab/tracks/table/numbers.hpp"

namespace skittish::lab {
namespace {

/// Without the quote that keeps a spreadsheet from taking it as a formula.
std::string_view label_in(std::string_view cell) {
    if (cell.starts_with('\'') && cell.find_first_of("=+-@", 1) == 1) cell.remove_prefix(1);
    return cell == "NA" || cell == "nan" || cell == "NaN" ? "" : cell;
}

std::optional<bool> truth_in(std::string_view cell) {
    if (cell.empty()) return std::nullopt;
    const std::string word = lower_case(cell);
    if (rank_in("true t yes y 1", word)) return true;
    return rank_in("false f no n 0", word) ? std::optional(false) : std::nullopt;
}

std::vector<std::size_t> position_columns(const Layout& layout) {
    std::vector<std::size_t> columns;
    for (const Layout::Position& position : layout.positions)
        columns.insert(columns.end(), {position.x, position.y});
    return columns;
}

/// Turns the rows of a table into the entries of logbooks.
class Clerk {
  public:
    Clerk(const Table& table, const TrackHints& hints)
        : table_(&table),
          layout_(layout_of(table, hints)),
          times_(times_of(table, layout_, hints)),
          notation_(table, position_columns(layout_), hints) {
        blank_.survey.name = table.header_place.source;
        blank_.survey.notes = {describe(layout_, table)};
        blank_.survey.has_conduct = is_exported_run();
        blank_.time_scale = times_.scale;
        blank_.geographic = layout_.geographic;
        if (times_.scale == Times::Scale::frames) blank_.survey.time_unit = "frame";
        if (!layout_.geographic) choose_length_unit(hints);
    }

    std::vector<Logbook> read() {
        for (std::size_t row = 0; row < table_->size(); ++row) {
            Trial& trial = trial_of(row);
            for (const Layout::Position& position : layout_.positions) enter(row, position, trial);
        }
        std::vector<Logbook> books;
        for (auto& [label, trial] : trials_) {
            if (trials_.size() > 1) trial.book.survey.name += " (" + excerpt(label) + ")";
            books.push_back(std::move(trial.book));
        }
        return books;
    }

    /// Whether plain x and y keep to a spot that is far from the origin, as degrees would.
    [[nodiscard]] bool may_be_degrees() const {
        const double size = distance(low_, high_);
        return unit_is_assumed_ && std::max(-low_.x, high_.x) <= 180 &&
               std::max(-low_.y, high_.y) <= 90 && size > 0 && size < 0.02 * distance(low_, {0, 0});
    }

  private:
    struct Trial {
        Logbook book;
        std::unordered_map<std::string, AnimalId> ids;
    };

    void choose_length_unit(const TrackHints& hints) {
        const auto& [x, y, animal] = layout_.positions.front();
        const std::string unit = ColumnName(table_->header[x]).unit;
        const auto metres = hints.metres_per_unit ? hints.metres_per_unit : metres_in(unit);
        const auto y_metres = metres_in(ColumnName(table_->header[y]).unit);
        if (metres && y_metres && metres != y_metres && !hints.metres_per_unit)
            throw InputError(table_->header_place, "expected x and y in the same unit");
        scale_ = metres.value_or(1);
        if (metres) return;
        // Frames and wide tables come from video, and so are most likely in pixels.
        if (is_pixels(unit)) {
            blank_.survey.length_unit = "px";
        } else if (!unit.empty() || layout_.counts_frames || layout_.positions.size() > 1) {
            blank_.survey.length_unit = "unit";
        } else {
            unit_is_assumed_ = true;
            blank_.survey.notes.emplace_back("positions taken as metres; --scale says otherwise");
        }
    }

    /// An export of real tracks has these columns too, but nobody in it does anything.
    [[nodiscard]] bool is_exported_run() const {
        if (!layout_.action || !layout_.fear) return false;
        bool acts = false;
        for (std::size_t row = 0; row < table_->size(); ++row) {
            const auto action = action_in(row);
            if (!action) return false;
            acts = acts || action != Action::stand;
        }
        return acts;
    }

    [[nodiscard]] std::string_view cell(std::size_t row, Layout::Column column) const {
        return column ? table_->at(row, *column) : "";
    }

    [[nodiscard]] std::optional<Action> action_in(std::size_t row) const {
        const auto found = index_of(action_names, lower_case(cell(row, layout_.action)));
        return found ? std::optional(static_cast<Action>(*found)) : std::nullopt;
    }

    Trial& trial_of(std::size_t row) {
        std::string label;
        for (const std::size_t column : layout_.trial) {
            label += fmt::format("{}{} {}", label.empty() ? "" : ", ",
                                 excerpt(table_->header[column]), table_->at(row, column));
        }
        constexpr std::size_t most_trials = 10'000;
        const auto [found, is_new] = trials_.try_emplace(label);
        if (is_new) found->second.book = blank_;
        if (trials_.size() > most_trials) {
            table_->fail(row, layout_.trial.front(),
                         "expected at most 10,000 trials; if this is no trial, give --trial none");
        }
        return found->second;
    }

    [[nodiscard]] double coordinate(std::size_t row, std::size_t column,
                                    double most_degrees) const {
        const std::string_view text = table_->at(row, column);
        if (is_missing(text)) return undefined;
        const auto value = layout_.geographic ? notation_.degrees(text) : notation_.number(text);
        if (!value) {
            table_->fail(row, column,
                         looks_numeric(text) ? "expected the decimal mark of the other rows; if "
                                               "this marks thousands, give --decimal"
                                             : "expected a number");
        }
        if (layout_.geographic && std::abs(*value) > most_degrees) {
            table_->fail(row, column,
                         fmt::format("expected degrees from -{0} to {0}; check --lon and --lat, or "
                                     "give --x and --y",
                                     most_degrees));
        }
        if (std::abs(*value * scale_) > 1e12)
            table_->fail(row, column, "expected a place on Earth");
        return *value * scale_;
    }

    [[nodiscard]] bool is_flagged(std::size_t row) const {
        return truth_in(cell(row, layout_.false_if_bad)) == false ||
               std::ranges::any_of(layout_.true_if_bad, [&](std::size_t column) {
                   return truth_in(table_->at(row, column)) == true;
               });
    }

    AnimalId animal_of(std::string_view name, std::string_view kind, Trial& trial) {
        key_.assign(name).append(1, '\0').append(kind);
        std::vector<Tracks::Animal>& animals = trial.book.survey.animals;
        const auto [found, is_new] =
            trial.ids.try_emplace(key_, static_cast<AnimalId>(animals.size()));
        if (is_new) animals.push_back({std::string(name), std::string(kind)});
        return found->second;
    }

    void enter(std::size_t row, const Layout::Position& position, Trial& trial) {
        Survey& survey = trial.book.survey;
        if (cell(row, layout_.posture) == name_of(Posture::absent)) return;
        if (is_flagged(row)) {
            ++survey.repairs.flagged;
            return;
        }
        const Fix fix{coordinate(row, position.x, 360), coordinate(row, position.y, 90)};
        const double time_s = times_.by_row[row];
        const bool is_wide = layout_.positions.size() > 1;
        const std::string_view name = is_wide ? position.animal : label_in(cell(row, layout_.id));
        // A receiver with no fix writes 0, 0.
        const bool has_place =
            !std::isnan(fix.x + fix.y) && (!layout_.geographic || fix.x != 0 || fix.y != 0);
        const bool has_time = std::abs(time_s) < 1e12;  // so that microseconds fit 64 bits
        if (!has_place || !has_time || (layout_.id && name.empty())) {
            ++survey.repairs.blank;
            return;
        }
        Sighting sighting{.animal = animal_of(name, label_in(cell(row, layout_.kind)), trial),
                          .fix = fix};
        if (survey.has_conduct) {
            const double fear = notation_.number(cell(row, layout_.fear)).value_or(0);
            sighting.action = action_in(row).value_or(Action::stand);
            sighting.fear =
                static_cast<std::uint16_t>(std::lround(1000 * std::clamp(fear, 0.0, 1.0)));
            constexpr std::array hunting{Action::stalk, Action::chase, Action::feed, Action::drive};
            if (index_of(hunting, sighting.action)) survey.animals[sighting.animal].predator = true;
        }
        trial.book.entries.push_back({std::llround(time_s * 1e6), sighting});
        low_ = {std::fmin(low_.x, fix.x), std::fmin(low_.y, fix.y)};
        high_ = {std::fmax(high_.x, fix.x), std::fmax(high_.y, fix.y)};
    }

    const Table* table_;
    Layout layout_;
    Times times_;
    Notation notation_;
    double scale_ = 1;
    bool unit_is_assumed_ = false;
    Logbook blank_;
    std::map<std::string, Trial> trials_;
    std::string key_;
    Fix low_;
    Fix high_;
};

}  // namespace

std::vector<Logbook> logbooks_of(const Table& table, const TrackHints& hints, Warnings& warnings) {
    Clerk clerk(table, hints);
    std::vector<Logbook> books = clerk.read();
    if (clerk.may_be_degrees()) {
        warnings.add(table.header_place,
                     "these positions are taken as metres, but look like degrees; if they are, "
                     "name their columns with --lon and --lat");
    }
    return books;
}

}  // namespace skittish::lab
