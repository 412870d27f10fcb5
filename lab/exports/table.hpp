#pragma once

#include "common/os/output_file.hpp"
#include "lab/exports/georeference.hpp"

namespace skittish::lab {

/// Writes a recording's frames as CSV, after a header. Both arguments must outlive it.
class ExportedTable {
  public:
    ExportedTable(const RecordingHead& head, OutputFile& out);

    void add(const Frame& frame);

  private:
    const RecordingHead* head_;
    OutputFile* out_;
    std::optional<Georeference> georeference_;
};

}  // namespace skittish::lab
