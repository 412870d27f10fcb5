#pragma once

#include <functional>

#include "common/recording/recording.hpp"

/// What `skittish export` writes as CSV, and Python reads as columns.
namespace skittish::lab {

/// To a microsecond, without the zeros at the end.
std::string time_field(double seconds);

/// Checks all of a recording before any is exported. Throws DamagedRecording.
void check_for_export(Recording& recording, Warnings& warnings);
void warn_if_unfinished(const Recording& recording, Warnings& warnings);

/// Fills in what a recording leaves out of each frame, as the frames come in order.
class ExportedFrames {
  public:
    /// An absent animal has a row, with the place where it was last seen. In a world with births
    /// it has none, or the dead would soon fill the table. The result lasts until the next call.
    const Frame& complete(const RecordingHead& head, const Frame& recorded);

  private:
    Frame last_;
};

/// Calls `visit` with each of a recording's frames, completed.
void for_each_exported_frame(Recording& recording, const std::function<void(const Frame&)>& visit);

}  // namespace skittish::lab
