#include "lab/tracks/table/names.hpp"

#include <array>
#include <utility>

#include "common/text.hpp"

namespace skittish::lab {
namespace {

struct UnitSize {
    std::string_view names;
    double size;
};

constexpr auto length_units = std::to_array<UnitSize>({
    {"m metre metres meter meters", 1},
    {"cm centimetres centimeters", 0.01},
    {"mm millimetres millimeters", 0.001},
    {"um µm μm micron microns", 1e-6},
    {"km kilometres kilometers", 1000},
    {"ft feet", 0.3048},
    {"in inch inches", 0.0254},
    {"yd yards", 0.9144},
});

constexpr auto time_units = std::to_array<UnitSize>({
    {"s sec secs second seconds", 1},
    {"ms msec millis millisecond milliseconds", 1e-3},
    {"us µs μs usec micros microseconds", 1e-6},
    {"ns nanoseconds", 1e-9},
    {"min mins minute minutes", 60},
    {"h hr hrs hour hours", 3600},
    {"d day days", 86'400},
});

std::optional<double> size_of_unit(std::span<const UnitSize> units, std::string_view unit) {
    for (const auto& [names, size] : units) {
        if (rank_in(names, unit)) return size;
    }
    return std::nullopt;
}

enum class Letter : std::uint8_t { other, digit, small, capital };

Letter class_of(unsigned char byte) {
    if (byte >= '0' && byte <= '9') return Letter::digit;
    if (byte >= 'A' && byte <= 'Z') return Letter::capital;
    return (byte >= 'a' && byte <= 'z') || byte > 0x7F ? Letter::small : Letter::other;
}

/// Split at punctuation, between letters and digits, and at the humps of camelCase.
std::vector<std::string> words_in_name(std::string_view name) {
    std::vector<std::string> words;
    Letter last = Letter::other;
    for (std::size_t i = 0; i < name.size(); ++i) {
        if (name.substr(i).starts_with("\u00a0")) {
            ++i;
            last = Letter::other;
            continue;
        }
        const Letter now = class_of(static_cast<unsigned char>(name[i]));
        const bool continues = now == last || (last == Letter::capital && now == Letter::small);
        if (now != Letter::other && !continues) words.emplace_back();
        if (now != Letter::other) words.back() += name[i];
        last = now;
    }
    return words;
}

}  // namespace

std::optional<std::size_t> rank_in(std::string_view words, std::string_view word) {
    for (std::size_t rank = 0; !words.empty(); ++rank) {
        const std::string_view first = words.substr(0, words.find(' '));
        if (first == word) return rank;
        words.remove_prefix(std::min(first.size() + 1, words.size()));
    }
    return std::nullopt;
}

std::optional<double> metres_in(std::string_view unit) { return size_of_unit(length_units, unit); }
std::optional<double> seconds_in(std::string_view unit) { return size_of_unit(time_units, unit); }
bool is_pixels(std::string_view unit) { return rank_in("px pix pixel pixels", unit).has_value(); }
bool is_degrees(std::string_view unit) {
    return rank_in("° deg degree degrees dd", unit).has_value();
}

ColumnName::ColumnName(std::string_view name) {
    // NetLogo's [step] is a name in brackets, and no unit.
    const std::size_t bracket = std::min(name.find_first_of("([", 1), name.size());
    words = words_in_name(name.substr(0, bracket));
    for (const std::string& word : words_in_name(name.substr(bracket))) unit += lower_case(word);
    // In x[3] and y(1), the brackets hold an animal.
    if (parse_count(unit)) words.push_back(std::exchange(unit, ""));
    if (words.size() > 1 && unit.empty()) {
        const std::string last = lower_case(words.back());
        // A lone letter may name an animal, as in x_d.
        const bool is_unit = metres_in(last) || is_pixels(last) || is_degrees(last) ||
                             (seconds_in(last) && lower_case(words.front()).size() > 1) ||
                             (seconds_in(last) && lower_case(words.front()) == "t");
        if (is_unit) {
            unit = last;
            words.pop_back();
            if (words.size() > 1 && lower_case(words.back()) == "in") words.pop_back();
        }
    }
    for (const std::string& word : words) key += lower_case(word);
}

}  // namespace skittish::lab
