#include "lab/tracks/table/known_layouts.hpp"

#include <ranges>

#include "common/text.hpp"

namespace skittish::lab {
namespace {

constexpr std::string_view behaviorspace_advice =
    "expected BehaviorSpace's table output, with reporters such as [xcor] of turtle 0 and [ycor] "
    "of turtle 0 for each animal";

/// The first row that fits is taken. Above each is the source that it was checked against.
constexpr auto known_layouts = std::to_array<KnownLayout>({
    // TRex's manual, "File formats". Its timestamp counts microseconds.
    {.program = "TRex",
     .signature = "{axis}#{}",
     .positions = "{axis}#{part}|{axis}",
     .unnamed_part = "head",
     .times = "time timestamp",
     .timestamp_unit_s = 1e-6,
     .exact_frames = true,
     .unscaled = true,
     .remark = "TRex's centimetres are right only if its cm_per_pixel was set"},
    // sleap-io, io/csv.py: the "frames" format, and then "sleap" and "instances".
    {.program = "SLEAP",
     .signature = "frame_idx|inst0.{}.{axis}",
     .readable = false,
     .advice = "SLEAP's instances are in no fixed order; export an analysis CSV, which has a row "
               "for each track"},
    {.program = "SLEAP",
     .signature = "frame_idx|{}.{axis}|{}score",
     .positions = "{part}.{axis}",
     .ids = "track",
     .unscaled = true},
    // DeepLabCut 3.0. The header's rows are joined by slashes. Landmarks belong to "single".
    {.program = "DeepLabCut",
     .signature = "coords|{}/{axis}",
     .positions = "{animal}/{part}/{axis}|{part}/{axis}",
     .not_an_animal = "single",
     .frames = "coords",
     .unscaled = true},
    // AnimalTA, Coos_loader_saver.py: a fixed number of animals, and then a changing one.
    {.program = "AnimalTA",
     .signature = "{axis}_arena{}_{}",
     .positions = "{axis}_arena{trial}_{animal}",
     .exact_frames = true,
     .unscaled = true,
     .lost = -1000},
    {.program = "AnimalTA",
     .signature = "frame|arena|ind|{axis}",
     .ids = "ind",
     .exact_frames = true,
     .unscaled = true,
     .lost = -1000},
    // Bonsai, CsvWriter.cs and ConnectedComponent.cs. A region with no area may be at 0, 0.
    {.program = "Bonsai",
     .signature = "{}centroid.{axis}",
     .positions = "{animal}centroid.{axis}",
     .unscaled = true,
     .rows_are_frames = true,
     .lost = 0},
    {.program = "Bonsai", .signature = "value{}.{axis}", .unscaled = true, .rows_are_frames = true},
    {.program = "Bonsai", .signature = "item{}.{axis}", .unscaled = true, .rows_are_frames = true},
    // idtracker.ai 6.0, which writes no time if it does not know the frame rate.
    {.program = "idtracker.ai", .signature = "{axis}1|y1", .rows_are_frames = true},
    // NetLogo, TableExporter.scala. The other outputs have no row for each run and step.
    {.program = "NetLogo",
     .signature = "[all run data]",
     .readable = false,
     .advice = behaviorspace_advice},
    {.program = "NetLogo",
     .signature = "[reporter]|[step]",
     .readable = false,
     .advice = behaviorspace_advice},
    {.program = "NetLogo",
     .signature = "[run number]|[step]",
     .positions = "[{axis}cor] of {animal}",
     .times = "",
     .frames = "step",
     .ids = "who",
     .kinds = "breed",
     .unscaled = true,
     .wraps = true,
     .advice = behaviorspace_advice},
    {.program = "NetLogo",
     .signature = "who|{axis}cor",
     .ids = "who",
     .kinds = "breed kind species",
     .unscaled = true,
     .wraps = true},
    // Agents.jl, collect.jl. Its count of steps is called time from version 6.
    {.program = "Agents.jl",
     .signature = "id|pos",
     .times = "",
     .frames = "step time",
     .unscaled = true,
     .wraps = true},
    // The Movebank Attribute Dictionary. Its web service and R spell the names with _ or a dot.
    {.program = "Movebank",
     .signature = "location{}long|timestamp",
     .times = "timestamp",
     .frames = "",
     .ids = "individuallocalidentifier individualid taglocalidentifier tagid",
     .utc = true},
});
constexpr KnownLayout unknown_layout;

std::string_view without_unit(std::string_view name) {
    const std::size_t bracket = name.find_last_of("([");
    const bool has_unit = bracket != 0 && bracket != std::string_view::npos &&
                          (name.ends_with(')') || name.ends_with(']'));
    return has_unit ? trimmed(name.substr(0, bracket)) : name;
}

void keep_field(std::string_view field, std::string_view text, NameFields& fields) {
    if (field == "animal") fields.animal = text;
    if (field == "part") fields.part = text;
    if (field == "trial") fields.trial = text;
}

}  // namespace

std::vector<std::string_view> patterns_in(std::string_view list) {
    std::vector<std::string_view> patterns;
    for (const auto pattern : std::views::split(list, '|'))
        patterns.emplace_back(pattern.begin(), pattern.end());
    return patterns;
}

std::optional<NameFields> match_name(std::string_view pattern, std::string_view name,
                                     std::string_view axis) {
    std::string filled(pattern);
    constexpr std::string_view axis_field = "{axis}";
    if (const std::size_t at = filled.find(axis_field); at != std::string::npos)
        filled.replace(at, axis_field.size(), axis);
    pattern = filled;
    name = without_unit(name);
    const std::string lower = lower_case(name);
    const auto take_literal = [&] {
        const std::string_view literal = pattern.substr(0, pattern.find('{'));
        pattern.remove_prefix(literal.size());
        return literal;
    };

    const std::string_view start = take_literal();
    if (!lower.starts_with(start)) return std::nullopt;
    NameFields fields;
    std::size_t done = start.size();
    while (!pattern.empty()) {
        const std::string_view field = pattern.substr(1, pattern.find('}') - 1);
        pattern.remove_prefix(field.size() + 2);
        const std::string_view literal = take_literal();
        // A field is as short as it can be, but the last must reach the pattern's end.
        const std::size_t at = pattern.empty() ? lower.rfind(literal) : lower.find(literal, done);
        if (at == std::string::npos || at < done) return std::nullopt;
        keep_field(field, name.substr(done, at - done), fields);
        done = at + literal.size();
    }
    return done == name.size() ? std::optional(fields) : std::nullopt;
}

const KnownLayout& known_layout_of(std::span<const std::string> header) {
    const auto is_in_header = [&](std::string_view pattern) {
        return std::ranges::any_of(
            header, [&](const std::string& name) { return match_name(pattern, name).has_value(); });
    };
    for (const KnownLayout& layout : known_layouts) {
        if (std::ranges::all_of(patterns_in(layout.signature), is_in_header)) return layout;
    }
    return unknown_layout;
}

}  // namespace skittish::lab
