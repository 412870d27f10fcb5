#include "common/recording/frame.hpp"

#include <algorithm>

#include "common/limits.hpp"
#include "common/recording/compress.hpp"

namespace skittish {
namespace {

using Values = std::vector<std::int32_t>;

// A difference is folded so that small ones of either sign are small (zigzag), and each of its four
// bytes goes to a plane of its own. The high planes are then nearly all zero.
constexpr std::size_t planes = 4;

std::uint32_t base_value(const Values& base, std::size_t i) {
    return i < base.size() ? static_cast<std::uint32_t>(base[i]) : 0;
}

void split(const Values& values, const Values& base, std::span<std::byte> out) {
    const std::size_t count = values.size();
    // Each loop is plain enough for the compiler to make vector code of it.
    std::vector<std::uint32_t> changes(values.begin(), values.end());
    for (std::size_t i = 0; i < std::min(count, base.size()); ++i)
        changes[i] -= static_cast<std::uint32_t>(base[i]);
    for (std::uint32_t& change : changes) change = (change << 1U) ^ (0U - (change >> 31U));
    for (std::size_t plane = 0; plane < planes; ++plane) {
        std::ranges::transform(changes, out.subspan(plane * count).begin(),
                               [plane](std::uint32_t folded) {
                                   return static_cast<std::byte>(folded >> (8 * plane));
                               });
    }
}

Values join(ByteView in, const Values& base) {
    const std::size_t count = in.size() / planes;
    Values values(count);
    for (std::size_t i = 0; i < count; ++i) {
        std::uint32_t folded = 0;
        for (std::size_t plane = 0; plane < planes; ++plane) {
            folded |= static_cast<std::uint32_t>(in[plane * count + i]) << (8 * plane);
        }
        const std::uint32_t change = (folded >> 1U) ^ (0U - (folded & 1U));
        values[i] = static_cast<std::int32_t>(base_value(base, i) + change);
    }
    return values;
}

bool all_below(const Values& values, std::size_t limit) {
    return std::ranges::all_of(
        values, [&](std::int32_t value) { return static_cast<std::uint32_t>(value) < limit; });
}

}  // namespace

Bytes encode(const Frame& frame, const Frame& base) {
    constexpr std::size_t header_bytes = sizeof(Tick) + 2 * sizeof(std::uint32_t);
    const std::size_t column_bytes = planes * frame.size();
    Bytes plain;
    plain.reserve(header_bytes + Frame::column_count * column_bytes);
    ByteWriter out(plain);
    out.put(frame.tick);
    out.put(static_cast<std::uint32_t>(frame.size()));
    out.put(static_cast<std::uint32_t>(Frame::column_count));
    const std::span columns = out.extend(Frame::column_count * column_bytes);
    for (std::size_t c = 0; c < Frame::column_count; ++c) {
        split(frame.columns.at(c), base.columns.at(c), columns.subspan(c * column_bytes));
    }
    return compressed(plain);
}

Frame decode(ByteView bytes, const Frame& base) {
    const Bytes plain = decompressed(bytes);
    ByteReader in(plain);
    Frame frame;
    frame.tick = in.get<Tick>();
    const auto count = in.get<std::uint32_t>();
    if (count > limits::animals || in.get<std::uint32_t>() < Frame::column_count) {
        throw Malformed("its counts are impossible");
    }
    for (std::size_t c = 0; c < Frame::column_count; ++c) {
        frame.columns.at(c) = join(in.take(planes * count), base.columns.at(c));
    }
    if (!all_below(frame[Frame::Column::action], action_names.size()) ||
        !all_below(frame[Frame::Column::posture], posture_names.size())) {
        throw Malformed("it has an action or a posture that this version does not know");
    }
    return frame;
}

}  // namespace skittish
