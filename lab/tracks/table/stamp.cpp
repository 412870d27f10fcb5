#include "lab/tracks/table/stamp.hpp"

#include <chrono>

#include "common/text.hpp"
#include "lab/tracks/table/names.hpp"
#include "lab/tracks/table/numbers.hpp"

namespace skittish::lab {
namespace {

constexpr bool is_small_letter(char letter) { return letter >= 'a' && letter <= 'z'; }

/// Reads a stamp from left to right. Formats are too many to try one by one, a million times.
class StampScanner {
  public:
    explicit StampScanner(std::string_view text) : rest_(text) {}

    std::optional<Stamp> scan() {
        while (!rest_.empty()) {
            if (!take_next()) return std::nullopt;
        }
        if (fields_ == 0 && month_ == 0)
            return stamp_.clock_s ? std::optional(stamp_) : std::nullopt;
        if (fields_ + (month_ > 0 ? 1 : 0) != 3) return std::nullopt;
        stamp_.date = date();
        return stamp_;
    }

  private:
    struct Digits {
        int value = 0;
        std::size_t count = 0;
    };

    bool skip(char letter) {
        if (!rest_.starts_with(letter)) return false;
        rest_.remove_prefix(1);
        return true;
    }

    Digits take_digits(std::size_t most = 8) {
        Digits digits;
        for (; digits.count < most && !rest_.empty() && is_digit(rest_[0]); rest_.remove_prefix(1))
            digits = {10 * digits.value + (rest_[0] - '0'), digits.count + 1};
        return digits;
    }

    bool take_next() {
        const char first = rest_.front();
        if (is_digit(first)) return take_number();
        if (is_small_letter(first)) return take_word();
        const bool date_is_whole = fields_ + (month_ > 0 ? 1 : 0) == 3 || fields_ == 0;
        if (stamp_.clock_s && date_is_whole && (first == '+' || first == '-')) return take_offset();
        if (first == '.' && fields_ == 1) dotted_ = true;
        rest_.remove_prefix(1);
        return std::string_view(" ,./-_():").find(first) != std::string_view::npos;
    }

