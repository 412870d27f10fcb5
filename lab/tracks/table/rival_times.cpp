#include <ranges>
#include <unordered_map>

#include "common/median.hpp"
#include "lab/tracks/table/frame_rate.hpp"
#include "lab/tracks/table/header.hpp"
#include "lab/tracks/table/times.hpp"
#include "lab/tracks/tracks.hpp"

namespace skittish::lab {
namespace {

using RowNumbers = std::vector<std::uint32_t>;

/// A number for each row, the same where these columns are.
RowNumbers groups_by(const Table& table, const Indices& columns) {
    RowNumbers groups(table.size());
    std::unordered_map<std::string, std::uint32_t> numbers;
    std::string key;
    for (std::size_t row = 0; row < table.size() && !columns.empty(); ++row) {
        key.clear();
        for (const std::size_t column : columns) key.append(table.at(row, column)) += '\0';
        groups[row] =
            numbers.try_emplace(key, static_cast<std::uint32_t>(numbers.size())).first->second;
    }
    return groups;
}

/// How one clock runs while another goes forward, for each animal in each trial.
struct RelativeRate {
    std::size_t steps = 0;
    std::size_t ties = 0;  ///< in which the first clock stood still, and the second did not
    std::size_t stalls = 0;
    std::size_t reversals = 0;
    std::size_t first_fault = 0;  ///< the row of the first stall or reversal
    double usual = undefined;     ///< the median of the second's step over the first's
    /// For each clock, the sum of its steps, and of the changes from one step to the next.
    std::array<double, 2> elapsed{};
    std::array<double, 2> unevenness{};
};

RelativeRate pace_of(const Table& table, const Layout& layout, std::span<const double> first,
                     std::span<const double> second) {
    Indices columns = layout.trial;
    if (layout.id) columns.push_back(*layout.id);
    const RowNumbers groups = groups_by(table, columns);
    RowNumbers order;
    order.reserve(table.size());
    for (std::uint32_t row = 0; row < table.size(); ++row) {
        if (!std::isnan(first[row] + second[row])) order.push_back(row);
    }
    std::ranges::sort(order, {}, [&](std::uint32_t row) {
        return std::tie(groups[row], first[row], second[row]);
    });
    RelativeRate pace;
    std::vector<float> ratios;
    std::array<double, 2> last_steps{};
    for (std::size_t i = 1; i < order.size(); ++i) {
        const std::uint32_t from = order[i - 1];
        const std::uint32_t to = order[i];
        if (groups[from] != groups[to]) continue;
        const double step = second[to] - second[from];
        if (first[to] == first[from]) {
            pace.ties += step != 0 ? 1 : 0;
            pace.elapsed[1] += step;
            continue;
        }
        const std::array steps{first[to] - first[from], step};
        for (std::size_t clock = 0; clock < steps.size(); ++clock) {
            pace.elapsed.at(clock) += steps.at(clock);
            pace.unevenness.at(clock) += std::abs(steps.at(clock) - last_steps.at(clock));
        }
        last_steps = steps;
        ++pace.steps;
        ratios.push_back(
            static_cast<float>(std::clamp(step / (first[to] - first[from]), -1e30, 1e30)));
        if (step <= 0 && pace.stalls + pace.reversals == 0) pace.first_fault = to;
        pace.stalls += step == 0 ? 1 : 0;
        pace.reversals += step < 0 ? 1 : 0;
    }
    if (ratios.empty()) return pace;
    pace.usual = median(ratios);
    return pace;
}

bool is_about(double ratio, double expected) { return std::abs(ratio / expected - 1) < 0.1; }

/// As is the ratio of any two of s, ms, µs and ns.
bool is_power_of_thousand(double ratio) {
    return is_about(ratio, std::pow(1000, std::round(std::log10(ratio) / 3)));
}

/// Compares the columns that tell the time.
class TimeRivals {
  public:
    TimeRivals(const Table& table, Layout& layout, const TrackHints& hints)
        : table_(&table), layout_(&layout), hints_(&hints) {}

    Times choose() {
        const bool has_both = layout_->frame && layout_->time && layout_->frame != layout_->time &&
                              hints_->time.empty() && !layout_->counts_frames;
        const auto frames = has_both ? whole_frames() : std::nullopt;
        if (has_both && !frames && layout_->known->exact_frames) {
            throw InputError(
                table_->header_place,
                fmt::format("expected whole numbers under {}; if a spreadsheet has changed "
                            "this file, use it as it was first exported, or give --time {} "
                            "if those times are sound",
                            name_of_column(layout_->frame), name_of_column(layout_->time)));
        }
        if (frames && hints_->frames_per_s) return at_given_rate(*frames);

        Times times = own_times(frames.has_value());
        if (hints_->time.empty() && !hints_->time_unit_s) compare_clocks(times);
        if (frames) {
            compare_with_frames(*frames, times);
        } else if (times.scale == Times::Scale::seconds && !layout_->counts_frames &&
                   !layout_->fear) {
            if (const auto rate = undo_rounding(times.by_row)) note_rounding(*rate);
        }
        return times;
    }

