#include <fmt/core.h>

#include <map>
#include <unordered_map>

#include "common/text.hpp"
#include "lab/tracks/fixes/raw_fixes.hpp"
#include "lab/tracks/table/positions.hpp"

namespace skittish::lab {
namespace {

/// Without the quote that keeps a spreadsheet from taking it as a formula.
std::string_view label_in(std::string_view cell) {
    if (cell.starts_with('\'') && cell.find_first_of("=+-@", 1) == 1) cell.remove_prefix(1);
    // NetLogo writes a breed as {breed sheep}.
    if (cell.starts_with("{breed ") && cell.ends_with('}')) return cell.substr(7, cell.size() - 8);
    return is_unnamed(cell) ? "" : cell;
}

std::optional<bool> truth_in(std::string_view cell) {
    if (cell.empty()) return std::nullopt;
    const std::string word = lower_case(cell);
    if (rank_in("true t yes y wahr vrai verdadero", word)) return true;
    if (rank_in("false f no n falsch faux falso", word)) return false;
    std::string number(cell);
    std::ranges::replace(number, ',', '.');
    const auto value = parse_number(number);
    return value == 0.0 || value == 1.0 ? std::optional(value == 1.0) : std::nullopt;
}

/// Turns the rows of a table into the entries of RawFixes.
class RowReader {
  public:
    RowReader(const Table& table, const TrackHints& hints)
        : table_(&table),
          layout_(layout_of(table, hints)),
          times_(compared_times(table, layout_, hints)),
          points_(table, layout_, hints),
          large_(hints.large) {
        blank_.stream.name = table.header_place.source;
        blank_.stream.notes = {describe(layout_, table)};
        if (!layout_.known->remark.empty()) blank_.stream.notes.emplace_back(layout_.known->remark);
        blank_.stream.has_behaviour = is_exported_run();
        blank_.time_scale = times_.scale;
        blank_.local_time = times_.local && times_.scale == Times::Scale::calendar;
        blank_.to_the_minute = times_.to_the_minute;
        blank_.geographic = layout_.geographic;
        blank_.wraps = layout_.known->wraps;
        for (const Layout::Point& point : layout_.positions.front().points) {
            if (!point.part.empty()) blank_.parts.push_back(point.part);
        }
        if (times_.scale == Times::Scale::frames) blank_.stream.time_unit = "frame";
        if (!layout_.geographic) choose_length_unit(hints);
    }

    std::vector<RawFixes> read() {
        for (std::size_t row = 0; row < table_->size(); ++row) {
            if (layout_.part && cell(row, layout_.part) != layout_.kept_part) continue;
            const std::string* arena = nullptr;
            Trial* trial = nullptr;
            for (const Layout::Position& position : layout_.positions) {
                if (arena == nullptr || *arena != position.arena)
                    trial = &trial_of(row, position.arena);
                arena = &position.arena;
                enter(row, position, *trial);
            }
        }
        std::vector<RawFixes> books;
        for (auto& [key, trial] : trials_) {
            if (trials_.size() > 1) trial.book.stream.name += " (" + excerpt(trial.label) + ")";
            books.push_back(std::move(trial.book));
        }
        return books;
    }

    [[nodiscard]] const std::vector<std::string>& doubts() const { return layout_.doubts; }

    /// Whether plain x and y keep to a spot that is far from the origin, as degrees would.
    [[nodiscard]] bool may_be_degrees() const {
        const double size = distance(low_, high_);
        return unit_is_assumed_ && std::max(-low_.x, high_.x) <= 180 &&
               std::max(-low_.y, high_.y) <= 90 && size > 0 && size < 0.02 * distance(low_, {0, 0});
    }

  private:
    struct Trial {
        std::string label;
        RawFixes book;
        std::unordered_map<std::string, AnimalId> ids;
    };

