#pragma once

#include "common/recording/format.hpp"

/// Reads each part of a recording, and checks it. These throw Malformed with a sentence that names
/// the part, or DatabaseError for a fault that is not the file's own.
namespace skittish::parts {

/// Throws InputError if the file cannot be opened, or is not a recording that this version reads.
/// With `tolerant`, a file that is cut short or has a damaged header or schema opens all the same.
Database open(const std::string& path, bool tolerant = false);
/// The format whose tables the file has or, if they are damaged, that its header names.
const Format& format_of(const std::string& path, const Database& database);

/// Runs `read`, and turns what these functions throw into an InputError about `path`.
template <class Read>
auto guarded(const std::string& path, const Read& read) {
    try {
        return read();
    } catch (const Malformed& error) {
        throw DamagedRecording(path, error.what());
    } catch (const DatabaseError& error) {
        if (error.cause() == DatabaseError::Cause::content)
            throw DamagedRecording(path, "its tables cannot be read");
        throw InputError({path}, std::string("cannot read the recording: ") + error.what());
    }
}

/// The head, but for the recipe's files and overrides.
RecordingHead read_head(const Database& database);
void read_recipe(const Database& database, Recipe& recipe);
/// Those that are sound. The names of the others are added to `damaged`.
Notes read_notes(const Database& database, std::vector<std::string>& damaged);

/// Adds the ticks of the frames that come after the last of `ticks`.
void list_frames(const Database& database, const RecordingHead& head, std::vector<Tick>& ticks);
/// The frame at `tick`, which is a key frame if `before` is null, and else the next after `before`.
Frame read_frame(const Database& database, const Format& format, const RecordingHead& head,
                 Tick tick, const Frame* before);

std::vector<Tick> list_checkpoints(const Database& database);
/// Both this and the chunks that it gives throw an InputError about `path`.
StoredCheckpoint open_checkpoint(const std::string& path, const Database& database,
                                 const Format& format, Tick tick);
/// Reads every chunk that is left, for the checks that reading makes.
void check_chunks(const StoredCheckpoint& checkpoint);

std::vector<Input> read_inputs(const Database& database, Tick from, Tick until, bool of_thinking);
std::vector<Births> read_births(const Database& database, const Format& format);
std::vector<Deaths> read_deaths(const Database& database, const Format& format);

/// That no frame is lost from the list.
void check_frame_list(const Database& database);
void check_inputs(const Database& database);
/// That SQLite's own pages and indexes agree with each other.
void check_structure(const Database& database);

}  // namespace skittish::parts
