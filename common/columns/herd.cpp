#include "common/columns/herd.hpp"

#include <fmt/core.h>

#include <cstring>
#include <limits>

#include "common/text.hpp"

namespace skittish {
namespace {

/// Calls `work` with an unsigned number that is as wide as the column's values.
void with_bits(const ColumnInfo& column, const auto& work) {
    switch (column.bytes) {
        case 1: work(std::uint8_t{}); break;
        case 2: work(std::uint16_t{}); break;
        case 4: work(std::uint32_t{}); break;
        default: work(std::uint64_t{});
    }
}

template <class T>
T item_at(const std::byte* bytes, std::size_t i) {
    T value;
    std::memcpy(&value, bytes + i * sizeof(T), sizeof(T));
    return value;
}

template <class T>
void set_item(std::byte* bytes, std::size_t i, T value) {
    std::memcpy(bytes + i * sizeof(T), &value, sizeof(T));
}

void gather(const ColumnInfo& column, const std::byte* from, std::span<const Slot> slots,
            std::byte* to) {
    with_bits(column, [&]<class Bits>(Bits) {
        for (std::size_t i = 0; i < slots.size(); ++i)
            set_item(to, i, item_at<Bits>(from, slots[i]));
    });
}

void resize_array(const ColumnInfo& column, Herd::Array& array, std::size_t count) {
    const std::size_t before = array.bytes.size() / column.bytes;
    // The spare room takes no memory until births or another band's copies use it. Moving every
    // array for those would leave the heap full of gaps.
    if (count * column.bytes > array.bytes.capacity())
        array.bytes.reserve((count + count / 8) * column.bytes);
    array.bytes.resize(count * column.bytes);
    if (column.initial_bits == 0) return;
    with_bits(column, [&]<class Bits>(Bits) {
        for (std::size_t i = before; i < count; ++i)
            set_item(array.bytes.data(), i, static_cast<Bits>(column.initial_bits));
    });
}

/// Calls `visit(column, array)` for each array in use that is kept at least as long as `least`.
void for_each_array(auto& columns, Keep least, const auto& visit) {
    for (auto& [info, arrays] : columns) {
        for (auto& array : arrays) {
            if (array.in_use() && info->keep >= least) visit(*info, array);
        }
    }
}

std::string type_of(const ColumnInfo& column) { return column.kind + std::to_string(column.bytes); }

double value_at(const ColumnInfo& column, const std::byte* bytes, std::size_t i) {
    if (column.kind == 'f')
        return column.bytes == sizeof(float) ? item_at<float>(bytes, i) : item_at<double>(bytes, i);
    double value = 0;
    with_bits(column,
              [&]<class Bits>(Bits) { value = static_cast<double>(item_at<Bits>(bytes, i)); });
    return value;
}

}  // namespace

Herd::Herd() : zeros_(1) { use(col::id); }

Herd& Herd::operator=(const Herd& other) {
    if (this == &other) return *this;
    columns_ = other.columns_;
    zeros_ = other.zeros_;
    slots_ = other.slots_;
    length_ = other.length_;
    size_ = other.size_;
    owned_ = other.owned_;
    revision_ = other.revision_;
    addresses_ = {};
    update_addresses();
    return *this;
}

void Herd::update_addresses() {
    rows_.clear();
    for (const Stored& column : columns_) {
        for (const Array& array : column.arrays)
            rows_.push_back(array.in_use() ? array.bytes.data() : zeros());
    }
    std::span<const void* const> left = rows_;
    for (const Stored& column : columns_) {
        const auto own = left.first(column.arrays.size());
        left = left.subspan(own.size());
        const std::uint64_t key = column.info->key;
        addresses_.at(place_of(key)) = column.info->shape == ColumnInfo::Shape::rows
                                           ? Address{key, static_cast<const void*>(own.data()),
                                                     static_cast<const void*>(left.data()), &column}
                                           : Address{key, own.front(), own.back(), &column};
    }
}

void Herd::use(const ColumnInfo& column, std::size_t row, std::string_view label) {
    const Stored* const known = find(column.key);
    if (known != nullptr && row < known->arrays.size() && known->arrays[row].in_use()) return;
    if (known == nullptr && columns_.size() == places / 2)
        throw std::logic_error("a herd has too many columns");
    std::vector<Array>& arrays =
        known == nullptr ? columns_.emplace_back(Stored{&column, {}}).arrays
                         : columns_[static_cast<std::size_t>(known - columns_.data())].arrays;
    const auto name_array = [&](std::size_t number, std::string_view joint, std::string_view end) {
        arrays.resize(std::max(arrays.size(), number + 1));
        if (arrays[number].in_use()) return;
        arrays[number].name.append(column.name).append(joint).append(end);
        resize_array(column, arrays[number], length_);
    };
    if (column.shape == ColumnInfo::Shape::vector) {
        name_array(0, "_", "x");
        name_array(1, "_", "y");
    } else {
        name_array(row, label.empty() ? "" : ".", label);
    }
    update_addresses();
}

std::span<const AnimalId> Herd::ids() const {
    return {reinterpret_cast<const AnimalId*>(columns_.front().arrays.front().bytes.data()), size_};
}

std::span<const float> Herd::own_values(std::size_t row) const {
    const auto* const rows = static_cast<const void* const*>(address_of(col::traits.key).first);
    return {static_cast<const float*>(rows[row]), size_};
}

std::vector<Slot> Herd::by_id(Span ids) const {
    std::vector<Slot> slots;
    slots.reserve(std::min<std::size_t>(ids.size(), owned_));
    slots_.for_each(ids, [&](AnimalId /*id*/, Slot slot) {
        if (slot < owned_) slots.push_back(slot);
    });
    return slots;
}

void Herd::resize(std::size_t count) {
    for_each_array(columns_, Keep::tick, [count](const ColumnInfo& column, Array& array) {
        resize_array(column, array, count);
    });
    zeros_.resize(count + 1);
    length_ = size_ = count;
    update_addresses();
}

Slot Herd::add(std::span<const AnimalId> ids) {
    drop_copies();
    const auto first = static_cast<Slot>(size_);
    // The room that copies have used does not hold initial values.
    if (length_ > size_) resize(size_);
    resize(size_ + ids.size());
    for (Slot i = 0; i < ids.size(); ++i) {
        set_item(columns_.front().arrays.front().bytes.data(), first + i, ids[i]);
        slots_.set(ids[i], first + i);
    }
    owned_ = size_;
    ++revision_;
    return first;
}

void Herd::rearrange(std::span<const Slot> slots) {
    const bool loses_some = slots.size() < size_;
    for (const AnimalId id : ids().first(loses_some ? size_ : 0)) slots_.set(id, no_slot);
    Bytes moved;
    for_each_array(columns_, Keep::tick, [&](const ColumnInfo& column, Array& array) {
        moved.resize(slots.size() * column.bytes);
        gather(column, array.bytes.data(), slots, moved.data());
        if (!moved.empty()) std::memcpy(array.bytes.data(), moved.data(), moved.size());
    });
    resize(slots.size());
    owned_ = size_;
    ++revision_;
    for (Slot slot = 0; const AnimalId id : ids()) slots_.set(id, slot++);
    if (loses_some) slots_.free_empty_pages();
}

Bytes Herd::pack_copies(std::span<const Span> runs) const {
    std::uint32_t count = 0;
    for (const Span run : runs) count += run.size();
    std::size_t size = sizeof count;
    for_each_array(columns_, Keep::seen, [&](const ColumnInfo& column, const Array& /*array*/) {
        size += count * column.bytes;
    });
    Bytes packed;
    packed.reserve(size);
    ByteWriter(packed).put(count);
    for_each_array(columns_, Keep::seen, [&](const ColumnInfo& column, const Array& array) {
        for (const Span run : runs)
            packed.insert(packed.end(), array.bytes.data() + run.begin * column.bytes,
                          array.bytes.data() + run.end * column.bytes);
    });
    return packed;
}

void Herd::add_copies(ByteView packed) {
    ByteReader in(packed);
    const std::size_t first = size_;
    const std::size_t count = in.get<std::uint32_t>();
    if (first + count > length_) resize(first + count);
    size_ = first + count;
    for_each_array(columns_, Keep::seen, [&](const ColumnInfo& column, Array& array) {
        in.get_all(std::span(array.bytes).subspan(first * column.bytes, count * column.bytes));
    });
    for (auto slot = static_cast<Slot>(first); const AnimalId id : ids().subspan(first))
        slots_.set(id, slot++);
}

void Herd::drop_copies() {
    for (const AnimalId id : ids().subspan(owned_)) slots_.set(id, no_slot);
    size_ = owned_;
}

void Herd::save_values(Bytes& values) const {
    values.clear();
    for_each_array(columns_, Keep::percept, [&](const ColumnInfo& /*column*/, const Array& array) {
        values.insert(values.end(), array.bytes.begin(), array.bytes.end());
    });
}

void Herd::restore_values(ByteView values) {
    ByteReader in(values);
    for_each_array(columns_, Keep::percept, [&](const ColumnInfo& /*column*/, Array& array) {
        in.get_all(std::span(array.bytes));
    });
}

Chunk Herd::pack(std::span<const Slot> slots, Keep least) const {
    Chunk chunk;
    for_each_array(columns_, least, [&](const ColumnInfo& column, const Array& array) {
        Bytes bytes(slots.size() * column.bytes);
        gather(column, array.bytes.data(), slots, bytes.data());
        chunk.arrays[array.name] = {type_of(column), std::move(bytes)};
    });
    return chunk;
}

std::vector<Slot> Herd::unpack(const Chunk& chunk, Strangers strangers) {
    drop_copies();
    const std::vector<AnimalId> listed = chunk.get<AnimalId>("id");
    if (strangers == Strangers::add) {
        std::vector<AnimalId> unknown = listed;
        std::erase_if(unknown, [this](AnimalId id) { return slot_of(id) != no_slot; });
        add(unknown);
    }
    std::vector<Slot> slots(listed.size());
    std::ranges::transform(listed, slots.begin(), [this](AnimalId id) { return slot_of(id); });
    for_each_array(columns_, Keep::tick, [&](const ColumnInfo& column, Array& array) {
        const auto given = chunk.arrays.find(array.name);
        if (given == chunk.arrays.end()) return;
        with_bits(column, [&]<class Bits>(Bits) {
            for (std::size_t i = 0; i < slots.size(); ++i) {
                if (slots[i] != no_slot)
                    set_item(array.bytes.data(), slots[i],
                             item_at<Bits>(given->second.bytes.data(), i));
            }
        });
    });
    ++revision_;
    std::erase(slots, no_slot);
    return slots;
}

void Herd::check(const Chunk& chunk) const {
    const std::vector<AnimalId> listed = chunk.get<AnimalId>("id");
    if (std::ranges::adjacent_find(listed, std::greater_equal{}) != listed.end())
        throw Malformed("its ids are out of order");
    for_each_array(columns_, Keep::tick, [&](const ColumnInfo& column, const Array& array) {
        const auto given = chunk.arrays.find(array.name);
        if (given == chunk.arrays.end()) return;
        const auto& [type, bytes] = given->second;
        if (type != type_of(column) || bytes.size() != listed.size() * column.bytes)
            throw Malformed(array.name + " has the wrong type or length");
        for (std::size_t i = 0; i < listed.size(); ++i) {
            const double value = value_at(column, bytes.data(), i);
            if (value >= column.bounds.low && value <= column.bounds.high) continue;
            throw Malformed(fmt::format("it has {} in {}; expected {} to {}", value,
                                        excerpt(array.name), column.bounds.low,
                                        column.bounds.high));
        }
    });
}

void Herd::sum_up(Span slots, std::span<std::uint64_t> sums) const {
    std::ranges::fill(sums, 0);
    for_each_array(columns_, Keep::lasting, [&](const ColumnInfo& column, const Array& array) {
        const std::uint64_t key = key_of(array.name);
        with_bits(column, [&]<class Bits>(Bits) {
            for (std::size_t i = 0; i < slots.size(); ++i) {
                const auto bits = item_at<Bits>(array.bytes.data(), slots.begin + i);
                sums[i] += bits == column.initial_bits ? 0 : scrambled(key + std::uint64_t{bits});
            }
        });
    });
}

}  // namespace skittish
