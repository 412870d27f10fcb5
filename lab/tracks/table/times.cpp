#include "lab/tracks/table/times.hpp"

#include <fmt/core.h>

#include <ranges>

#include "common/median.hpp"
#include "common/text.hpp"
#include "lab/tracks/table/names.hpp"
#include "lab/tracks/table/numbers.hpp"
#include "lab/tracks/table/stamp.hpp"
#include "lab/tracks/tracks.hpp"

namespace skittish::lab {
namespace {

using Scale = Times::Scale;

constexpr double day_s = 86'400;
/// The day number that a spreadsheet gives to 1 January 1970.
constexpr double epoch_serial = 25'569;

/// 1954 to 2119.
bool is_serial_date(double number) { return number > 20'000 && number < 80'000; }

/// A column of times, of whatever spelling.
class TimeColumn {
  public:
    TimeColumn(const Table& table, std::size_t column, const TrackHints& hints)
        : table_(&table), column_(column), hints_(&hints), name_(table.header[column]) {
        while (first_ < table.size() && is_missing(cell(first_))) ++first_;
        unit_s_ = hints.time_unit_s;
        if (!unit_s_) unit_s_ = seconds_in(name_.unit.empty() ? name_.key : name_.unit);
    }

    [[nodiscard]] bool empty() const { return first_ == table_->size(); }
    /// A number such as 20150910 or 20150910070000 is a date.
    [[nodiscard]] bool is_numeric() const {
        if (empty()) return true;
        const std::string_view text = cell(first_);
        const bool packed = text.size() == 14 || (text.size() == 8 && holds_dates());
        const auto stamp = parse_stamp(text);
        const bool is_date = stamp && stamp->date && stamp->date->day(DateOrder::dmy);
        if (is_date && packed && text.starts_with("20")) return false;
        return looks_numeric(text) || (!stamp && text.find(':') == std::string_view::npos);
    }

    [[nodiscard]] std::vector<double> numbers() const {
        const Notation notation(*table_, std::array{column_}, *hints_);
        return each([&](std::size_t row) {
            const auto number = notation.number(cell(row));
            if (!number) table_->fail(row, column_, "expected a number, a date or a time of day");
            return *number;
        });
    }

