#include "common/recording/frame.hpp"

#include <algorithm>
#include <numeric>

#include "common/limits.hpp"
#include "common/recording/byte_planes.hpp"
#include "common/recording/compress.hpp"

namespace skittish {
namespace {

static_assert(index(Action::dead) == 0, "an absent animal has 0 in every column but its posture");

bool all_below(const std::vector<std::int32_t>& values, std::size_t limit) {
    return std::ranges::all_of(
        values, [&](std::int32_t value) { return static_cast<std::uint32_t>(value) < limit; });
}

}  // namespace

std::optional<std::size_t> place_among(std::span<const AnimalId> ids, AnimalId id) {
    if (id < ids.size() && ids[id] == id) return id;
    const auto found = std::ranges::lower_bound(ids, id);
    if (found == ids.end() || *found != id) return std::nullopt;
    return static_cast<std::size_t>(found - ids.begin());
}

Frame Frame::of_absent(Tick tick, AnimalId count) {
    Frame frame{tick, count, std::vector<AnimalId>(count),
                std::vector<Values>(plain_columns, Values(count))};
    std::iota(frame.ids.begin(), frame.ids.end(), 0);
    std::ranges::fill(frame[Column::posture], static_cast<std::int32_t>(Posture::absent));
    return frame;
}

std::optional<std::size_t> Frame::row_of(AnimalId id) const {
    const std::optional<std::size_t> row = place_among(ids, id);
    return row && !is_absent(*row) ? row : std::nullopt;
}

void Frame::keep_rows(std::span<const std::size_t> rows) {
    const auto keep_in = [rows]<class T>(std::vector<T>& values) {
        std::vector<T> kept(rows.size());
        std::ranges::transform(rows, kept.begin(), [&](std::size_t row) { return values[row]; });
        values = std::move(kept);
    };
    keep_in(ids);
    std::ranges::for_each(columns, keep_in);
}

void Frame::drop_absent() {
    if (std::ranges::count((*this)[Column::posture], static_cast<int>(Posture::absent)) == 0)
        return;
    std::vector<std::size_t> rows;
    for (std::size_t row = 0; row < size(); ++row) {
        if (!is_absent(row)) rows.push_back(row);
    }
    keep_rows(rows);
}

Frame Frame::with_every_id() const {
    Frame all = of_absent(tick, next_id);
    for (std::size_t c = 0; c < plain_columns; ++c) {
        for (std::size_t row = 0; row < size(); ++row) all.columns[c][ids[row]] = columns[c][row];
    }
    return all;
}

void Frame::check_names() const {
    if (!all_below((*this)[Column::action], action_names.size()) ||
        !all_below((*this)[Column::posture], posture_names.size()) ||
        (has_births() && !all_below((*this)[Column::sex], sex_names.size()))) {
        throw Malformed("it has an action, a posture or a sex that this version does not know");
    }
}

Bytes encode(const Frame& frame) {
    constexpr std::size_t header_bytes = sizeof(Tick) + 2 * sizeof(std::uint32_t);
    Bytes plain;
    plain.reserve(header_bytes + Frame::plain_columns * byte_planes * frame.size());
    ByteWriter out(plain);
    out.put(frame.tick);
    out.put(static_cast<std::uint32_t>(frame.size()));
    out.put(static_cast<std::uint32_t>(Frame::plain_columns));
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
    if (count > limits::animals || in.get<std::uint32_t>() < Frame::plain_columns) {
        throw Malformed("its counts are impossible");
    }
    for (std::size_t c = 0; c < Frame::plain_columns; ++c) {
        std::vector<std::uint32_t> values = get_planes(in, count);
        const std::vector<std::int32_t>& before = base.columns.at(c);
        for (std::size_t i = 0; i < std::min(values.size(), before.size()); ++i)
            values[i] += static_cast<std::uint32_t>(before[i]);
        frame.columns.at(c).assign(values.begin(), values.end());
    }
    frame.next_id = count;
    frame.ids.resize(count);
    std::iota(frame.ids.begin(), frame.ids.end(), 0);
    frame.check_names();
    return frame;
}

}  // namespace skittish
