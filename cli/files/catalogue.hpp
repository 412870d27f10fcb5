#pragma once

#include <array>
#include <string_view>

/// What ships with Skittish, for `list` and `new`.
namespace skittish::cli {

struct Category {
    std::string_view folder;
    std::string_view singular;
    std::string_view starter;  ///< the one to copy if the user names only the kind
    std::string_view use;
};

/// A name that is in several categories means the one in the first.
inline constexpr auto categories = std::to_array<Category>({
    {"scenarios", "scenario", "meadow", "skittish run NAME"},
    {"species", "species", "sheep", R"(<herd species="NAME">)"},
    {"brains", "brain", "grazer", R"(<herd brain="NAME">)"},
    {"python", "python", "wolf", "skittish new python/NAME"},
    {"experiments", "experiment", "survival", "skittish sweep NAME"},
    {"studies", "study", "swarm-moods", "skittish study NAME"},
    {"figures", "figure", "sheep", R"(<species figure="NAME">)"},
    {"tunings", "tuning", "driven-ewes", R"(<tuning file="NAME">)"},
    {"presets", "presets", "law-final", R"(<swarm presets="NAME">)"},
    {"shapes", "shape", "star", R"(<formation shape="NAME">)"},
});

/// By its folder's name or its singular. Null if there is none.
inline const Category* find_category(std::string_view kind) {
    for (const Category& category : categories) {
        if (kind == category.folder || kind == category.singular) return &category;
    }
    return nullptr;
}

}  // namespace skittish::cli
