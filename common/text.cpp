#include "common/text.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <memory>
#include <numeric>
#include <vector>

#include "common/synonyms.hpp"

namespace skittish {
namespace {

/// Letters to add, drop, change or swap with a neighbour, to turn `a` into `b`.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector cost(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
    std::iota(cost[0].begin(), cost[0].end(), 0);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        cost[i][0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t change = cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
            cost[i][j] = std::min({change, cost[i - 1][j] + 1, cost[i][j - 1] + 1});
            const bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
            if (swapped) cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost.back().back();
}

template <class Number>
std::optional<Number> parse_whole_text(std::string_view text) {
    text = trimmed(text);
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    Number value{};
    const char* const end = std::to_address(text.end());
    const auto [stop, error] = std::from_chars(std::to_address(text.begin()), end, value);
    if (error != std::errc{} || stop != end) return std::nullopt;
    return value;
}

}  // namespace

std::string_view trimmed(std::string_view text) {
    constexpr std::array<std::string_view, 5> blanks{" ", "\t", "\r", "\n", "\u00a0"};
    for (std::size_t before = 0; before != text.size();) {
        before = text.size();
        for (const std::string_view blank : blanks) {
            if (text.starts_with(blank)) text.remove_prefix(blank.size());
            if (text.ends_with(blank)) text.remove_suffix(blank.size());
        }
    }
    return text;
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return lower;
}

std::optional<double> parse_number(std::string_view text) {
    const auto value = parse_whole_text<double>(text);
    return value && std::isfinite(*value) ? value : std::nullopt;
}

std::optional<std::uint64_t> parse_count(std::string_view text) {
    if (const auto exact = parse_whole_text<std::uint64_t>(text)) return exact;
    const auto value = parse_number(text);
    if (!value || *value < 0 || *value > 0x1p53 || *value != std::floor(*value)) return {};
    return static_cast<std::uint64_t>(*value);
}

std::optional<std::string_view> nearest_word(std::string_view word,
                                             std::span<const std::string_view> known) {
    const std::string lower = lower_case(word.substr(0, 100));
    if (const auto same = index_of(known, lower)) return known[*same];
    if (const auto ours = synonym_among(lower, known)) return ours;
    // With more than one letter in three changed, it is another word and not a slip.
    const std::size_t letters = lower.size() - (lower.starts_with("--") ? 2 : 0);
    std::size_t least = letters < 2 ? 1 : std::clamp<std::size_t>(letters / 3, 1, 3) + 1;
    std::optional<std::string_view> nearest;
    for (const std::string_view candidate : known) {
        const std::size_t distance = edit_distance(lower, lower_case(candidate));
        if (distance < least) {
            least = distance;
            nearest = candidate;
        }
    }
    return nearest;
}

std::string one_of(std::span<const std::string_view> words) {
    std::string list;
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (i > 0) list += i + 1 == words.size() ? " or " : ", ";
        list += words[i];
    }
    return list;
}

std::string expected_one_of(std::string_view word, std::span<const std::string_view> known) {
    if (known.empty()) return "expected none here";
    constexpr std::size_t most_listed = 30;
    const std::string list = known.size() > most_listed
                                 ? "a name such as " + one_of(known.first(most_listed))
                                 : one_of(known);
    const auto nearest = nearest_word(word, known);
    return "expected " + list + (nearest ? "; did you mean " + std::string(*nearest) + "?" : "");
}

std::string excerpt(std::string_view text, std::size_t longest) {
    std::size_t length = std::min(text.size(), longest);
    const auto continues_a_character = [](char byte) {
        return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
    };
    while (length > 0 && length < text.size() && continues_a_character(text[length])) --length;
    std::string shown(text.substr(0, length));
    std::ranges::replace_if(
        shown, [](unsigned char byte) { return byte < ' ' || byte == 0x7F; }, ' ');
    return length < text.size() ? shown + "..." : shown;
}

std::string with_commas(std::uint64_t number) {
    std::string digits = std::to_string(number);
    for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
    return digits;
}

std::string csv_field(std::string text) {
    if (text.find_first_of("=+-@\t\r") == 0) text.insert(0, "'");
    if (text.find_first_of(",;\"\r\n") == std::string::npos) return text;
    std::string quoted = "\"";
    for (const char letter : text) quoted.append(letter == '"' ? 2 : 1, letter);
    return quoted + '"';
}

}  // namespace skittish