  private:
    [[nodiscard]] std::string name_of_column(Layout::Column column) const {
        return excerpt(table_->header[column.value_or(0)], 40);
    }

    /// As it would be with no --fps, or nothing if it cannot be read.
    [[nodiscard]] std::optional<Times> read_rival(Layout::Column column, bool counts_frames) const {
        const Layout rival{.known = layout_->known, .time = column, .counts_frames = counts_frames};
        TrackHints hints = *hints_;
        hints.frames_per_s.reset();
        if (counts_frames) hints.time_unit_s.reset();
        try {
            return times_of(*table_, rival, hints);
        } catch (const InputError&) {
            return std::nullopt;
        }
    }

    /// A column called step may as well hold the lengths of steps.
    [[nodiscard]] std::optional<std::vector<double>> whole_frames() const {
        auto frames = read_rival(layout_->frame, true);
        const auto has_fraction = [](double frame) { return frame > std::floor(frame); };
        const auto is_known = [](double frame) { return !std::isnan(frame); };
        if (!frames || frames->scale != Times::Scale::frames ||
            std::ranges::none_of(frames->by_row, is_known) ||
            (std::ranges::any_of(frames->by_row, has_fraction) && !hints_->frames_per_s))
            return std::nullopt;
        return std::move(frames->by_row);
    }

    [[nodiscard]] Times own_times(bool has_frames) const {
        try {
            return times_of(*table_, *layout_, *hints_);
        } catch (const InputError& error) {
            if (!has_frames) throw;
            throw InputError(fmt::format("{}. With --fps, the times come from {} instead",
                                         error.what(), name_of_column(layout_->frame)));
        }
    }

    void note_rounding(const FrameRate& rate) {
        const std::string note =
            fmt::format("rounded times taken as {:.6g} frames a second", rate.frames_per_s);
        if (layout_->choices.size() < 4) intern(layout_->choices, note);
    }

    /// Where each trial's times are only its frames at a steady rate, rounded, uses the frames.
    void unround_by_frames(std::span<const double> frames, Times& times) {
        const RowNumbers trials = groups_by(*table_, layout_->trial);
        std::vector<RowNumbers> rows;
        for (std::uint32_t row = 0; row < trials.size(); ++row) {
            if (trials[row] == rows.size()) rows.emplace_back();
            rows[trials[row]].push_back(row);
        }
        for (const RowNumbers& some : rows) {
            std::vector<double> own_frames(some.size());
            std::vector<double> own_times(some.size());
            std::ranges::transform(some, own_frames.begin(), [&](auto row) { return frames[row]; });
            std::ranges::transform(some, own_times.begin(),
                                   [&](auto row) { return times.by_row[row]; });
            const auto rate = rate_before_rounding(own_frames, own_times);
            if (!rate) continue;
            for (const std::uint32_t row : some)
                times.by_row[row] = rate->start_s + frames[row] / rate->frames_per_s;
            note_rounding(*rate);
        }
    }

    Times at_given_rate(const std::vector<double>& frames) {
        const double rate = hints_->frames_per_s.value_or(1);
        const std::size_t choices = layout_->choices.size();
        if (auto times = read_rival(layout_->time, false)) {
            unround_by_frames(frames, *times);
            const RelativeRate pace = pace_of(*table_, *layout_, frames, times->by_row);
            const double ratio = pace.usual * rate;
            const bool is_sound = pace.steps > 0 && pace.stalls + pace.reversals + pace.ties == 0;
            if (is_sound && !is_about(ratio, 1) &&
                !(times->unit_is_assumed && is_power_of_thousand(ratio))) {
                throw InputError(
                    table_->header_place,
                    fmt::format(
                        "--fps is {:g}, but {} shows {:.4g} frames a second; leave out --fps, "
                        "or add --time {} if the file is wrong",
                        rate, name_of_column(layout_->time), 1 / pace.usual,
                        name_of_column(layout_->frame)));
            }
        }
        layout_->choices.resize(choices);
        layout_->choices.push_back(
            fmt::format("--fps chosen over {}", name_of_column(layout_->time)));
        layout_->time = layout_->frame;
        layout_->counts_frames = true;
        return times_of(*table_, *layout_, *hints_);
    }

