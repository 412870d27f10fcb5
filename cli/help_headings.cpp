#include "cli/help_headings.hpp"

#include <array>
#include <span>

#include "common/text.hpp"

namespace skittish::cli {
namespace {

struct Heading {
    std::string_view title;
    std::string_view names;  ///< with spaces between
};

constexpr auto command_headings = std::to_array<Heading>({
    {"Run and watch", "run view export resume"},
    {"Make your own", "list new check"},
    {"Measure", "plot analyze import bench"},
    {"Experiment", "sweep fit forecast study"},
    {"Use many processes and hosts", "world brain status launch supervise"},
});

constexpr auto option_headings = std::to_array<Heading>({
    {"Speed, with the same result", "--threads --simd --ranks --warm-up"},
    {"Brains and other programs",
     "--brains --outside --listen --address-file --key-file --wait --no-control --realtime"},
    {"Hosts", "--hosts --hostfile --slurm --program"},
});

struct Listing {
    std::optional<std::string_view> title;
    std::size_t place = 0;
};

/// A name that is under no heading has no title, and comes last.
Listing listing_of(std::string_view name, std::span<const Heading> headings) {
    std::size_t place = 0;
    for (const Heading& heading : headings) {
        for (const auto listed : std::views::split(heading.names, ' ')) {
            if (std::ranges::equal(listed, name)) return {heading.title, place};
            ++place;
        }
    }
    return {std::nullopt, place};
}

}  // namespace

std::string_view heading_of_command(std::string_view name) {
    return listing_of(name, command_headings).title.value_or("Other commands");
}

std::size_t place_in_help(std::string_view name) {
    return listing_of(name, command_headings).place;
}

std::optional<std::string_view> heading_of_option(std::string_view name) {
    return listing_of(name, option_headings).title;
}

}  // namespace skittish::cli
