#include "common/recording/frame.hpp"

#include <algorithm>

#include "common/limits.hpp"
#include "common/recording/byte_planes.hpp"
#include "common/recording/compress.hpp"

namespace skittish {
namespace {

static_assert(index(Action::dead) == 0, "an absent animal has 0 in every column but its posture");

std::int32_t value_when_absent(std::size_t column) {
    return column == index(Frame::Column::posture) ? static_cast<std::int32_t>(Posture::absent) : 0;
}

bool all_below(const std::vector<std::int32_t>& values, std::size_t limit) {
    return std::ranges::all_of(
        values, [&](std::int32_t value) { return static_cast<std::uint32_t>(value) < limit; });
}

}  // namespace

void Frame::resize(std::size_t count) {
    for (std::size_t c = 0; c < column_count; ++c)
        columns.at(c).resize(count, value_when_absent(c));
}

void Frame::clear_absent() {
    for (std::size_t id = 0; id < size(); ++id) {
        if (!is_absent(id)) continue;
        for (std::size_t c = 0; c < column_count; ++c) columns.at(c)[id] = value_when_absent(c);
    }
}

void Frame::place_absent_as_in(const Frame& other) {
    using enum Column;
    Frame& own = *this;
    for (std::size_t id = 0; id < std::min(size(), other.size()); ++id) {
        if (!is_absent(id) || own[x][id] != 0 || own[y][id] != 0 || own[z][id] != 0) continue;
        for (const Column column : {x, y, z, heading}) own[column][id] = other[column][id];
    }
}

void Frame::check_names() const {
    if (!all_below((*this)[Column::action], action_names.size()) ||
        !all_below((*this)[Column::posture], posture_names.size())) {
        throw Malformed("it has an action or a posture that this version does not know");
    }
}

Bytes encode(const Frame& frame) {
    constexpr std::size_t header_bytes = sizeof(Tick) + 2 * sizeof(std::uint32_t);
    Bytes plain;
    plain.reserve(header_bytes + Frame::column_count * byte_planes * frame.size());
    ByteWriter out(plain);
    out.put(frame.tick);
    out.put(static_cast<std::uint32_t>(frame.size()));
    out.put(static_cast<std::uint32_t>(Frame::column_count));
    for (const auto& column : frame.columns)
        fill_planes(out.extend(byte_planes * column.size()), 0, column, {});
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
        std::vector<std::uint32_t> values = get_planes(in, count);
        const std::vector<std::int32_t>& before = base.columns.at(c);
        for (std::size_t i = 0; i < std::min(values.size(), before.size()); ++i)
            values[i] += static_cast<std::uint32_t>(before[i]);
        frame.columns.at(c).assign(values.begin(), values.end());
    }
    frame.check_names();
    return frame;
}

}  // namespace skittish
