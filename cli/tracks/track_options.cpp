#include "cli/tracks/track_options.hpp"

#include <filesystem>

#include "common/text.hpp"
#include "lab/tracks/files.hpp"

namespace skittish::cli {
namespace {

template <class Value>
void declare_choice(Options& options, const std::string& name, std::optional<Value>& target,
                    const std::vector<std::pair<std::string_view, Value>>& choices,
                    const std::string& help) {
    std::vector<std::string_view> words;
    std::string type;
    for (const auto& [word, value] : choices) {
        words.push_back(word);
        type.append(type.empty() ? "" : "|").append(word);
    }
    const auto take = [=, &target](const std::string& given) {
        const auto chosen = index_of(words, lower_case(given));
        if (!chosen) throw InputError({name + " " + excerpt(given)}, expected_one_of(given, words));
        target = choices[*chosen].second;
    };
    options.value(name, type, take, help);
}

}  // namespace

void declare_hints(Options& options, lab::TrackHints& hints) {
    options.text("--id", "COLUMN", hints.id, "The column that names the animal");
    options.text("--kind-column", "COLUMN", hints.kind, "The column that gives its kind");
    options.text("--trial", "COLUMN|none", hints.trial, "The column that separates trials");
    options.text("--time", "COLUMN|row", hints.time,
                 "The column of times or frames; row counts the rows");
    options.text("--date", "COLUMN", hints.date, "The column of dates, if they have their own");
    const Option x = options.text("--x", "COLUMN", hints.x, "The column of x");
    const Option y = options.text("--y", "COLUMN", hints.y, "The column of y");
    for (const Option& degrees :
         {options.text("--lon", "COLUMN", hints.longitude, "The column of longitude"),
          options.text("--lat", "COLUMN", hints.latitude, "The column of latitude")}) {
        degrees.excludes(x);
        degrees.excludes(y);
    }
    options.list("--part", "A,B|none", hints.parts,
                 "The body parts whose mean is the position (the centre, or the steadiest)");
    options.number("--min-likelihood", "P", hints.least_likelihood, 0, 1,
                   "Leave out a point whose likelihood is below this (0.6)");
    options.list("--columns", "A,B,...", hints.header, "The header, for a file that has none");
    options.number("--fps", "HZ", hints.frames_per_s, 1e-6, 1e5, "Frames a second");
    options.number("--scale", "M", hints.metres_per_unit, 1e-9, 1e6,
                   "Metres in one unit of x and y, such as a pixel");
    declare_choice(options, "--time-unit", hints.time_unit_s,
                   {{"ns", 1e-9},
                    {"us", 1e-6},
                    {"ms", 1e-3},
                    {"s", 1},
                    {"min", 60},
                    {"h", 3600},
                    {"d", 86'400}},
                   "The unit of times that are plain numbers (s)");
    using enum lab::DateOrder;
    declare_choice(options, "--date-order", hints.date_order,
                   {{"dmy", dmy}, {"mdy", mdy}, {"ymd", ymd}},
                   "How to read a date such as 04/06/14");
    declare_choice(options, "--decimal", hints.decimal_mark, {{"point", '.'}, {"comma", ','}},
                   "The decimal mark");
    options.text("--encoding", "NAME", hints.encoding,
                 "The encoding of tables with no byte-order mark, such as Windows-1252 (UTF-8)");
    declare_choice(options, "--files", hints.grouping,
                   {{"together", lab::Grouping::together}, {"apart", lab::Grouping::apart}},
                   "Whether the files are one herd (only those of one animal each)");
    options.number("--max-speed", "V", hints.top_speed, 1e-9, 1e18,
                   "Drop a fix that is reached and left faster than this (by the file's speeds)");
    options.number("--resample", "S", hints.resample_s, 1e-6, 1e9,
                   "Interpolate every animal to one clock with this step");
    options.number("--bridge", "S", hints.bridge_s, 0, 1e9,
                   "Interpolate across gaps up to this long");
    options.flag("--large", hints.large, "Read tables of up to 1 GiB, whatever memory that takes");
}

void check_not_a_source(const std::string& out, const std::vector<std::string>& sources,
                        const lab::TrackHints& hints) {
    std::error_code absent;
    if (!std::filesystem::exists(out, absent)) return;
    Warnings ignored_warnings;
    for (const std::string& file : lab::track_files(sources, hints, ignored_warnings)) {
        if (std::filesystem::equivalent(file, out, absent))
            throw InputError({out}, "expected a name to write to, but this file is being read");
    }
}

}  // namespace skittish::cli
