#include "lab/tracks/files.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <fstream>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "common/os/output_file.hpp"
#include "common/text.hpp"
#include "lab/tracks/table/known_layouts.hpp"
#include "lab/tracks/table/table.hpp"
#include "lab/tracks/table/text.hpp"

namespace skittish::lab {
namespace {

namespace fs = std::filesystem;
using FileNames = std::vector<std::string>;

/// What people and trackers keep beside their tracks.
constexpr std::string_view companion_names =
    ".{}|~${}|readme{}|licen{}|{}id_probabilities.csv|areas{}.csv|{}.areas.csv|{}_skeleton.csv|"
    "{}reference-data.csv";
/// Folders in which one program keeps the same tracks, the most finished first: idtracker.ai 5 and
/// 6, and then 4.
constexpr auto same_tracks =
    std::to_array<std::string_view>({"validated_csv", "without_gaps_csv", "trajectories_csv",
                                     "with_gaps_csv", "trajectories_wo_gaps", "trajectories"});

std::string start_of_file(const std::string& path, std::size_t bytes) {
    std::string start(bytes, '\0');
    std::ifstream file(path, std::ios::binary);
    file.read(start.data(), std::ssize(start));
    start.resize(static_cast<std::size_t>(file.gcount()));
    return start;
}

bool is_companion(const std::string& name) {
    return std::ranges::any_of(patterns_in(companion_names), [&](std::string_view pattern) {
        return match_name(pattern, name).has_value();
    });
}

struct FolderContents {
    FileNames tracks;
    FileNames other_tables;
    FileNames other_files;
    FileNames folders;
};

FolderContents contents_of(const std::string& folder, const TrackHints& hints) {
    std::error_code error;
    std::set<fs::path> paths;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, error))
        paths.insert(entry.path());
    if (error) throw InputError({folder}, "cannot read the folder: " + error.message());
    FolderContents contents;
    for (const fs::path& path : paths) {
        const std::string name = path.filename().string();
        const auto is_named = [&](std::string_view pattern) {
            return match_name(pattern, name).has_value();
        };
        if (is_companion(name)) continue;
        if (fs::is_directory(fs::symlink_status(path, error))) contents.folders.push_back(path);
        if (!fs::is_regular_file(path, error)) continue;
        if (has_extension(name, ".herd")) {
            contents.tracks.push_back(path);
        } else if (std::ranges::none_of(patterns_in("{}.csv|{}.tsv|{}.txt|{}.tab|{}.dat|{}.gpx"),
                                        is_named)) {
            contents.other_files.push_back(path);
        } else {
            const bool is_other = is_table_of_other_things(start_of_file(path, 1U << 20U), hints);
            (is_other ? contents.other_tables : contents.tracks).push_back(path);
        }
    }
    return contents;
}

/// The folders that hold tracks: this one, or else the nearest below it on each branch.
std::map<fs::path, FolderContents> folders_of_tracks(const std::string& top,
                                                     const TrackHints& hints) {
    constexpr int deepest = 3;
    std::map<fs::path, FolderContents> found;
    FileNames level{top};
    for (int depth = 0; depth <= deepest; ++depth) {
        for (const std::string& folder : std::exchange(level, {})) {
            FolderContents contents = contents_of(folder, hints);
            if (contents.tracks.empty()) {
                level.insert(level.end(), contents.folders.begin(), contents.folders.end());
            } else {
                found.emplace(folder, std::move(contents));
            }
        }
    }
    // Of the same tracks at several stages, only the last is kept.
    std::set<fs::path> superseded;
    for (const auto& [folder, contents] : found) {
        const auto stage = index_of(same_tracks, folder.filename().string());
        for (std::size_t better = 0; better < stage.value_or(0); ++better) {
            if (found.contains(folder.parent_path() / same_tracks.at(better)))
                superseded.insert(folder);
        }
    }
    for (const fs::path& folder : superseded) found.erase(folder);
    return found;
}

