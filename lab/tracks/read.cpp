#include "lab/tracks/read.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <map>
#include <set>
#include <utility>

#include "common/text.hpp"
#include "lab/tracks/files.hpp"
#include "lab/tracks/fixes/raw_fixes.hpp"
#include "lab/tracks/frames.hpp"

namespace skittish::lab {
namespace {

namespace fs = std::filesystem;

/// Those that have any fix. `alone` is whether that is all there is to read.
std::vector<RawFixes> raw_fixes_in(const std::string& name, std::string bytes, bool alone,
                                   const TrackHints& hints, Warnings& warnings) {
    const Table table = parse_table(name, std::move(bytes), hints);
    std::vector<RawFixes> books = raw_fixes_of(table, hints, warnings);
    const bool any_flagged = std::ranges::any_of(
        books, [](const RawFixes& book) { return book.stream.repairs.flagged > 0; });
    std::erase_if(books, [](const RawFixes& book) { return book.entries.empty(); });
    if (books.empty()) {
        std::string message = "no row under this header has both a time and a position";
        if (any_flagged) message += ", but for those that are flagged or below --min-likelihood";
        if (alone) throw InputError(table.header_place, message);
        warnings.add(table.header_place, message);
    }
    return books;
}

TrackStream finished_stream(RawFixes book, const TrackHints& hints, Warnings& warnings) {
    for (Tracks::Animal& animal : book.stream.animals) {
        if (animal.name.empty()) animal.name = fs::path(book.stream.name).stem().string();
    }
    if (book.geographic) project(book, hints, warnings);
    settle_animals(book, hints, warnings);
    if (book.local_time) undo_clock_changes(book, warnings);
    clean(book, warnings);
    drop_spikes(book, hints, warnings);
    if (book.entries.empty())
        throw InputError({book.stream.name}, "no fix is left once the repeated ones are left out");
    return synchronised(std::move(book), hints);
}

/// A copy of a collar's file would be a second animal, no distance from the first.
void drop_copied_files(std::vector<RawFixes>& parts, Warnings& warnings) {
    const auto is_same_fix = [](const TimedSighting& a, const TimedSighting& b) {
        return a.time_us == b.time_us && distance(a.sighting.fix, b.sighting.fix) == 0;
    };
    std::vector<RawFixes> kept;
    std::multimap<double, std::size_t> by_last_x;
    for (RawFixes& part : parts) {
        const double last_x = part.entries.back().sighting.fix.x;
        const auto [begin, end] = by_last_x.equal_range(last_x);
        const auto original = std::find_if(begin, end, [&](const auto& other) {
            return std::ranges::equal(part.entries, kept[other.second].entries, is_same_fix);
        });
        if (original != end) {
            warnings.add({part.stream.name}, "left out, since it has the same fixes as " +
                                                 kept[original->second].stream.name);
            continue;
        }
        by_last_x.emplace(last_x, kept.size());
        kept.push_back(std::move(part));
    }
    parts = std::move(kept);
}

/// Animals that have no id are named after their files.
RawFixes joined_raw_fixes(std::vector<RawFixes> parts, Warnings& warnings) {
    drop_copied_files(parts, warnings);
    if (parts.size() == 1) return std::move(parts.front());
    std::set<fs::path> folders;
    for (const RawFixes& part : parts) folders.insert(fs::path(part.stream.name).parent_path());
    const std::string first = parts.front().stream.name;
    RawFixes whole = parts.front();
    TrackStream& stream = whole.stream;
    whole.entries.clear();
    stream.animals.clear();
    stream.repairs = {};
    stream.files = parts.size();
    stream.name = folders.size() == 1 && !folders.begin()->empty()
                      ? folders.begin()->string()
                      : fmt::format("{} and {} more", first, parts.size() - 1);
    for (RawFixes& part : parts) {
        if (part.geographic != whole.geographic || part.time_scale != whole.time_scale ||
            part.stream.length_unit != stream.length_unit) {
            throw InputError({part.stream.name},
                             fmt::format("expected times and positions of the same sort as in {}, "
                                         "since they make one herd; or give --files apart",
                                         first));
        }
        const fs::path path(part.stream.name);
        for (TimedSighting entry : std::exchange(part.entries, {})) {
            entry.sighting.animal += static_cast<AnimalId>(stream.animals.size());
            whole.entries.push_back(entry);
        }
        for (Tracks::Animal& animal : part.stream.animals) {
            if (animal.name.empty())
                animal.name = (folders.size() == 1 ? path.stem() : path).string();
            stream.animals.push_back(std::move(animal));
        }
        if (part.parts != whole.parts && !part.parts.empty() && !whole.parts.empty()) {
            throw InputError(
                {part.stream.name},
                fmt::format("expected the same body parts as in {}, since they make one "
                            "herd; name one that both have with --part",
                            first));
        }
        for (const std::string& note : part.stream.notes) {
            if (stream.notes.size() < 8) intern(stream.notes, note);
        }
        whole.local_time = whole.local_time && part.local_time;
        stream.repairs += part.stream.repairs;
        stream.has_behaviour = stream.has_behaviour && part.stream.has_behaviour;
    }
    return whole;
}

/// TRex and AnimalTA keep several videos' or arenas' animals in one folder, as pen_id0.csv and
/// yard_id0.csv. Gives what stands before the animal's number, if any number comes twice.
std::vector<std::string> videos_of(std::span<const RawFixes> singles) {
    std::vector<std::string> videos;
    std::set<std::pair<fs::path, std::string>> animals;
    for (const RawFixes& book : singles) {
        const fs::path path(book.stream.name);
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
std::vector<std::vector<RawFixes>> herds_among(std::vector<RawFixes> singles) {
    std::map<std::pair<fs::path, std::string>, std::vector<RawFixes>> by_folder;
    std::set<fs::path> folders;
    for (const RawFixes& book : singles) folders.insert(fs::path(book.stream.name).parent_path());
    const bool folder_each = folders.size() == singles.size();
    const std::vector<std::string> videos = videos_of(singles);
    for (std::size_t i = 0; i < singles.size(); ++i) {
        const fs::path folder = folder_each ? "" : fs::path(singles[i].stream.name).parent_path();
        by_folder[{folder, videos[i]}].push_back(std::move(singles[i]));
    }
    std::vector<std::vector<RawFixes>> herds;
    for (auto& [folder, books] : by_folder) {
        std::set<std::pair<std::string, std::string>> seen;
        const bool distinct = std::ranges::all_of(books, [&](const RawFixes& book) {
            const Tracks::Animal& animal = book.stream.animals.front();
            return animal.name.empty() || seen.emplace(animal.name, animal.kind).second;
        });
        if (distinct) herds.emplace_back();
        for (RawFixes& book : books)
            (distinct ? herds.back() : herds.emplace_back()).push_back(std::move(book));
    }
    return herds;
}

/// Once for each sort of unit, however many files have it.
void warn_of_units(std::span<const TrackStream> streams, Warnings& warnings) {
    const auto unscaled = std::ranges::find_if(
        streams, [](const TrackStream& stream) { return stream.length_unit != "m"; });
    if (unscaled != streams.end()) {
        warnings.add({unscaled->name},
                     "lengths are in the file's own units, such as pixels; for metres, give the "
                     "size of one with --scale");
    }
    const auto untimed = std::ranges::find(streams, "frame", &TrackStream::time_unit);
    if (untimed != streams.end())
        warnings.add({untimed->name}, "times are in frames; for seconds, give the rate with --fps");
}

}  // namespace

std::vector<TrackStream> read_track_streams(const std::vector<std::string>& paths,
                                            const TrackHints& hints, Warnings& warnings) {
    const std::vector<std::string> files = track_files(paths, hints, warnings);
    TrackHints own = hints;
    std::vector<TrackStream> streams;
    std::vector<RawFixes> to_join;
    for (const std::string& file : files) {
        if (is_recording_file(file)) {
            streams.push_back(stream_recording(file, warnings));
            continue;
        }
        own.recorded_frames_per_s = frame_rate_beside(file);
        auto books =
            raw_fixes_in(file, bytes_of_table(file, hints), files.size() == 1, own, warnings);
        if (own.earlier_parts.empty() && !books.empty()) own.earlier_parts = books.front().parts;
        for (RawFixes& book : books) {
            const bool is_one_animal = books.size() == 1 && book.stream.animals.size() == 1;
            if (hints.grouping ? hints.grouping == Grouping::together : is_one_animal) {
                to_join.push_back(std::move(book));
            } else {
                streams.push_back(finished_stream(std::move(book), hints, warnings));
            }
        }
    }
    if (hints.grouping && !to_join.empty()) {
        streams.push_back(
            finished_stream(joined_raw_fixes(std::move(to_join), warnings), hints, warnings));
    } else {
        for (std::vector<RawFixes>& herd : herds_among(std::move(to_join)))
            streams.push_back(
                finished_stream(joined_raw_fixes(std::move(herd), warnings), hints, warnings));
    }
    if (streams.empty()) throw InputError("no file has a row with both a time and a position");
    warn_of_units(streams, warnings);
    return streams;
}

std::vector<TrackStream> parse_track_streams(const std::string& name, std::string bytes,
                                             const TrackHints& hints, Warnings& warnings) {
    std::vector<TrackStream> streams;
    for (RawFixes& book : raw_fixes_in(name, std::move(bytes), true, hints, warnings))
        streams.push_back(finished_stream(std::move(book), hints, warnings));
    warn_of_units(streams, warnings);
    return streams;
}

Tracks read_tracks(const std::string& path, const TrackHints& hints, Warnings& warnings) {
    const std::vector<TrackStream> streams = read_track_streams({path}, hints, warnings);
    if (streams.size() > 1) {
        throw InputError({path}, fmt::format("expected one herd, but here are {} separate tracks",
                                             streams.size()));
    }
    return tracks_of(streams.front());
}

}  // namespace skittish::lab
