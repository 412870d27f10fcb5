#pragma once

#include "common/columns/herd.hpp"
#include "common/trait.hpp"

namespace skittish {

/// The columns that a View may read, and those that it may also write.
template <const auto&... columns>
struct Reads {};
template <const auto&... columns>
struct Writes {};

/// What a View gives for a column of rows.
template <class T>
class RowSpans {
  public:
    RowSpans(std::span<const void* const> rows, const Herd& herd)
        : rows_(rows), zeros_(herd.zeros()), animals_(herd.size()) {}

    /// One more than the last row that is in use.
    [[nodiscard]] std::size_t size() const { return rows_.size(); }
    [[nodiscard]] bool has(std::size_t row) const { return row < size() && rows_[row] != zeros_; }
    /// A row that is not in use reads as all 0, and must not be written.
    std::span<T> operator[](std::size_t row) const {
        // NOLINTNEXTLINE(*-const-cast): T is const unless the View was made from a mutable herd
        void* const first = const_cast<void*>(row < size() ? rows_[row] : zeros_);
        return {static_cast<T*>(first), animals_};
    }
    /// Sets an animal's number in every row to 0.
    void clear(Slot slot) const {
        for (std::size_t row = 0; row < size(); ++row) {
            if (has(row)) (*this)[row][slot] = 0;
        }
    }

  private:
    std::span<const void* const> rows_;
    const void* zeros_;
    std::size_t animals_;
};

namespace view_parts {

template <const auto& declared, bool can_write>
struct Use {
    static constexpr const ColumnInfo* column = &declared;
    static constexpr std::uint64_t key = std::remove_cvref_t<decltype(declared)>::name_key;
    static constexpr bool writes = can_write;
};

/// As in Herd::Address.
struct Pointers {
    const void* first;
    const void* second;
};

Pointers search_for(const Herd& herd, const ColumnInfo& column, bool writes);

// A small herd spends a good part of its tick on this.
[[gnu::always_inline]] inline Pointers pointers_to(const Herd& herd, const ColumnInfo& column,
                                                   bool writes) {
    const Herd::Address& address = herd.likely_address_of(column.key);
    if (address.key == column.key) [[likely]]
        return {address.first, address.second};
    return search_for(herd, column, writes);
}

template <class... Uses>
class ColumnView {
    static constexpr std::size_t count = sizeof...(Uses);

    /// Where a column is among the uses, or `count`.
    static consteval std::size_t place_of(std::uint64_t key, bool to_write) {
        const std::array<std::uint64_t, count> keys{Uses::key...};
        const std::array<bool, count> writable{Uses::writes...};
        std::size_t place = 0;
        while (place < count && (keys.at(place) != key || (to_write && !writable.at(place))))
            ++place;
        return place;
    }

  public:
    static constexpr bool writes = (Uses::writes || ...);
    template <class Use>
    static constexpr bool allows = place_of(Use::key, Use::writes) < count;

    // NOLINTBEGIN(*-explicit-constructor): a function's parameter says what it needs
    ColumnView(std::conditional_t<writes, Herd, const Herd>& herd)
        : herd_(&herd), pointers_{pointers_to(herd, *Uses::column, Uses::writes)...} {}

    /// A view of fewer columns, for a function that a phase calls.
    template <class... Wider>
        requires(ColumnView<Wider...>::template allows<Uses> && ...)
    ColumnView(const ColumnView<Wider...>& wider)
        : herd_(wider.herd_),
          pointers_{
              std::get<ColumnView<Wider...>::place_of(Uses::key, false)>(wider.pointers_)...} {}
    // NOLINTEND(*-explicit-constructor)

    /// The column's values by slot. They are constant unless the column is among the Writes.
    template <class Column>
        requires(place_of(Column::name_key, false) < count)
    [[gnu::always_inline]] auto operator[](const Column& /*column*/) const {
        using Number = std::conditional_t<(place_of(Column::name_key, true) < count),
                                          typename Column::Number, const typename Column::Number>;
        const Pointers& at = std::get<place_of(Column::name_key, false)>(pointers_);
        const auto numbers = [this](const void* data) {
            // NOLINTNEXTLINE(*-const-cast): as in RowSpans
            return std::span(static_cast<Number*>(const_cast<void*>(data)), herd_->size());
        };
        if constexpr (Column::form == ColumnInfo::Shape::rows) {
            using Row = const void* const;
            return RowSpans<Number>({static_cast<Row*>(at.first), static_cast<Row*>(at.second)},
                                    *herd_);
        } else if constexpr (Column::form == ColumnInfo::Shape::vector) {
            return Vec2Span<Number>{numbers(at.first), numbers(at.second)};
        } else {
            return numbers(at.first);
        }
    }

