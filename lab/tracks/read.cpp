#include "lab/tracks/read.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <fstream>
#include <map>
#include <set>
#include <utility>

#include "common/os/output_file.hpp"
#include "common/text.hpp"
#include "lab/tracks/frames.hpp"
#include "lab/tracks/logbook/logbook.hpp"

namespace skittish::lab {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> tables_in_folder(const std::string& folder) {
    std::vector<std::string> files;
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
        const std::string name = lower_case(entry.path().filename().string());
        const bool is_table = std::ranges::any_of(
            std::array{".csv", ".tsv", ".txt", ".tab", ".dat", ".herd"},
            [&](std::string_view extension) { return has_extension(name, extension); });
        const bool is_other =
            std::ranges::any_of(std::array{".", "~$", "readme", "licen"},
                                [&](std::string_view start) { return name.starts_with(start); });
        if (is_table && !is_other && entry.is_regular_file(error))
            files.push_back(entry.path().string());
    }
    if (files.empty()) {
        throw InputError({folder}, error ? "cannot read the folder: " + error.message()
                                         : "expected files that end in .csv, .tsv, .txt or .herd");
    }
    std::ranges::sort(files);
    return files;
}

bool is_recording_file(const std::string& path) {
    std::error_code absent;
    if (has_extension(path, ".herd")) return true;
    if (!fs::is_regular_file(path, absent)) return false;
    std::string start(15, '\0');
    std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
    return start == "SQLite format 3";
}

std::string bytes_of_table(const std::string& path) {
    std::ifstream file(path == "-" ? "/dev/stdin" : path, std::ios::binary);
    if (!file)
        throw InputError({path}, "cannot read it: " + std::generic_category().message(errno));
    std::string bytes;
    std::error_code unknown;
    if (const auto size = fs::file_size(path, unknown); size <= most_table_bytes)
        bytes.reserve(size);
    for (std::string block(1U << 16U, '\0'); file && bytes.size() <= most_table_bytes;) {
        file.read(block.data(), std::ssize(block));
        bytes.append(block, 0, static_cast<std::size_t>(file.gcount()));
    }
    if (file.bad()) throw InputError({path}, "cannot read it to the end");
    return bytes;
}

/// Those that have any fix. `alone` is whether that is all there is to read.
std::vector<Logbook> logbooks_in(const std::string& name, std::string bytes, bool alone,
                                 const TrackHints& hints, Warnings& warnings) {
    const Table table = parse_table(name, std::move(bytes), hints);
    std::vector<Logbook> books = logbooks_of(table, hints, warnings);
    std::erase_if(books, [](const Logbook& book) { return book.entries.empty(); });
    if (books.empty()) {
        const std::string message = "no row under this header has both a time and a position";
        if (alone) throw InputError(table.header_place, message);
        warnings.add(table.header_place, message);
    }
    return books;
}

Survey finished_survey(Logbook book, const TrackHints& hints, Warnings& warnings) {
    for (Tracks::Animal& animal : book.survey.animals) {
        if (animal.name.empty()) animal.name = fs::path(book.survey.name).stem().string();
    }
    if (book.geographic) project(book, warnings);
    settle_animals(book, hints);
    clean(book, hints);
    return synchronised(std::move(book), hints);
}

/// Animals that have no id are named after their files.
Logbook joined_logbooks(std::vector<Logbook> parts) {
    if (parts.size() == 1) return std::move(parts.front());
    std::set<fs::path> folders;
    for (const Logbook& part : parts) folders.insert(fs::path(part.survey.name).parent_path());
    const std::string first = parts.front().survey.name;
    Logbook whole = parts.front();
    Survey& survey = whole.survey;
    whole.entries.clear();
    survey.animals.clear();
    survey.repairs = {};
    survey.files = parts.size();
    survey.name = folders.size() == 1 && !folders.begin()->empty()
                      ? folders.begin()->string()
                      : fmt::format("{} and {} more", first, parts.size() - 1);
    for (Logbook& part : parts) {
        if (part.geographic != whole.geographic || part.time_scale != whole.time_scale ||
            part.survey.length_unit != survey.length_unit) {
            throw InputError({part.survey.name},
                             fmt::format("expected times and positions of the same sort as in {}, "
                                         "since they make one herd; or give --files apart",
                                         first));
        }
        const fs::path path(part.survey.name);
        for (TimedSighting entry : std::exchange(part.entries, {})) {
            entry.sighting.animal += static_cast<AnimalId>(survey.animals.size());
            whole.entries.push_back(entry);
        }
        for (Tracks::Animal& animal : part.survey.animals) {
            if (animal.name.empty())
                animal.name = (folders.size() == 1 ? path.stem() : path).string();
            survey.animals.push_back(std::move(animal));
        }
        survey.repairs += part.survey.repairs;
        survey.has_conduct = survey.has_conduct && part.survey.has_conduct;
    }
    return whole;
}

