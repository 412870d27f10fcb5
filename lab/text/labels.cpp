#include "lab/text/labels.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "lab/text/unicode.hpp"

namespace skittish::lab {
namespace {

std::size_t columns_in(std::u32string_view text) {
    std::size_t columns = 0;
    for (const char32_t character : text) columns += columns_of(character);
    return columns;
}

std::u32string without_controls(std::string_view name) {
    std::u32string text = code_points(name);
    std::ranges::replace_if(
        text, [](char32_t character) { return class_of(character) == CharacterClass::control; },
        U' ');
    return text;
}

/// How many of these characters fit in `width` columns.
template <class Iterator>
std::size_t count_that_fits(Iterator first, const Iterator& last, std::size_t width) {
    std::size_t count = 0;
    for (std::size_t used = 0; first != last && (used += columns_of(*first)) <= width; ++first)
        ++count;
    return count;
}

std::u32string cut_to(std::u32string_view text, std::size_t width) {
    if (columns_in(text) <= width) return std::u32string(text);
    return std::u32string(text.substr(0, count_that_fits(text.begin(), text.end(), width - 1))) +
           U'…';
}

/// `name` in `width` columns, with the character at `telling` and some on each side of it.
std::u32string cut_around(std::u32string_view name, std::size_t telling, std::size_t width) {
    constexpr std::size_t context = 4;
    if (columns_in(name) <= width || columns_in(name.substr(0, telling + context)) < width)
        return cut_to(name, width);
    const std::u32string head = cut_to(name, width / 3 + 1);
    const std::size_t room = width - columns_in(head);
    const std::size_t end = name.size() - count_that_fits(name.rbegin(), name.rend(), room);
    std::size_t start = std::min(end, telling - std::min(telling, context / 2));
    // A label reads best from the start of a word.
    if (const std::size_t gap = name.find_first_of(U" /", start); gap < telling) start = gap + 1;
    return head + cut_to(name.substr(start), room);
}

std::size_t shared_start(std::u32string_view one, std::u32string_view other) {
    return static_cast<std::size_t>(std::ranges::mismatch(one, other).in1 - one.begin());
}

}  // namespace

std::size_t label_width(std::string_view label) { return columns_in(code_points(label)); }

std::vector<std::string> distinct_labels(const std::vector<std::string>& names, std::size_t width) {
    // In sorted order, the name that shares the longest start with another stands beside it.
    const std::set<std::string> different(names.begin(), names.end());
    std::vector<std::u32string> sorted;
    sorted.reserve(different.size());
    for (const std::string& name : different) sorted.push_back(without_controls(name));

    const auto labels_in = [&](std::size_t columns) {
        std::map<std::string, std::string> labels;
        for (const std::string& name : different) {
            const std::size_t i = labels.size();
            const std::size_t telling =
                std::max(i > 0 ? shared_start(sorted[i], sorted[i - 1]) : 0,
                         i + 1 < sorted.size() ? shared_start(sorted[i], sorted[i + 1]) : 0);
            labels[name] = to_utf8(cut_around(sorted[i], telling, columns));
        }
        return labels;
    };
    std::map<std::string, std::string> label_of = labels_in(width);
    std::set<std::string> seen;
    const bool numbered = std::ranges::any_of(
        label_of, [&](const auto& entry) { return !seen.insert(entry.second).second; });
    if (numbered) label_of = labels_in(width - std::to_string(names.size()).size() - 2);

    std::vector<std::string> labels;
    labels.reserve(names.size());
    std::size_t number = 0;
    for (const std::string& name : names) {
        const bool counts = numbered && !name.empty();
        labels.push_back((counts ? std::to_string(++number) + ": " : "") + label_of.at(name));
    }
    return labels;
}

std::string wrapped_label(std::string_view label, std::size_t width) {
    const std::u32string whole = code_points(label);
    std::u32string_view rest = whole;
    std::string lines;
    while (columns_in(rest) > width) {
        const std::size_t fitting = count_that_fits(rest.begin(), rest.end(), width);
        const std::size_t space = rest.rfind(U' ', fitting);
        const bool at_space = space != std::u32string_view::npos && space > 0;
        lines += to_utf8(rest.substr(0, at_space ? space : fitting)) + '\n';
        rest.remove_prefix(at_space ? space + 1 : fitting);
    }
    return lines + to_utf8(rest);
}

}  // namespace skittish::lab