    /// One animal's value of a trait of its species. Traits are fixed at birth, so any view may
    /// read them.
    template <class Number>
    [[nodiscard]] Number own(const TraitOf<Number>& trait, Slot slot) const {
        return trait.varies() ? own_values(trait)[slot] : trait.usual;
    }
    /// The values by slot, of a trait that varies.
    [[nodiscard]] std::span<const float> own_values(const Variation& trait) const {
        return herd_->own_values(trait.row);
    }

    [[nodiscard]] std::size_t size() const { return herd_->size(); }
    [[nodiscard]] AnimalId id(Slot slot) const { return herd_->ids()[slot]; }
    [[nodiscard]] std::size_t owned() const { return herd_->owned(); }
    /// The slots of those among `ids` that are owned, in order.
    [[nodiscard]] std::vector<Slot> by_id(Span ids) const { return herd_->by_id(ids); }
    [[nodiscard]] std::span<const AnimalId> ids() const { return herd_->ids(); }
    /// no_slot if the animal is not here.
    [[nodiscard]] Slot slot_of(AnimalId id) const { return herd_->slot_of(id); }
    /// False for no_slot, and for a copy of another band's animal.
    [[nodiscard]] bool owns(Slot slot) const { return slot < herd_->owned(); }
    [[nodiscard]] std::uint64_t revision() const { return herd_->revision(); }

    /// Calls `visit(column, whether it is written)` for each column.
    static void list(const auto& visit) { (visit(*Uses::column, Uses::writes), ...); }

  private:
    template <class... Other>
    friend class ColumnView;

    const Herd* herd_;
    std::array<Pointers, count> pointers_;
};

template <class... Uses, const auto&... columns>
ColumnView<Uses..., Use<columns, false>...> operator+(ColumnView<Uses...>, Reads<columns...>);
template <class... Uses, const auto&... columns>
ColumnView<Uses..., Use<columns, true>...> operator+(ColumnView<Uses...>, Writes<columns...>);
template <class... Uses, class... More>
ColumnView<Uses..., More...> operator+(ColumnView<Uses...>, ColumnView<More...>);

}  // namespace view_parts

/// Some of a herd's columns, for as long as no animal is added, dropped or moved to another slot.
/// Each part is a Reads, a Writes or another View:
///
///     View<Reads<col::velocity>, Writes<col::position>> herd;
///     herd[col::position].set(slot, herd[col::position][slot] + herd[col::velocity][slot] * dt_s);
///
/// Using any other column, or writing to one that is only read, does not compile.
template <class... Parts>
using View = decltype((std::declval<view_parts::ColumnView<>>() + ... + std::declval<Parts>()));

template <class T>
inline constexpr bool is_view = false;
template <class... Uses>
inline constexpr bool is_view<view_parts::ColumnView<Uses...>> = true;

/// One animal's value, in a column that is known only at run time to be in use. It is 0 for
/// no_slot.
template <class Column>
auto value_of(const Herd& herd, const Column& column, Slot slot, std::size_t row = 0) {
    const Herd::Stored* const stored = slot == no_slot ? nullptr : herd.find(column.key);
    const auto number = [&](std::size_t array) {
        using Number = typename Column::Number;
        const bool known =
            stored && array < stored->arrays.size() && stored->arrays[array].in_use();
        return known ? reinterpret_cast<const Number*>(stored->arrays[array].bytes.data())[slot]
                     : Number{};
    };
    if constexpr (Column::form == ColumnInfo::Shape::vector) {
        return Vec2{number(0), number(1)};
    } else {
        return number(row);
    }
}

/// One column of a herd, to read.
template <const auto& column>
auto values_of(const Herd& herd) {
    return View<Reads<column>>(herd)[column];
}

}  // namespace skittish
