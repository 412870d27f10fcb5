#include "lab/exports/maps.hpp"

#include <fmt/core.h>

#include <fstream>

#include "common/limits.hpp"
#include "common/os/tool.hpp"
#include "common/text.hpp"
#include "lab/exports/frames.hpp"
#include "lab/exports/table.hpp"
#include "server/map_program.hpp"
#include "server/replay.hpp"

namespace skittish::lab {
namespace {

Site site_of(const Recording& recording, const Model& scenario) {
    if (scenario.land.site) return *scenario.land.site;
    throw InputError({recording.path()},
                     "a map needs a place on the Earth, but this <field> has no longitude and "
                     "latitude; export it as CSV");
}

void copy_into(OutputFile& out, const std::string& path) {
    std::ifstream in(path, std::ios::binary);
    std::string block(std::size_t{1} << 20U, 0);
    while (in.read(block.data(), std::ssize(block)) || in.gcount() > 0)
        out.write(std::string_view(block).substr(0, static_cast<std::size_t>(in.gcount())));
    if (!in.eof()) throw std::runtime_error("cannot read " + path);
}

/// Upright cells, from the field's north-west corner.
Raster empty_raster(const Box& field, std::uint32_t cell_m) {
    const Vec2 size_m = field.size();
    const float side_m = cell_m > 0
                             ? static_cast<float>(cell_m)
                             : std::max(std::ceil(std::max(size_m.x, size_m.y) / 1000), 5.0F);
    Raster raster{.column_of = {-field.low.x / side_m - 0.5F, 1 / side_m},
                  .row_of = {field.high.y / side_m - 0.5F, 0, -1 / side_m},
                  .columns = static_cast<int>(std::ceil(size_m.x / side_m)),
                  .rows = static_cast<int>(std::ceil(size_m.y / side_m))};
    const auto cells = static_cast<std::size_t>(std::ptrdiff_t{raster.columns} * raster.rows);
    if (cells > limits::raster_cells) {
        throw InputError({"--cell"},
                         fmt::format("expected at most {} cells, but this makes {}",
                                     with_commas(limits::raster_cells), with_commas(cells)));
    }
    raster.values.resize(cells);
    return raster;
}

bool eats_grass(const RecordingHead& head, const Model& scenario, AnimalId id) {
    const AnimalRange& range =
        *std::prev(std::ranges::upper_bound(head.animals, id, {}, &AnimalRange::first));
    return std::ranges::any_of(scenario.settings.conditions().species, [&](const Species& species) {
        return species.name == range.kind && species.diet == Diet::grass;
    });
}

}  // namespace

void export_points(Recording& recording, std::string_view extension, OutputFile& out,
                   const ExportProgress& reached) {
    std::ignore = site_of(recording, *stored_scenario(recording));
    const TemporaryFolder folder;
    OutputFile csv(folder.path("tracks.csv"));
    ExportedTable table(recording.head(), csv);
    for_each_exported_frame(recording, [&](const Frame& frame) {
        reached(frame.tick);
        table.add(frame);
    });
    csv.finish();
    const std::string points = folder.path(fmt::format("tracks{}", extension));
    run_map_program({"points", folder.path("tracks.csv"), points});
    copy_into(out, points);
}

void export_grazing(Recording& recording, std::uint32_t cell_m, OutputFile& out,
                    const ExportProgress& reached) {
    using enum Frame::Column;
    const auto scenario = stored_scenario(recording);
    const GlobePoint centre = site_of(recording, *scenario).centre();
    const RecordingHead& head = recording.head();
    if (!head.is_of_a_run())
        throw InputError({recording.path()}, "imported tracks do not say when an animal grazed");

    Raster raster = empty_raster(scenario->land.field, cell_m);
    // A frame stands for the time since the one before.
    std::vector<std::uint64_t> ticks(raster.values.size());
    Tick before = 0;
    for_each_exported_frame(recording, [&](const Frame& frame) {
        reached(frame.tick);
        for (std::size_t row = 0; row < frame.size(); ++row) {
            const Vec2 place =
                Vec2{static_cast<float>(frame[x][row]), static_cast<float>(frame[y][row])} * 0.001F;
            if (frame[posture][row] == static_cast<int>(Posture::eating) &&
                scenario->land.field.contains(place) && eats_grass(head, *scenario, frame.ids[row]))
                ticks[raster.cell_under(place)] += frame.tick - before;
        }
        before = frame.tick;
    });
    std::ranges::transform(ticks, raster.values.begin(), [&](std::uint64_t count) {
        return static_cast<float>(static_cast<double>(count) / head.tick_rate_hz);
    });

    const TemporaryFolder folder;
    run_map_program({"grazing", fmt::format("{}", centre.longitude),
                     fmt::format("{}", centre.latitude), folder.path("grazing.tif")},
                    encode(Cut{.raster = std::move(raster)}));
    copy_into(out, folder.path("grazing.tif"));
}

void export_cuts(const Recording& recording, OutputFile& out) {
    Cuts cuts = recording.head().recipe.files;
    std::erase_if(cuts, [](const auto& file) { return !file.first.starts_with(cut_prefix); });
    if (cuts.empty()) throw InputError({recording.path()}, "its scenario names no map");
    const std::string bytes = encode(cuts);
    if (bytes.size() > limits::file_bytes) {
        throw InputError(
            {recording.path()},
            fmt::format("its cuts take {} MiB, and a scenario can name no file over {}",
                        bytes.size() >> 20U, limits::file_bytes >> 20U));
    }
    out.write(bytes);
}

}  // namespace skittish::lab
