#include "lab/exports/table.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include "common/text.hpp"
#include "lab/exports/frames.hpp"

namespace skittish::lab {
namespace {

/// Appends `value` / 10^decimals exactly, and a comma.
void append_fixed(std::string& line, std::int32_t value, std::size_t decimals) {
    if (value < 0) line += '-';
    const fmt::format_int digits(std::abs(std::int64_t{value}));
    if (digits.size() <= decimals) line.append(decimals + 1 - digits.size(), '0');
    line.append(digits.data(), digits.size());
    line.insert(line.size() - decimals, 1, '.');
    line += ',';
}

/// Movebank's own form, with the Z that tells other programs that it is UTC.
std::string timestamp_field(std::int64_t utc_ms) {
    const std::int64_t ms = (utc_ms % 1000 + 1000) % 1000;
    return fmt::format("{:%F %T}.{:03}Z", fmt::gmtime(std::time_t{(utc_ms - ms) / 1000}), ms);
}

}  // namespace

ExportedTable::ExportedTable(const RecordingHead& head, OutputFile& out)
    : head_(&head), out_(&out), georeference_(georeference_of(head)) {
    out.write("time,id,kind,x,y,z,vx,vy,vz,heading,action,fear,posture");
    out.write(georeference_ ? ",longitude,latitude,timestamp\n" : "\n");
}

void ExportedTable::add(const Frame& frame) {
    using enum Frame::Column;
    const std::string time = time_field(frame.tick / head_->tick_rate_hz) + ',';
    const std::string timestamp =
        georeference_ ? timestamp_field(georeference_->utc_ms_at(frame.tick)) : "";
    std::string line;
    std::string kind_field;
    AnimalId end_of_kind = 0;
    for (std::size_t row = 0; row < frame.size(); ++row) {
        const AnimalId id = frame.ids[row];
        if (id >= end_of_kind) {
            const AnimalRange& range =
                *std::prev(std::ranges::upper_bound(head_->animals, id, {}, &AnimalRange::first));
            kind_field = ',' + csv_field(range.kind) + ',';
            end_of_kind = range.first + range.count;
        }
        line = time;
        line += fmt::format_int(id).c_str();
        line += kind_field;
        for (const Frame::Column column : {x, y, z, vx, vy, vz})
            append_fixed(line, frame[column][row], 3);
        append_fixed(line, frame[heading][row], 2);
        line += name_of(static_cast<Action>(frame[action][row]));
        line += ',';
        append_fixed(line, frame[fear][row], 3);
        line += name_of(static_cast<Posture>(frame[posture][row]));
        if (georeference_) {
            const GlobePoint place = georeference_->place_of(frame, row);
            fmt::format_to(std::back_inserter(line), ",{:.8f},{:.8f},{}", place.longitude,
                           place.latitude, timestamp);
        }
        line += '\n';
        out_->write(line);
    }
}

}  // namespace skittish::lab