/// Files of one animal each make a herd for each folder, or one in all if each has its own folder.
/// If two name the same animal, they are separate outings instead.
std::vector<std::vector<Logbook>> herds_among(std::vector<Logbook> singles) {
    std::map<fs::path, std::vector<Logbook>> by_folder;
    std::set<fs::path> folders;
    for (const Logbook& book : singles) folders.insert(fs::path(book.survey.name).parent_path());
    const bool folder_each = folders.size() == singles.size();
    for (Logbook& book : singles) {
        const fs::path folder = folder_each ? "" : fs::path(book.survey.name).parent_path();
        by_folder[folder].push_back(std::move(book));
    }
    std::vector<std::vector<Logbook>> herds;
    for (auto& [folder, books] : by_folder) {
        std::set<std::pair<std::string, std::string>> seen;
        const bool distinct = std::ranges::all_of(books, [&](const Logbook& book) {
            const Tracks::Animal& animal = book.survey.animals.front();
            return animal.name.empty() || seen.emplace(animal.name, animal.kind).second;
        });
        if (distinct) herds.emplace_back();
        for (Logbook& book : books)
            (distinct ? herds.back() : herds.emplace_back()).push_back(std::move(book));
    }
    return herds;
}

/// Once for each sort of unit, however many files have it.
void warn_of_units(std::span<const Survey> surveys, Warnings& warnings) {
    const auto unscaled = std::ranges::find_if(
        surveys, [](const Survey& survey) { return survey.length_unit != "m"; });
    if (unscaled != surveys.end()) {
        warnings.add({unscaled->name},
                     "lengths are in the file's own units, such as pixels; for metres, give the "
                     "size of one with --scale");
    }
    const auto untimed = std::ranges::find(surveys, "frame", &Survey::time_unit);
    if (untimed != surveys.end())
        warnings.add({untimed->name}, "times are in frames; for seconds, give the rate with --fps");
}

}  // namespace

std::vector<std::string> track_files(const std::vector<std::string>& paths) {
    std::vector<std::string> files;
    for (const std::string& path : paths) {
        std::error_code absent;
        const auto some =
            fs::is_directory(path, absent) ? tables_in_folder(path) : std::vector{path};
        files.insert(files.end(), some.begin(), some.end());
    }
    return files;
}

std::vector<Survey> read_surveys(const std::vector<std::string>& paths, const TrackHints& hints,
                                 Warnings& warnings) {
    const std::vector<std::string> files = track_files(paths);
    std::vector<Survey> surveys;
    std::vector<Logbook> to_join;
    for (const std::string& file : files) {
        if (is_recording_file(file)) {
            surveys.push_back(survey_recording(file, warnings));
            continue;
        }
        auto books = logbooks_in(file, bytes_of_table(file), files.size() == 1, hints, warnings);
        for (Logbook& book : books) {
            const bool is_one_animal = books.size() == 1 && book.survey.animals.size() == 1;
            if (hints.grouping ? hints.grouping == Grouping::together : is_one_animal) {
                to_join.push_back(std::move(book));
            } else {
                surveys.push_back(finished_survey(std::move(book), hints, warnings));
            }
        }
    }
    if (hints.grouping && !to_join.empty()) {
        surveys.push_back(finished_survey(joined_logbooks(std::move(to_join)), hints, warnings));
    } else {
        for (std::vector<Logbook>& herd : herds_among(std::move(to_join)))
            surveys.push_back(finished_survey(joined_logbooks(std::move(herd)), hints, warnings));
    }
    if (surveys.empty()) throw InputError("no file has a row with both a time and a position");
    warn_of_units(surveys, warnings);
    return surveys;
}

std::vector<Survey> parse_surveys(const std::string& name, std::string bytes,
                                  const TrackHints& hints, Warnings& warnings) {
    std::vector<Survey> surveys;
    for (Logbook& book : logbooks_in(name, std::move(bytes), true, hints, warnings))
        surveys.push_back(finished_survey(std::move(book), hints, warnings));
    warn_of_units(surveys, warnings);
    return surveys;
}

Tracks read_tracks(const std::string& path, const TrackHints& hints, Warnings& warnings) {
    const std::vector<Survey> surveys = read_surveys({path}, hints, warnings);
    if (surveys.size() > 1) {
        throw InputError({path}, fmt::format("expected one herd, but here are {} separate tracks",
                                             surveys.size()));
    }
    return tracks_of(surveys.front());
}

}  // namespace skittish::lab
