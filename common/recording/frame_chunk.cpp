#include "common/recording/frame_chunk.hpp"

#include <algorithm>
#include <numeric>

#include "common/limits.hpp"
#include "common/recording/byte_planes.hpp"
#include "common/recording/compress.hpp"

namespace skittish {
namespace {

/// A plane of this many fills one of zstd's blocks, and so gets an entropy code of its own.
constexpr std::size_t rows_per_chunk = std::size_t{1} << 17U;
constexpr std::size_t most_columns = index(Frame::Column::first_gene) + limits::traits;

/// LEB128: seven bits a byte, lowest first. A small herd's frame is too short for wider headers.
void put_varint(ByteWriter& out, std::size_t value) {
    for (; value >= 0x80; value >>= 7U) out.put(static_cast<std::uint8_t>(value | 0x80U));
    out.put(static_cast<std::uint8_t>(value));
}

std::uint32_t get_varint(ByteReader& in) {
    std::uint64_t value = 0;
    for (unsigned shift = 0; shift < 32; shift += 7) {
        const auto byte = in.get<std::uint8_t>();
        value |= std::uint64_t{byte & 0x7FU} << shift;
        if (byte < 0x80 && value >> 32U == 0) return static_cast<std::uint32_t>(value);
    }
    throw Malformed("a number is too long");
}

/// Animals with consecutive ids, which are stored in the same way.
struct IdRun {
    AnimalId first = 0;
    std::uint32_t count = 0;
    /// Where the first of them is among the values that they differ from. None if they differ from
    /// 0.
    std::optional<std::size_t> base;