    void choose_length_unit(const TrackHints& hints) {
        const auto unit_of_column = [&](std::size_t column) {
            return ColumnName(table_->header[column]).unit;
        };
        const std::string unit = unit_of_column(layout_.positions.front().points.front().x);
        const auto metres = hints.metres_per_unit ? hints.metres_per_unit : metres_in(unit);
        const auto check_unit = [&](std::size_t column) {
            const std::string other = unit_of_column(column);
            if (!hints.metres_per_unit && metres && (metres_in(other) || is_pixels(other)) &&
                metres_in(other) != metres)
                throw InputError(table_->header_place, "expected every x and y in the same unit");
        };
        for (const Layout::Position& position : layout_.positions) {
            for (const Layout::Point& point : position.points) {
                check_unit(point.x);
                check_unit(point.y);
            }
        }
        scale_ = metres.value_or(1);
        if (metres) return;
        // Frames, body parts and wide tables come from video, and so are most likely in pixels.
        if (is_pixels(unit)) {
            blank_.stream.length_unit = "px";
        } else if (!unit.empty() || layout_.counts_frames || layout_.frame ||
                   layout_.known->unscaled || layout_.positions.size() > 1 ||
                   !blank_.parts.empty()) {
            blank_.stream.length_unit = "unit";
        } else {
            unit_is_assumed_ = true;
            blank_.stream.notes.emplace_back("positions taken as metres; --scale says otherwise");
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

    Trial& trial_of(std::size_t row, const std::string& arena) {
        std::string label = arena.empty() ? "" : "arena " + arena;
        std::string key = arena;
        for (const std::size_t column : layout_.trial) {
            label += fmt::format("{}{} {}", label.empty() ? "" : ", ",
                                 excerpt(table_->header[column]), table_->at(row, column));
            key += '\0' + loosely(table_->at(row, column));
        }
        constexpr std::size_t most_trials = 10'000;
        const auto [found, is_new] = trials_.try_emplace(key);
        if (is_new) found->second = {label, blank_, {}};
        // Growing by doubling would need three times the memory.
        if (is_new && layout_.trial.empty()) {
            const auto animals =
                std::ranges::count(layout_.positions, arena, &Layout::Position::arena);
            found->second.book.entries.reserve(table_->size() * static_cast<std::size_t>(animals));
        }
        if (trials_.size() > most_trials) {
            throw InputError(
                {table_->header_place.source, table_->cells.rows[row].line},
                "expected at most 10,000 trials; if these are none, give --trial none");
        }
        return found->second;
    }

    /// The mean of the position's points, in metres if their unit is known.
    [[nodiscard]] Fix place_of(std::size_t row, const Layout::Position& position) const {
        Fix mean{0, 0};
        const double weight = scale_ / static_cast<double>(position.points.size());
        for (const Layout::Point& point : position.points) {
            const Fix fix = points_.at(row, point);
            mean = {mean.x + weight * fix.x, mean.y + weight * fix.y};
            if (std::abs(mean.x) > 1e12 || std::abs(mean.y) > 1e12)
                table_->fail(row, std::abs(mean.x) > 1e12 ? point.x : point.y,
                             "expected a place on Earth");
        }
        return mean;
    }

    [[nodiscard]] bool is_flagged(std::size_t row) const {
        const auto is_set = [&](std::size_t column) {
            return truth_in(table_->at(row, column)) == true;
        };
        if (std::ranges::any_of(layout_.true_if_bad, is_set)) return true;
        // Movebank's manually-marked-valid overrides its marks for outliers, and visible is the
        // result. So visible may stand for that column where a download has left it out.
        if (layout_.marked_valid && is_set(*layout_.marked_valid)) return false;
        const auto visible = truth_in(cell(row, layout_.visible));
        return visible ? !*visible : std::ranges::any_of(layout_.marked_outlier, is_set);
    }

    AnimalId animal_of(std::string_view name, std::string_view kind, Trial& trial) {
        key_.assign(name).append(1, '\0').append(kind);
        std::vector<Tracks::Animal>& animals = trial.book.stream.animals;
        const auto [found, is_new] =
            trial.ids.try_emplace(key_, static_cast<AnimalId>(animals.size()));
        if (!is_new) return found->second;
        animals.push_back({std::string(name), std::string(kind)});
        constexpr std::size_t most_animals = 500'000;
        if (++animals_ > most_animals && !large_) {
            throw InputError(table_->header_place,
                             "expected at most 500,000 animals; check --id, or with memory to "
                             "spare give --large");
        }
        return found->second;
    }

    void enter(std::size_t row, const Layout::Position& position, Trial& trial) {
        TrackStream& stream = trial.book.stream;
        if (cell(row, layout_.posture) == name_of(Posture::absent)) return;
        const auto is_unlikely = [&](const Layout::Point& point) {
            return points_.is_unlikely(row, point);
        };
        if (is_flagged(row) || std::ranges::any_of(position.points, is_unlikely)) {
            ++stream.repairs.flagged;
            return;
        }
        const Fix fix = place_of(row, position);
        const double time_s = times_.by_row[row];
        const bool is_wide = layout_.positions.size() > 1;
        const std::string_view name = is_wide ? position.animal : label_in(cell(row, layout_.id));
        const bool has_time = std::abs(time_s) < 1e12;  // so that microseconds fit 64 bits
        if (!fix.present() || !has_time || (layout_.id && name.empty())) {
            ++stream.repairs.blank;
            return;
        }
        Sighting sighting{.animal = animal_of(name, label_in(cell(row, layout_.kind)), trial),
                          .fix = fix};
        if (stream.has_behaviour) {
            const double fear = points_.notation().number(cell(row, layout_.fear)).value_or(0);
            sighting.action = action_in(row).value_or(Action::stand);
            sighting.fear =
                static_cast<std::uint16_t>(std::lround(1000 * std::clamp(fear, 0.0, 1.0)));
            constexpr std::array hunting{Action::stalk, Action::chase, Action::feed, Action::drive};
            if (index_of(hunting, sighting.action)) stream.animals[sighting.animal].predator = true;
        }
        trial.book.entries.push_back({std::llround(time_s * 1e6), sighting});
        low_ = {std::fmin(low_.x, fix.x), std::fmin(low_.y, fix.y)};
        high_ = {std::fmax(high_.x, fix.x), std::fmax(high_.y, fix.y)};
    }

    const Table* table_;
    Layout layout_;
    Times times_;
    PointReader points_;
    bool large_;
    std::size_t animals_ = 0;
    double scale_ = 1;
    bool unit_is_assumed_ = false;
    RawFixes blank_;
    std::map<std::string, Trial> trials_;
    std::string key_;
    Fix low_;
    Fix high_;
};

}  // namespace

std::vector<RawFixes> raw_fixes_of(const Table& table, const TrackHints& hints,
                                   Warnings& warnings) {
    RowReader row_reader(table, hints);
    std::vector<RawFixes> books = row_reader.read();
    for (const std::string& doubt : row_reader.doubts()) warnings.add(table.header_place, doubt);
    if (row_reader.may_be_degrees()) {
        warnings.add(table.header_place,
                     "these positions are taken as metres, but look like degrees; if they are, "
                     "name their columns with --lon and --lat");
    }
    return books;
}

}  // namespace skittish::lab