    bool take_number() {
        const Digits digits = take_digits();
        if (fields_ == 0 && digits.count == 8) {
            numbers_ = {
                {{digits.value / 10'000, 4}, {digits.value / 100 % 100}, {digits.value % 100}}};
            fields_ = 3;
            return true;
        }
        if (stamp_.clock_s || (fields_ < 3 && (!rest_.starts_with(':') || digits.count == 4))) {
            if (fields_ == 3) return false;
            numbers_.at(fields_++) = digits;
            return digits.count <= 4;
        }
        if (digits.count != 6) return take_clock(digits.value);
        const int hours = digits.value / 10'000;
        const int minutes = digits.value / 100 % 100;
        stamp_.clock_s = 3600.0 * hours + 60 * minutes + digits.value % 100 + take_fraction();
        return true;
    }

    double take_fraction() {
        if (rest_.size() < 2 || (rest_[0] != '.' && rest_[0] != ',') || !is_digit(rest_[1]))
            return 0;
        rest_.remove_prefix(1);
        double fraction = 0;
        double place = 1;
        while (!rest_.empty() && is_digit(rest_[0])) {
            place /= 10;
            fraction += place * take_digits(1).value;
        }
        return fraction;
    }

    /// Finland writes 7.30.00, and file names 07-30-00.
    bool take_clock(double hours) {
        if (rest_.empty() || std::string_view(":.-").find(rest_[0]) == std::string_view::npos)
            return false;
        const char mark = rest_[0];
        skip(mark);
        const Digits minutes = take_digits(2);
        if (minutes.count == 0 || minutes.value > 59) return false;
        if (skip(mark)) {
            const Digits seconds = take_digits(2);
            stamp_.clock_s = 3600 * hours + 60 * minutes.value + seconds.value + take_fraction();
            return seconds.count > 0 && seconds.value <= 60;
        }
        const std::size_t before = rest_.size();
        const double fraction = take_fraction();
        stamp_.two_fields = rest_.size() == before;
        stamp_.minutes_and_tenths = rest_.size() + 2 == before;
        stamp_.clock_s = (60 * hours + minutes.value + fraction) * (stamp_.two_fields ? 60 : 1);
        return true;
    }

    bool take_offset() {
        const double sign = rest_[0] == '-' ? -1 : 1;
        rest_.remove_prefix(1);
        const Digits hours = take_digits(2);
        skip(':');
        stamp_.zone_s = sign * (3600 * hours.value + 60 * take_digits(2).value);
        has_offset_ = stamp_.has_zone = true;
        return hours.count > 0 && hours.value <= 14;
    }

    bool take_word() {
        std::string word;
        for (; !rest_.empty() && is_small_letter(rest_[0]); rest_.remove_prefix(1))
            word += rest_[0];
        if ((word == "a" || word == "p") && rest_.starts_with(".m")) {
            rest_.remove_prefix(2);
            word += 'm';
        }
        if (word == "t") return true;
        if (word == "am" || word == "pm") return take_half_day(word == "pm");
        const std::string_view start = std::string_view(word).substr(0, 3);
        if (const auto month = rank_in("jan feb mar apr may jun jul aug sep oct nov dec", start)) {
            month_ = static_cast<int>(*month) + 1;
            return true;
        }
        if (rank_in("mon tue wed thu fri sat sun st nd rd th at of", start)) return true;
        return stamp_.clock_s && take_zone(word);
    }

    bool take_half_day(bool afternoon) {
        constexpr double half_day_s = 12 * 3600;
        if (!stamp_.clock_s || *stamp_.clock_s >= half_day_s + 3600) return false;
        if (*stamp_.clock_s >= half_day_s) *stamp_.clock_s -= half_day_s;
        if (afternoon) *stamp_.clock_s += half_day_s;
        stamp_.two_fields = false;
        return true;
    }

    /// These are the zones that change with the season. Any other is harmless while it is alone.
    bool take_zone(const std::string& word) {
        if (has_offset_) return true;
        constexpr auto zones =
            std::to_array<std::pair<std::string_view, int>>({{"z utc gmt wet", 0},
                                                             {"bst west cet", 1},
                                                             {"cest eet", 2},
                                                             {"eest", 3},
                                                             {"aest", 10},
                                                             {"aedt", 11},
                                                             {"nzst", 12},
                                                             {"nzdt", 13},
                                                             {"edt", -4},
                                                             {"est cdt", -5},
                                                             {"cst mdt", -6},
                                                             {"mst pdt", -7},
                                                             {"pst", -8}});
        for (const auto& [names, hours] : zones) {
            if (!rank_in(names, word)) continue;
            stamp_.zone_s = 3600 * hours;
            stamp_.has_zone = true;
            return true;
        }
        stamp_.unknown_zone = word;
        return word.size() >= 3 && word.size() <= 5 && word.ends_with('t');
    }

    [[nodiscard]] Stamp::Date date() const {
        const auto [first, second, third] = numbers_;
        const bool year_first = first.count == 4;
        if (month_ > 0)
            return {{first.value, month_, second.value},
                    year_first ? DateOrder::ymd : DateOrder::dmy};
        Stamp::Date result{{first.value, second.value, third.value}};
        if (year_first) result.order = DateOrder::ymd;
        // Nobody puts the month first with dots.
        if (!year_first && dotted_ && third.count == 4) result.order = DateOrder::dmy;
        return result;
    }

    std::string_view rest_;
    Stamp stamp_;
    std::array<Digits, 3> numbers_{};
    std::size_t fields_ = 0;
    int month_ = 0;  ///< if it is given by name
    bool dotted_ = false;
    bool has_offset_ = false;
};

}  // namespace

std::optional<int> Stamp::Date::day(DateOrder read_as) const {
    auto [year, month, day_of_month] = numbers;
    read_as = order.value_or(read_as);
    if (read_as != DateOrder::ymd) std::swap(year, day_of_month);
    if (read_as == DateOrder::mdy) std::swap(month, day_of_month);
    if (year >= 0 && year < 100) year += year < 69 ? 2000 : 1900;  // as POSIX has it
    if (year < 0 || year > 9999 || month < 1 || month > 12 || day_of_month < 1 || day_of_month > 31)
        return std::nullopt;
    const auto civil = std::chrono::year(year) / month / day_of_month;
    if (!civil.ok()) return std::nullopt;
    return static_cast<int>(std::chrono::sys_days(civil).time_since_epoch().count());
}

std::optional<Stamp> parse_stamp(std::string_view text) {
    std::string plain = lower_case(text.substr(0, 100));
    // Some systems put a no-break space before AM.
    for (const std::string_view space : {"\u00a0", "\u202f"}) {
        for (std::size_t at = 0; (at = plain.find(space)) != std::string::npos;)
            plain.replace(at, space.size(), " ");
    }
    return StampScanner(plain).scan();
}

}  // namespace skittish::lab
