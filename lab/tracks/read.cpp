#include "lab/tracks/read.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <map>
#include <set>
#include <utility>

#include "common/text.hpp"
#include "lab/tracks/files.hpp"
#include "lab/tracks/frames.hpp"
#include "lab/tracks/logbook/logbook.hpp"

namespace skittish::lab {
namespace {

namespace fs = std::filesystem;

/// Those that have any fix. `alone` is whether that is all there is to read.
std::vector<Logbook> logbooks_in(const std::string& name, std::string bytes, bool alone,
                                 const TrackHints& hints, Warnings& warnings) {
    const Table table = parse_table(name, std::move(bytes), hints);
    std::vector<Logbook> books = logbooks_of(table, hints, warnings);
    const bool any_flagged = std::ranges::any_of(
        books, [](const Logbook& book) { return book.survey.repairs.flagged > 0; });
    std::erase_if(books, [](const Logbook& book) { return book.entries.empty(); });
    if (books.empty()) {
        std::string message = "no row under this header has both a time and a position";
        if (any_flagged) message += ", but for those that are flagged or below --min-likelihood";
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
    settle_animals(book, hints, warnings);
    if (book.local_time) undo_clock_changes(book, warnings);
    clean(book, warnings);
    drop_spikes(book, hints, warnings);
    if (book.entries.empty())
        throw InputError({book.survey.name}, "no fix is left once the repeated ones are left out");
    return synchronised(std::move(book), hints);
}

/// A copy of a collar's file would be a second animal, no distance from the first.
void drop_copied_files(std::vector<Logbook>& parts, Warnings& warnings) {
    const auto is_same_fix = [](const TimedSighting& a, const TimedSighting& b) {
        return a.time_us == b.time_us && distance(a.sighting.fix, b.sighting.fix) == 0;
    };
    std::vector<Logbook> kept;
    std::multimap<double, std::size_t> by_last_x;
    for (Logbook& part : parts) {
        const double last_x = part.entries.back().sighting.fix.x;
        const auto [begin, end] = by_last_x.equal_range(last_x);
        const auto original = std::find_if(begin, end, [&](const auto& other) {
            return std::ranges::equal(part.entries, kept[other.second].entries, is_same_fix);
        });
        if (original != end) {
            warnings.add({part.survey.name}, "left out, since it has the same fixes as " +
                                                 kept[original->second].survey.name);
            continue;
        }
        by_last_x.emplace(last_x, kept.size());
        kept.push_back(std::move(part));
    }
    parts = std::move(kept);
}

/// Animals that have no id are named after their files.
Logbook joined_logbooks(std::vector<Logbook> parts, Warnings& warnings) {
    drop_copied_files(parts, warnings);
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
        if (part.parts != whole.parts && !part.parts.empty() && !whole.parts.empty()) {
            throw InputError(
                {part.survey.name},
                fmt::format("expected the same body parts as in {}, since they make one "
                            "herd; name one that both have with --part",
                            first));
        }
        for (const std::string& note : part.survey.notes) {
            if (survey.notes.size() < 8) intern(survey.notes, note);
        }
        whole.local_time = whole.local_time && part.local_time;
        survey.repairs += part.survey.repairs;
        survey.has_conduct = survey.has_conduct && part.survey.has_conduct;
    }
    return whole;
}

/// TRex and AnimalTA keep several videos' or arenas' animals in one folder, as pen_id0.csv and
/// yard_id0.csv. Gives what stands before the animal's number, if any number comes twice.
std::vector<std::string> videos_of(std::span<const Logbook> singles) {
    std::vector<std::string> videos;
    std::set<std::pair<fs::path, std::string>> animals;
    for (const Logbook& book : singles) {
        const fs::path path(book.survey.name);
        const std::string stem = lower_case(path.stem().string());
        const std::string start = stem.substr(0, stem.find_last_not_of("0123456789") + 1);
        const bool is_numbered =
            start != stem &&
            (start.ends_with("_id") || start.ends_with("_fish") || start.ends_with("ind"));
        videos.push_back(is_numbered ? start : "");
        animals.emplace(path.parent_path(), is_numbered ? stem.substr(start.size()) : stem);
    }
    if (animals.size() == singles.size()) videos.assign(singles.size(), "");
    return videos;
}

/// Files of one animal each make a herd for each folder, or one in all if each has its own folder.
/// If two name the same animal, they are separate outings instead.
std::vector<std::vector<Logbook>> herds_among(std::vector<Logbook> singles) {
    std::map<std::pair<fs::path, std::string>, std::vector<Logbook>> by_folder;
    std::set<fs::path> folders;
    for (const Logbook& book : singles) folders.insert(fs::path(book.survey.name).parent_path());
    const bool folder_each = folders.size() == singles.size();
    const std::vector<std::string> videos = videos_of(singles);
    for (std::size_t i = 0; i < singles.size(); ++i) {
        const fs::path folder = folder_each ? "" : fs::path(singles[i].survey.name).parent_path();
        by_folder[{folder, videos[i]}].push_back(std::move(singles[i]));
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

std::vector<Survey> read_surveys(const std::vector<std::string>& paths, const TrackHints& hints,
                                 Warnings& warnings) {
    const std::vector<std::string> files = track_files(paths, hints, warnings);
    TrackHints own = hints;
    std::vector<Survey> surveys;
    std::vector<Logbook> to_join;
    for (const std::string& file : files) {
        if (is_recording_file(file)) {
            surveys.push_back(survey_recording(file, warnings));
            continue;
        }
        own.recorded_frames_per_s = frame_rate_beside(file);
        auto books =
            logbooks_in(file, bytes_of_table(file, hints), files.size() == 1, own, warnings);
        if (own.earlier_parts.empty() && !books.empty()) own.earlier_parts = books.front().parts;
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
        surveys.push_back(
            finished_survey(joined_logbooks(std::move(to_join), warnings), hints, warnings));
    } else {
        for (std::vector<Logbook>& herd : herds_among(std::move(to_join)))
            surveys.push_back(
                finished_survey(joined_logbooks(std::move(herd), warnings), hints, warnings));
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
