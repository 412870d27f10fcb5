#include "environment/maps/cut.hpp"

#include <fmt/core.h>

#include "common/bytes.hpp"
#include "common/limits.hpp"

namespace skittish {
namespace {

constexpr std::uint32_t cut_version = 1;
constexpr std::string_view cut_mark = "SKITCUT\n";
constexpr std::string_view cuts_mark = "SKITCUTS";

std::string marked(std::string_view mark, const auto& put_rest) {
    Bytes bytes;
    ByteWriter out(bytes);
    out.put_bytes(bytes_of(mark));
    out.put(cut_version);
    put_rest(out);
    return std::string(text_of(bytes));
}

ByteReader after_mark(std::string_view mark, std::string_view bytes) {
    if (!bytes.starts_with(mark)) throw Malformed("it is another kind of file");
    ByteReader in(bytes_of(bytes.substr(mark.size())));
    if (in.get<std::uint32_t>() != cut_version) throw Malformed("it needs a newer Skittish");
    return in;
}

void put_lines(ByteWriter& out, const std::vector<Line>& lines) {
    out.put(static_cast<std::uint32_t>(lines.size()));
    for (const Line& line : lines) {
        out.put(static_cast<std::uint32_t>(line.size()));
        for (const Vec2 point : line) {
            out.put(point.x);
            out.put(point.y);
        }
    }
}

float get_within(ByteReader& in, double largest) {
    const auto value = in.get<float>();
    if (!(std::abs(value) <= largest)) throw Malformed("it has an impossible number");
    return value;
}

std::vector<Line> get_lines(ByteReader& in) {
    std::vector<Line> lines;
    for (auto left = in.get<std::uint32_t>(); left > 0; --left) {
        Line& line = lines.emplace_back();
        for (auto points = in.get<std::uint32_t>(); points > 0; --points)
            line.push_back({get_within(in, limits::reach_m), get_within(in, limits::reach_m)});
        if (line.size() < 2) throw Malformed("it has a line with no length");
    }
    return lines;
}

void put_raster(ByteWriter& out, const Raster& raster) {
    for (const float factor : raster.column_of) out.put(factor);
    for (const float factor : raster.row_of) out.put(factor);
    out.put(static_cast<std::uint32_t>(raster.columns));
    out.put(static_cast<std::uint32_t>(raster.rows));
    out.put_bytes(std::as_bytes(std::span(raster.values)));
}

Raster get_raster(ByteReader& in) {
    constexpr double largest_factor = 1e7;
    Raster raster;
    for (float& factor : raster.column_of) factor = get_within(in, largest_factor);
    for (float& factor : raster.row_of) factor = get_within(in, largest_factor);
    const std::size_t columns = in.get<std::uint32_t>();
    const std::size_t rows = in.get<std::uint32_t>();
    if (columns * rows == 0 || columns * rows > limits::raster_cells)
        throw Malformed("it has an impossible raster");
    raster.columns = static_cast<int>(columns);
    raster.rows = static_cast<int>(rows);
    raster.values.resize(columns * rows);
    in.get_all(std::span(raster.values));
    return raster;
}

}  // namespace

std::string CutRequest::key() const {
    return fmt::format("{}{} ({} at {} {}, {} by {} m; table={}; where={}; crs={})", cut_prefix,
                       file, content == Content::heights ? "heights" : "layer", centre.longitude,
                       centre.latitude, size_m.x, size_m.y, table, where, crs);
}

std::string encode(const CutRequest& request) {
    return marked("", [&](ByteWriter& out) {
        out.put(request.content);
        for (const auto* const text :
             {&request.file, &request.path, &request.table, &request.where, &request.crs})
            out.put_text(*text);
        out.put(request.centre.longitude);
        out.put(request.centre.latitude);
        out.put(request.size_m.x);
        out.put(request.size_m.y);
    });
}

CutRequest decode_cut_request(std::string_view bytes) {
    ByteReader in = after_mark("", bytes);
    CutRequest request{in.get<CutRequest::Content>()};
    for (auto* const text :
         {&request.file, &request.path, &request.table, &request.where, &request.crs})
        *text = in.get_text();
    request.centre = {in.get<double>(), in.get<double>()};
    request.size_m = {in.get<float>(), in.get<float>()};
    return request;
}

std::string encode(const Cut& cut) {
    return marked(cut_mark, [&](ByteWriter& out) {
        out.put(static_cast<std::uint32_t>(cut.warnings.size()));
        for (const std::string& warning : cut.warnings) out.put_text(warning);
        put_lines(out, cut.rings);
        put_lines(out, cut.lines);
        if (cut.raster) put_raster(out, *cut.raster);
    });
}

Cut decode_cut(std::string_view bytes) {
    ByteReader in = after_mark(cut_mark, bytes);
    Cut cut;
    for (auto left = in.get<std::uint32_t>(); left > 0; --left)
        cut.warnings.emplace_back(in.get_text());
    cut.rings = get_lines(in);
    if (std::ranges::any_of(cut.rings, [](const Line& ring) { return ring[0] != ring.back(); }))
        throw Malformed("it has a ring that is not closed");
    cut.lines = get_lines(in);
    if (!in.rest().empty()) cut.raster = get_raster(in);
    return cut;
}

std::string encode(const Cuts& cuts) {
    return marked(cuts_mark, [&](ByteWriter& out) {
        out.put(static_cast<std::uint32_t>(cuts.size()));
        for (const auto& [key, bytes] : cuts) {
            out.put_text(key);
            out.put_text(bytes);
        }
    });
}

Cuts decode_cuts(std::string_view bytes) {
    ByteReader in = after_mark(cuts_mark, bytes);
    Cuts cuts;
    for (auto left = in.get<std::uint32_t>(); left > 0; --left)
        cuts.insert({std::string(in.get_text()), std::string(in.get_text())});
    return cuts;
}

}  // namespace skittish