    [[nodiscard]] std::span<const std::int32_t> base_in(const Frame& before,
                                                        std::size_t column) const {
        if (!base || column >= before.columns.size()) return {};
        return std::span(before.columns[column]).subspan(*base, count);
    }
};

std::vector<IdRun> id_runs(std::span<const AnimalId> ids, std::span<const AnimalId> before) {
    if (ids.empty()) return {};
    auto base =
        static_cast<std::size_t>(std::ranges::lower_bound(before, ids.front()) - before.begin());
    // Most often nobody has come or gone.
    const std::size_t last = base + ids.size() - 1;
    if (ids.back() - ids.front() + 1 == ids.size() &&
        (before.empty() || (last < before.size() && before[last] == ids.back()))) {
        return {{ids.front(), static_cast<std::uint32_t>(ids.size()),
                 before.empty() ? std::nullopt : std::optional(base)}};
    }
    std::vector<IdRun> runs;
    for (const AnimalId id : ids) {
        while (base < before.size() && before[base] < id) ++base;
        const bool has_base = base < before.size() && before[base] == id;
        if (runs.empty() || runs.back().first + runs.back().count != id ||
            runs.back().base.has_value() != has_base)
            runs.push_back({id, 0, has_base ? std::optional(base) : std::nullopt});
        ++runs.back().count;
    }
    return runs;
}

void put_id_runs(ByteWriter& out, const std::vector<IdRun>& runs) {
    put_varint(out, runs.size());
    AnimalId end = 0;
    for (const IdRun& run : runs) {
        if (run.first < end) throw std::logic_error("the ids of a chunk must rise");
        put_varint(out, run.first - end);
        put_varint(out, 2 * std::size_t{run.count} + (run.base ? 1 : 0));
        end = run.first + run.count;
    }
}

std::vector<IdRun> get_id_runs(ByteReader& in, AnimalId next_id, const Frame& before) {
    std::vector<IdRun> runs;
    std::size_t end = 0;
    for (std::uint32_t left = get_varint(in); left > 0; --left) {
        const std::size_t first = end + get_varint(in);
        const std::uint32_t coded = get_varint(in);
        end = first + coded / 2;
        if (end > next_id) throw Malformed("its ids are impossible");
        if (end == first) continue;
        IdRun& run = runs.emplace_back(IdRun{static_cast<AnimalId>(first), coded / 2});
        if (coded % 2 == 0) continue;
        run.base = place_among(before.ids, run.first);
        if (!run.base || *run.base + run.count > before.size() ||
            before.ids[*run.base + run.count - 1] != end - 1)
            throw Malformed("its ids are impossible");
    }
    return runs;
}

/// An animal that `before` has too is stored as its difference from there.
Bytes encode_rows(const Frame& frame, std::size_t first_row, std::uint32_t present,
                  const Frame& before) {
    constexpr std::size_t usual_header_bytes = 32;
    const std::size_t count = std::min(frame.size() - first_row, rows_per_chunk);
    const std::vector<IdRun> runs =
        id_runs(std::span(frame.ids).subspan(first_row, count), before.ids);
    Bytes plain;
    plain.reserve(usual_header_bytes + 4 * runs.size() +
                  frame.columns.size() * byte_planes * count);
    ByteWriter out(plain);
    for (const std::uint32_t number : {frame.tick, frame.next_id, present}) put_varint(out, number);
    put_varint(out, frame.columns.size());
    put_id_runs(out, runs);
    for (std::size_t c = 0; c < frame.columns.size(); ++c) {
        const std::span planes = out.extend(byte_planes * count);
        std::size_t first = 0;
        for (const IdRun& run : runs) {
            fill_planes(planes, first,
                        std::span(frame.columns[c]).subspan(first_row + first, run.count),
                        run.base_in(before, c));
            first += run.count;
        }
    }
    return compressed(plain);
}

}  // namespace

std::vector<Bytes> FrameEncoder::encode_next(Frame frame, bool key,
                                             std::optional<std::uint32_t> present) {
    if (key) before_ = {};
    frame.drop_absent();
    std::vector<Bytes> encoded;
    for (std::size_t row = 0; row == 0 || row < frame.size(); row += rows_per_chunk)
        encoded.push_back(encode_rows(frame, row, present.value_or(frame.size()), before_));
    before_ = std::move(frame);
    return encoded;
}

Frame frame_in(std::span<const Bytes> chunks) {
    const Frame nothing;
    FrameDecoder decoder(nothing);
    for (const Bytes& chunk : chunks) decoder.add(chunk);
    return decoder.finish();
}

void FrameDecoder::add(ByteView chunk) {
    const Bytes plain = decompressed(chunk);
    ByteReader in(plain);
    const Tick tick = get_varint(in);
    const AnimalId next_id = get_varint(in);
    const std::uint32_t present = get_varint(in);
    std::size_t columns = std::min<std::size_t>(get_varint(in), most_columns);
    if (next_id > limits::animals || columns < Frame::plain_columns)
        throw Malformed("its counts are impossible");
    if (columns < index(Frame::Column::first_gene)) columns = Frame::plain_columns;
    if (!present_) {
        present_ = present;
        frame_ = {tick, next_id, {}, std::vector<Frame::Values>(columns)};
    }
    if (tick != frame_.tick || next_id != frame_.next_id || present != present_ ||
        columns != frame_.columns.size())
        throw Malformed("it has a chunk of another frame");

    const std::vector<IdRun> runs = get_id_runs(in, next_id, *before_);
    std::uint32_t count = 0;
    for (const IdRun& run : runs) count += run.count;
    for (std::size_t c = 0; c < columns; ++c) {
        std::vector<std::uint32_t> values = get_planes(in, count);
        std::span rest(values);
        for (const IdRun& run : runs) {
            const auto base = run.base_in(*before_, c);
            for (std::size_t i = 0; i < base.size(); ++i)
                rest[i] += static_cast<std::uint32_t>(base[i]);
            rest = rest.subspan(run.count);
        }
        frame_.columns[c].insert(frame_.columns[c].end(), values.begin(), values.end());
    }
    for (const IdRun& run : runs) {
        frame_.ids.resize(frame_.size() + run.count);
        std::iota(frame_.ids.end() - run.count, frame_.ids.end(), run.first);
    }
}

Frame FrameDecoder::finish() {
    if (!std::ranges::is_sorted(frame_.ids)) {
        std::vector<std::size_t> rows(frame_.size());
        std::iota(rows.begin(), rows.end(), 0);
        std::ranges::stable_sort(rows, {}, [this](std::size_t row) { return frame_.ids[row]; });
        frame_.keep_rows(rows);
    }
    if (std::ranges::adjacent_find(frame_.ids) != frame_.ids.end())
        throw Malformed("it has an animal twice");
    if (!complete()) throw Malformed("a chunk of it is missing");
    frame_.check_names();
    return std::move(frame_);
}

}  // namespace skittish
