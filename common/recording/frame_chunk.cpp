#include "common/recording/frame_chunk.hpp"

#include <algorithm>
#include <numeric>

#include "common/recording/byte_planes.hpp"
#include "common/recording/compress.hpp"

namespace skittish {
namespace {

/// A plane of this many fills one of zstd's blocks, and so gets an entropy code of its own.
constexpr std::size_t ids_per_chunk = std::size_t{1} << 17U;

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

    [[nodiscard]] std::span<const std::int32_t> base_in(
        const std::vector<std::int32_t>& column) const {
        return std::span(column).subspan(base.value_or(0), base ? count : 0);
    }
};

std::vector<IdRun> id_runs(const std::vector<AnimalId>& ids, const std::vector<AnimalId>& before) {
    // Most often nobody has come or gone.
    if (!ids.empty() && ids.back() - ids.front() + 1 == ids.size() &&
        (before.empty() || before == ids)) {
        return {{ids.front(), static_cast<std::uint32_t>(ids.size()),
                 before.empty() ? std::nullopt : std::optional<std::size_t>(0)}};
    }
    std::vector<IdRun> runs;
    std::size_t base = 0;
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

/// The runs of a chunk of `frame`, which so far has none of their animals.
std::vector<IdRun> get_id_runs(ByteReader& in, const Frame& frame, const Frame& before) {
    std::vector<IdRun> runs;
    std::size_t end = 0;
    for (std::uint32_t left = get_varint(in); left > 0; --left) {
        const std::size_t first = end + get_varint(in);
        const std::uint32_t coded = get_varint(in);
        const bool has_base = coded % 2 == 1;
        end = first + coded / 2;
        if (end > frame.size() || (has_base && end > before.size()))
            throw Malformed("its ids are impossible");
        for (std::size_t id = first; id < end; ++id) {
            if (!frame.is_absent(id)) throw Malformed("it has an animal twice");
        }
        runs.push_back({static_cast<AnimalId>(first), coded / 2,
                        has_base ? std::optional(first) : std::nullopt});
    }
    return runs;
}

std::uint32_t count_present(const Frame& frame) {
    const auto absent = std::ranges::count(frame[Frame::Column::posture],
                                           static_cast<std::int32_t>(Posture::absent));
    return static_cast<std::uint32_t>(frame.size() - static_cast<std::size_t>(absent));
}

/// Gives `chunk` those that are present from `first` up to `end`.
void gather_present(FrameChunk& chunk, const Frame& frame, std::size_t first, std::size_t end) {
    chunk.ids.resize(end - first);
    std::iota(chunk.ids.begin(), chunk.ids.end(), static_cast<AnimalId>(first));
    if (chunk.present < frame.size())
        std::erase_if(chunk.ids, [&](AnimalId id) { return frame.is_absent(id); });
    const std::vector<IdRun> runs = id_runs(chunk.ids, {});
    for (std::size_t c = 0; c < Frame::column_count; ++c) {
        std::vector<std::int32_t>& column = chunk.columns.at(c);
        column.reserve(chunk.ids.size());
        for (const IdRun& run : runs) {
            const auto values = std::span(frame.columns.at(c)).subspan(run.first, run.count);
            column.insert(column.end(), values.begin(), values.end());
        }
    }
}

}  // namespace

Bytes encode(const FrameChunk& chunk, const FrameChunk& before) {
    constexpr std::size_t usual_header_bytes = 32;
    const std::vector<IdRun> runs = id_runs(chunk.ids, before.ids);
    Bytes plain;
    plain.reserve(usual_header_bytes + 4 * runs.size() +
                  Frame::column_count * byte_planes * chunk.ids.size());
    ByteWriter out(plain);
    for (const std::uint32_t number : {chunk.tick, chunk.next_id, chunk.present})
        put_varint(out, number);
    put_varint(out, Frame::column_count);
    put_id_runs(out, runs);
    for (std::size_t c = 0; c < Frame::column_count; ++c) {
        const std::span planes = out.extend(byte_planes * chunk.ids.size());
        std::size_t first = 0;
        for (const IdRun& run : runs) {
            fill_planes(planes, first, std::span(chunk.columns.at(c)).subspan(first, run.count),
                        run.base_in(before.columns.at(c)));
            first += run.count;
        }
    }
    return compressed(plain);
}

std::vector<Bytes> FrameEncoder::encode_next(const Frame& frame, bool key) {
    const auto next_id = static_cast<AnimalId>(frame.size());
    const std::uint32_t present = count_present(frame);
    return encode_next(next_id, key, [&](Span ids) {
        FrameChunk chunk{frame.tick, next_id, present};
        gather_present(chunk, frame, ids.begin, ids.end);
        return chunk;
    });
}

std::vector<Bytes> FrameEncoder::encode_next(AnimalId next_id, bool key,
                                             const std::function<FrameChunk(Span)>& chunk_of) {
    if (key) before_.clear();
    before_.resize(std::max<std::size_t>((next_id + ids_per_chunk - 1) / ids_per_chunk, 1));
    std::vector<Bytes> encoded;
    for (std::size_t i = 0; i < before_.size(); ++i) {
        FrameChunk chunk =
            chunk_of(Span{0, next_id}.within(i * ids_per_chunk, (i + 1) * ids_per_chunk));
        if (i == 0 || !chunk.ids.empty()) encoded.push_back(encode(chunk, before_[i]));
        before_[i] = std::move(chunk);
    }
    return encoded;
}

Frame frame_in(std::span<const Bytes> chunks, std::size_t most_ids) {
    const Frame nothing;
    FrameDecoder decoder(nothing, most_ids);
    for (const Bytes& chunk : chunks) decoder.add(chunk);
    return decoder.finish();
}

void FrameDecoder::add(ByteView chunk) {
    const Bytes plain = decompressed(chunk);
    ByteReader in(plain);
    const Tick tick = get_varint(in);
    const AnimalId next_id = get_varint(in);
    const std::uint32_t present = get_varint(in);
    if (next_id > most_ids_ || get_varint(in) < Frame::column_count)
        throw Malformed("its counts are impossible");
    if (!present_) {
        present_ = present;
        frame_.tick = tick;
        frame_.resize(next_id);
    }
    if (tick != frame_.tick || next_id != frame_.size() || present != present_)
        throw Malformed("it has a chunk of another frame");

    const std::vector<IdRun> runs = get_id_runs(in, frame_, *before_);
    std::uint32_t count = 0;
    for (const IdRun& run : runs) count += run.count;
    for (std::size_t c = 0; c < Frame::column_count; ++c) {
        std::vector<std::uint32_t> values = get_planes(in, count);
        std::span rest(values);
        for (const IdRun& run : runs) {
            const auto base = run.base_in(before_->columns.at(c));
            for (std::size_t i = 0; i < base.size(); ++i)
                rest[i] += static_cast<std::uint32_t>(base[i]);
            std::ranges::copy(rest.first(run.count), frame_.columns.at(c).begin() + run.first);
            rest = rest.subspan(run.count);
        }
    }
    added_ += count;
}

Frame FrameDecoder::finish() {
    if (!complete()) throw Malformed("a chunk of it is missing");
    frame_.check_names();
    return std::move(frame_);
}

}  // namespace skittish