    void compare_with_frames(std::span<const double> frames, Times& times) {
        unround_by_frames(frames, times);
        const RelativeRate pace = pace_of(*table_, *layout_, frames, times.by_row);
        const std::string frame = name_of_column(layout_->frame);
        const std::string time = name_of_column(layout_->time);
        // Frames that come round again are those of several videos, and only the time runs on.
        if (pace.ties > 0 || pace.steps == 0) return;
        const bool passes_midnight =
            times.scale == Times::Scale::time_of_day && pace.reversals == 1;
        if (pace.stalls > 0 || (pace.reversals > 0 && !passes_midnight && !times.local)) {
            table_->fail(pace.first_fault, layout_->time.value_or(0),
                         fmt::format("this does not go forward with {}, as happens when times are "
                                     "rounded or a spreadsheet has changed them; give --fps to use "
                                     "the frames, or --time {} to use the times as they are",
                                     frame, time));
        }
        constexpr double longest_frame_s = 2;
        const bool is_video = lower_case(frame).find("frame") != std::string::npos;
        if (is_video && times.unit_is_assumed && pace.usual > longest_frame_s &&
            !layout_->known->exact_frames) {
            throw InputError(table_->header_place,
                             fmt::format("{} grows by {:g} with each {}, which is slow if it is in "
                                         "seconds; give its unit with --time-unit, or give --fps",
                                         time, pace.usual, frame));
        }
        layout_->choices.push_back(fmt::format("{} keeps step with {}", time, frame));
    }

    /// What is wrong with the times, if the rival in this column should take their place.
    [[nodiscard]] std::optional<std::string> fault_beside(std::size_t column, const Times& rival,
                                                          const Times& times) const {
        const RelativeRate pace = pace_of(*table_, *layout_, times.by_row, rival.by_row);
        const bool is_a_clock =
            pace.steps > 0 && 10 * pace.reversals < pace.steps && pace.usual > 0;
        if (!is_a_clock) return std::nullopt;
        if (is_about(pace.usual, 1) || is_about(pace.elapsed[1], pace.elapsed[0])) {
            // Rounding makes steps uneven.
            const bool is_finer = pace.stalls + pace.reversals == 0 &&
                                  (pace.ties > 0 || pace.unevenness[1] < 0.8 * pace.unevenness[0]);
            return is_finer ? std::optional<std::string>("is rounded") : std::nullopt;
        }
        if (rival.unit_is_assumed != times.unit_is_assumed ||
            (times.unit_is_assumed && is_power_of_thousand(pace.usual))) {
            // Of two that differ by thousands, the one with the smaller numbers is in seconds.
            const bool is_better =
                times.unit_is_assumed && (!rival.unit_is_assumed || pace.usual < 1);
            return is_better ? std::optional<std::string>("is in another unit") : std::nullopt;
        }
        throw InputError(
            table_->header_place,
            fmt::format("{1} runs {2:.4g} times as fast as {0}; choose one with --time, "
                        "and give --time-unit if it is not in seconds",
                        name_of_column(layout_->time), name_of_column(column), pace.usual));
    }

    /// Numbers are trusted only as far as the other columns of times bear them out.
    void compare_clocks(Times& times) {
        const Header header(table_->header, table_->header_place);
        constexpr std::size_t most_rivals = 6;
        for (const std::size_t column :
             header.all(layout_->known->times) | std::views::take(most_rivals)) {
            if (times.scale != Times::Scale::seconds || layout_->counts_frames) return;
            if (column == layout_->time || index_of(layout_->calendar, column)) continue;
            const auto rival = read_rival(column, false);
            const auto fault = rival ? fault_beside(column, *rival, times) : std::nullopt;
            if (!fault) continue;
            layout_->choices.push_back(fmt::format("{} chosen over {}, which {}",
                                                   name_of_column(column),
                                                   name_of_column(layout_->time), *fault));
            layout_->time = column;
            times = times_of(*table_, *layout_, *hints_);
        }
    }

    const Table* table_;
    Layout* layout_;
    const TrackHints* hints_;
};

}  // namespace

Times compared_times(const Table& table, Layout& layout, const TrackHints& hints) {
    Times times = TimeRivals(table, layout, hints).choose();
    if (times.scale == Times::Scale::frames && hints.recorded_frames_per_s) {
        for (double& time : times.by_row) time /= *hints.recorded_frames_per_s;
        times.scale = Times::Scale::seconds;
        layout.choices.push_back(fmt::format("{:g} frames a second, from attributes.json",
                                             *hints.recorded_frames_per_s));
    }
    return times;
}

}  // namespace skittish::lab