FileNames tracks_in_folder(const std::string& folder, const TrackHints& hints, Warnings& warnings) {
    const auto found = folders_of_tracks(folder, hints);
    if (found.size() > 1) {
        throw InputError({folder},
                         fmt::format("there are tracks in {} folders below this one, such "
                                     "as {} and {}; name those to read",
                                     found.size(), found.begin()->first.string(),
                                     found.rbegin()->first.string()));
    }
    if (found.empty()) {
        const FolderContents contents = contents_of(folder, hints);
        // Reading them will say what they lack.
        if (!contents.other_tables.empty()) return contents.other_tables;
        for (const std::string& file : contents.other_files)
            check_is_text(file, start_of_file(file, 16));
        throw InputError({folder}, "expected files that end in .csv, .tsv, .txt, .gpx or .herd");
    }
    for (const std::string& file : found.begin()->second.other_tables)
        warnings.add({file}, "left out, since its header names no position");
    return found.begin()->second.tracks;
}

}  // namespace

std::vector<std::string> track_files(const std::vector<std::string>& paths, const TrackHints& hints,
                                     Warnings& warnings) {
    FileNames files;
    for (const std::string& path : paths) {
        std::error_code absent;
        const auto some = fs::is_directory(path, absent) ? tracks_in_folder(path, hints, warnings)
                                                         : std::vector{path};
        files.insert(files.end(), some.begin(), some.end());
    }
    // A shell's *.csv takes in whatever lies beside the tracks.
    const std::set<std::string> all(files.begin(), files.end());
    std::erase_if(files, [&](const std::string& file) {
        const std::string filtered = fs::path(file).replace_extension().string() + "_filtered.csv";
        if (all.contains(filtered)) {
            warnings.add({file}, "left out in favour of " + filtered);
            return true;
        }
        std::error_code absent;
        return all.size() > 1 && is_companion(fs::path(file).filename()) &&
               fs::is_regular_file(file, absent) &&
               is_table_of_other_things(start_of_file(file, 1U << 20U), hints);
    });
    return files;
}

bool is_recording_file(const std::string& path) {
    std::error_code absent;
    return has_extension(path, ".herd") ||
           (fs::is_regular_file(path, absent) && start_of_file(path, 15) == "SQLite format 3");
}

std::string bytes_of_table(const std::string& path, const TrackHints& hints) {
    const std::string source = path == "-" ? "/dev/stdin" : path;
    std::ifstream file(source, std::ios::binary);
    if (!file)
        throw InputError({path}, "cannot read it: " + std::generic_category().message(errno));
    std::error_code unknown;
    const std::size_t size = fs::file_size(source, unknown);
    if (!unknown) {
        check_is_text(path, start_of_file(source, 16));
        check_table_bytes(path, size, hints);
    }
    // Pages that are reserved and never written cost nothing, where growing would copy them all.
    std::string bytes;
    bytes.reserve(unknown ? most_table_bytes : size);
    for (std::string block(1U << 16U, '\0'); file;) {
        file.read(block.data(), std::ssize(block));
        const auto count = static_cast<std::size_t>(file.gcount());
        check_table_bytes(path, bytes.size() + count, hints);
        bytes.append(block, 0, count);
    }
    if (file.bad()) throw InputError({path}, "cannot read it to the end");
    return bytes;
}

std::optional<double> frame_rate_beside(const std::string& path) {
    const fs::path attributes = fs::path(path).parent_path() / "attributes.json";
    std::error_code absent;
    if (!path.ends_with("trajectories.csv") || !fs::is_regular_file(attributes, absent))
        return std::nullopt;
    const auto json = nlohmann::json::parse(start_of_file(attributes, 1U << 20U), nullptr, false);
    const auto rate = json.find("frames_per_second");
    if (rate == json.end() || !rate->is_number() || *rate <= 0) return std::nullopt;
    return rate->get<double>();
}

}  // namespace skittish::lab