    [[nodiscard]] Times from_numbers(bool counts_frames, bool beside_dates) const {
        Times times{Scale::seconds, numbers()};
        const auto is_whole = [](double time) {
            return std::isnan(time) || time == std::floor(time);
        };
        const bool whole = std::ranges::all_of(times.by_row, is_whole);
        const auto change = [&](Scale scale, const auto& seconds_of) {
            std::ranges::transform(times.by_row, times.by_row.begin(), seconds_of);
            times.scale = scale;
            return std::move(times);
        };
        if (hints_->frames_per_s && (counts_frames || (whole && !unit_s_)))
            return change(Scale::seconds,
                          [&](double frame) { return frame / *hints_->frames_per_s; });
        if (counts_frames && !hints_->time_unit_s) return change(Scale::frames, std::identity{});
        if (unit_s_) return change(Scale::seconds, [&](double time) { return time * *unit_s_; });

        const double usual = median_of(times.by_row);
        // A spreadsheet counts days, and keeps its times to the millisecond.
        const auto from_days = [](double days) { return std::round(days * day_s * 1000) / 1000; };
        if (is_serial_date(usual) && holds_dates()) {
            times.local = !is_in_utc();
            return change(Scale::calendar,
                          [&](double days) { return from_days(days - epoch_serial); });
        }
        if (beside_dates &&
            std::ranges::none_of(times.by_row, [](double time) { return time >= 1; }))
            return change(Scale::time_of_day, from_days);
        if (beside_dates && is_packed_clock(times.by_row)) {
            return change(Scale::time_of_day, [](double packed) {
                return packed - 40 * std::floor(packed / 100) - 2400 * std::floor(packed / 10'000);
            });
        }
        if (is_serial_date(usual) && has_long_fractions(times.by_row)) {
            table_->fail(first_, column_,
                         "this could be seconds or a spreadsheet's date; give --time-unit s or "
                         "--time-unit d");
        }
        // Seconds since 1970 pass 1e11 only in the year 5138, so more means a smaller unit.
        double per_s = 1;
        while (usual / per_s > 1e11 && per_s < 1e9) per_s *= 1000;
        times.unit_is_assumed = usual <= 1e8;
        return change(usual > 1e8 ? Scale::calendar : Scale::seconds,
                      [&](double time) { return time / per_s; });
    }

    [[nodiscard]] Times from_stamps(bool beside_dates) const {
        const Stamp first = stamp_at(first_);
        const DateOrder order = first.date ? date_order() : DateOrder::ymd;
        const bool is_dated = first.date || beside_dates;
        const double shrink = first.two_fields && !is_dated && means_minutes() ? 60 : 1;
        const auto seconds_at = [&](std::size_t row) {
            const Stamp stamp = stamp_at(row);
            if (stamp.date.has_value() != first.date.has_value())
                table_->fail(row, column_, "expected a date in every row, or in none");
            if (stamp.unknown_zone != first.unknown_zone)
                table_->fail(row, column_, "expected one time zone, or an offset such as +02:00");
            const double clock_s = stamp.clock_s.value_or(0) / (stamp.two_fields ? shrink : 1);
            const auto day = stamp.date ? stamp.date->day(order) : 0;
            if (!day || (is_dated && clock_s > day_s)) return undefined;
            return *day * day_s + clock_s - stamp.zone_s;
        };
        return {.scale = first.date ? Scale::calendar : Scale::time_of_day,
                .by_row = each(seconds_at),
                .local = !first.has_zone && !is_in_utc(),
                .to_the_minute = is_dated && lacks_seconds() && !hints_->time_unit_s};
    }

    /// A spreadsheet shows 2025-05-14 09:01:12.000 as 01:12.0, and saves what it shows.
    void check_is_whole(const Layout& layout) const {
        if (is_numeric() || hints_->time_unit_s || !stamp_at(first_).minutes_and_tenths) return;
        if (layout.geographic || layout.date || holds_dates() || name_.key == "timestamp" ||
            starts_a_new_hour()) {
            table_->fail(
                first_, column_,
                "a spreadsheet has cut these times to minutes and seconds, and their dates "
                "and hours are lost; use the file as it was first exported, or give "
                "--time-unit s if nothing is missing");
        }
    }

    [[nodiscard]] Times read(bool counts_frames, bool beside_dates) const {
        return is_numeric() ? from_numbers(counts_frames, beside_dates) : from_stamps(beside_dates);
    }

  private:
    [[nodiscard]] std::string_view cell(std::size_t row) const { return table_->at(row, column_); }
    [[nodiscard]] bool holds_dates() const { return name_.key.find("date") != std::string::npos; }
    [[nodiscard]] bool is_in_utc() const {
        const std::string name = name_.key + name_.unit;
        return name.find("utc") != std::string::npos || name.find("gmt") != std::string::npos;
    }

    [[nodiscard]] bool starts_a_new_hour() const {
        for (std::size_t row = first_ + 1; row < table_->size(); ++row) {
            if (cell(row - 1).starts_with('5') && cell(row).starts_with('0')) return true;
        }
        return false;
    }

    [[nodiscard]] bool lacks_seconds() const {
        for (std::size_t row = first_; row < table_->size(); ++row) {
            if (std::ranges::count(cell(row), ':') != 1 && !is_missing(cell(row))) return false;
        }
        return true;
    }

    template <class Read>
    [[nodiscard]] std::vector<double> each(const Read& read_row) const {
        std::vector<double> values(table_->size(), undefined);
        for (std::size_t row = first_; row < values.size(); ++row) {
            if (row > first_ && cell(row) == cell(row - 1)) {
                values[row] = values[row - 1];
            } else if (!is_missing(cell(row))) {
                values[row] = read_row(row);
            }
        }
        return values;
    }

    static double median_of(std::vector<double> values) {
        std::erase_if(values, [](double value) { return std::isnan(value); });
        if (values.empty()) return 0;
        return median(values);
    }

    /// Whether the numbers are clock times such as 070059, 070100: they cross the end of a minute,
    /// and no seconds or minutes reach 60.
    [[nodiscard]] bool is_packed_clock(std::span<const double> values) const {
        const auto breaks_the_rule = [](double value) {
            return value < 0 || value >= 240'000 || std::fmod(value, 100) >= 60 ||
                   std::fmod(value, 10'000) >= 6'000;
        };
        const auto is_in_another_minute = [&](double value) {
            return std::abs(value - values[first_]) > 40;
        };
        return !empty() && cell(first_).substr(0, cell(first_).find_first_of(".,")).size() >= 5 &&
               std::ranges::none_of(values, breaks_the_rule) &&
               std::ranges::any_of(values, is_in_another_minute);
    }

    static bool has_long_fractions(std::span<const double> values) {
        return std::ranges::none_of(values, [](double value) { return value < 20'000; }) &&
               std::ranges::any_of(values, [](double value) {
                   return std::abs(value * 1000 - std::round(value * 1000)) > 1e-3;
               });
    }

    [[nodiscard]] Stamp stamp_at(std::size_t row) const {
        const auto stamp = parse_stamp(cell(row));
        if (!stamp)
            table_->fail(row, column_, "expected a date or a time, such as 2014-06-04 07:30:00");
        return *stamp;
    }

    [[nodiscard]] bool means_minutes() const {
        if (unit_s_) return *unit_s_ < 60;
        if (name_.unit == "mmss" || name_.unit == "hhmm") return name_.unit == "mmss";
        table_->fail(first_, column_,
                     "give --time-unit min if this is hours and minutes, or --time-unit s if it is "
                     "minutes and seconds");
    }

    /// The one order in which every date exists.
    [[nodiscard]] DateOrder date_order() const {
        if (hints_->date_order) return checked(*hints_->date_order);
        std::optional<std::size_t> doubtful;
        for (std::size_t row = first_; row < table_->size(); ++row) {
            if (is_missing(cell(row)) || (row > 0 && cell(row) == cell(row - 1))) continue;
            const auto date = stamp_at(row).date;
            if (!date) continue;
            const auto day_first = date->day(DateOrder::dmy);
            const auto month_first = date->day(DateOrder::mdy);
            if (day_first == month_first) continue;
            if (!day_first || !month_first)
                return checked(day_first ? DateOrder::dmy : DateOrder::mdy);
            if (!doubtful) doubtful = row;
        }
        if (doubtful) {
            table_->fail(*doubtful, column_,
                         "the day or the month could come first; give --date-order dmy or "
                         "--date-order mdy");
        }
        return DateOrder::dmy;
    }

    [[nodiscard]] DateOrder checked(DateOrder order) const {
        for (std::size_t row = first_; row < table_->size(); ++row) {
            if (is_missing(cell(row)) || (row > 0 && cell(row) == cell(row - 1))) continue;
            const auto date = stamp_at(row).date;
            if (date && !date->day(order) &&
                (date->day(DateOrder::dmy) || date->day(DateOrder::mdy)))
                table_->fail(row, column_,
                             "expected every date in one order, that of --date-order");
        }
        return order;
    }

    const Table* table_;
    std::size_t column_;
    const TrackHints* hints_;
    ColumnName name_;
    std::size_t first_ = 0;  ///< the first row with a time
    std::optional<double> unit_s_;
};

/// From the first `fields` of year, month, day, hour, minute and second.
Times calendar_times(const Table& table, const Layout& layout, std::size_t fields,
                     const TrackHints& hints) {
    std::vector<std::vector<double>> columns;
    for (const std::size_t column : layout.calendar | std::views::take(fields))
        columns.push_back(TimeColumn(table, column, hints).numbers());
    Times times{.scale = Scale::calendar, .local = true};
    for (std::size_t row = 0; row < table.size(); ++row) {
        std::array<double, 6> parts{};
        for (std::size_t i = 0; i < columns.size(); ++i) parts.at(i) = columns[i][row];
        const auto whole = [](double part) {
            return std::abs(part) < 1e4 ? static_cast<int>(part) : -1;
        };
        const auto day =
            Stamp::Date{{whole(parts[0]), whole(parts[1]), whole(parts[2])}}.day(DateOrder::ymd);
        times.by_row.push_back(day ? *day * day_s + parts[3] * 3600 + parts[4] * 60 + parts[5]
                                   : undefined);
    }
    return times;
}

/// A row of bare separators is a frame in which nobody was found.
Times row_times(const Table& table, const TrackHints& hints) {
    const std::vector<int>& vacant = table.cells.vacant_lines;
    Times times{hints.frames_per_s ? Scale::seconds : Scale::frames, {}};
    for (std::size_t row = 0; row < table.size(); ++row) {
        const auto skipped =
            std::ranges::lower_bound(vacant, table.cells.rows[row].line) - vacant.begin();
        times.by_row.push_back((static_cast<double>(row) + static_cast<double>(skipped)) /
                               hints.frames_per_s.value_or(1));
    }
    return times;
}

}  // namespace

Times times_of(const Table& table, const Layout& layout, const TrackHints& hints) {
    if (!layout.time && layout.calendar.empty()) return row_times(table, hints);
    if (!layout.time) return calendar_times(table, layout, layout.calendar.size(), hints);
    TrackHints for_dates = hints;
    for_dates.time_unit_s.reset();
    for_dates.frames_per_s.reset();
    std::optional<TimeColumn> dates;
    if (layout.date) dates.emplace(table, *layout.date, for_dates);
    if (dates && dates->empty()) dates.reset();

    const bool beside_dates = dates || !layout.calendar.empty();
    TrackHints for_times = hints;
    if (!hints.time_unit_s && lower_case(table.header[*layout.time]) == "timestamp")
        for_times.time_unit_s = layout.known->timestamp_unit_s;
    const TimeColumn column(table, *layout.time, for_times);
    column.check_is_whole(layout);
    Times times = column.read(layout.counts_frames, beside_dates);
    times.local = times.local && !layout.known->utc;
    if (times.scale != Scale::time_of_day || !beside_dates) return times;

    const Times days = dates ? dates->read(false, false) : calendar_times(table, layout, 3, hints);
    if (days.scale != Scale::calendar) table.fail(0, layout.date.value_or(0), "expected a date");
    for (std::size_t row = 0; row < table.size(); ++row)
        times.by_row[row] += std::floor(days.by_row[row] / day_s) * day_s;
    times.scale = Scale::calendar;
    return times;
}

}  // namespace skittish::lab
