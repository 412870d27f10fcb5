#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <ranges>
#include <span>
#include <string>
#include <string_view>

namespace skittish {

/// Without the white space around it, no-break spaces included.
std::string_view trimmed(std::string_view text);
std::string lower_case(std::string_view text);

/// The whole of `text` as a finite decimal number, whatever the locale.
std::optional<double> parse_number(std::string_view text);
/// The whole of `text` as a whole number: "12", but also "12.0" and "1e3".
std::optional<std::uint64_t> parse_count(std::string_view text);

/// The known word that `word` is most likely a slip for, if any is close.
std::optional<std::string_view> nearest_word(std::string_view word,
                                             std::span<const std::string_view> known);
/// "a, b or c"
std::string one_of(std::span<const std::string_view> words);
/// "did you mean a? Expected a, b or c"
std::string expected_one_of(std::string_view word, std::span<const std::string_view> known);

/// Safe to print: short, and with control characters replaced.
std::string excerpt(std::string_view text, std::size_t longest = 60);
/// "12,345"
std::string with_commas(std::uint64_t number);
/// Quoted if need be, and never a formula to a spreadsheet.
std::string csv_field(std::string text);

/// The position of `item` in `items`.
template <std::ranges::range Items, class Item>
std::optional<std::size_t> index_of(const Items& items, const Item& item) {
    const auto found = std::ranges::find(items, item);
    if (found == std::ranges::end(items)) return std::nullopt;
    return static_cast<std::size_t>(found - std::ranges::begin(items));
}

/// The position of `item` in `items`, where it is added if it is new.
template <class Items, class Item>
std::size_t intern(Items& items, const Item& item) {
    if (const auto index = index_of(items, item)) return *index;
    items.emplace_back(item);
    return items.size() - 1;
}

}  // namespace skittish
