#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "common/checkpoint.hpp"
#include "common/columns/column.hpp"
#include "common/columns/digest.hpp"
#include "common/maths/strips.hpp"

namespace skittish {

/// Where an animal's values lie in the columns now. Unlike an id, it may change at any tick, and no
/// result may depend on it.
using Slot = std::uint32_t;
inline constexpr Slot no_slot = ~Slot{0};

/// Every animal's values, as columns indexed by slot. It knows no column but the id: the others are
/// added by `use`, and one that was never added reads as all 0. Code reaches them through a View.
///
/// In a band, the animals that the band owns come first. Copies of the neighbouring bands' animals
/// follow them, with only the columns that are seen.
class Herd {
  public:
    /// One number for each animal: a whole column, one side of a vector, or one row.
    struct Array {
        std::string name;  ///< empty for a row that is not in use
        std::vector<std::byte, ColumnAllocator<std::byte>> bytes;

        [[nodiscard]] bool in_use() const { return !name.empty(); }
    };
    struct Stored {
        const ColumnInfo* info;
        std::vector<Array> arrays;
    };

    /// Where a column's values are now, kept flat because every phase of every tick looks it up.
    struct Address {
        std::uint64_t key = 0;
        /// Its one or two arrays. For a column of rows, these bound a list of the rows' arrays, in
        /// which a row that is not in use has `zeros`.
        const void* first = nullptr;
        const void* second = nullptr;
        const Stored* stored = nullptr;
    };

    Herd();
    Herd(const Herd& other) { *this = other; }
    Herd(Herd&&) noexcept = default;
    Herd& operator=(const Herd& other);
    Herd& operator=(Herd&&) noexcept = default;
    ~Herd() = default;

    /// Stores a column from now on, or one row of it, whose name then ends with `label`.
    void use(const ColumnInfo& column, std::size_t row = 0, std::string_view label = {});
    /// Null for a column that is not in use.
    [[nodiscard]] const Stored* find(std::uint64_t key) const { return address_of(key).stored; }
    /// All null for a column that is not in use.
    [[nodiscard]] const Address& address_of(std::uint64_t key) const {
        return addresses_[place_of(key)];
    }
    [[nodiscard]] const std::vector<Stored>& columns() const { return columns_; }
    /// What a column that is not in use reads as.
    [[nodiscard]] const void* zeros() const { return zeros_.data(); }

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::size_t owned() const { return owned_; }
    [[nodiscard]] std::span<const AnimalId> ids() const;
    /// Every slot, in the order of the ids.
    [[nodiscard]] std::span<const Slot> by_id() const { return by_id_; }
    /// no_slot if the animal is not here.
    [[nodiscard]] Slot slot_of(AnimalId id) const;
    /// Rises whenever animals come, go or change their slots.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

    /// Adds `count` animals with the ids from `first` and initial values. Returns the first's slot.
    Slot add(AnimalId first, std::uint32_t count);
    /// Keeps only the animals that are in `slots`, in that order, and owns them all.
    void rearrange(std::span<const Slot> slots);
    /// Keeps only the first `count` slots.
    void truncate(std::size_t count);

    /// These animals' columns, of those that are kept at least as long as `least`.
    [[nodiscard]] Chunk pack(std::span<const Slot> slots, Keep least) const;
    /// Takes the values in a chunk from `pack`, and adds the animals that are not here yet. A
    /// column that the chunk lacks is left as it is. Returns the animals' slots.
    std::vector<Slot> unpack(const Chunk& chunk);
    /// Adds a neighbouring band's animals after those that are owned.
    void unpack_copies(const Chunk& chunk);
    /// Throws Malformed unless every column in `chunk` has the right type, length and bounds.
    void check(const Chunk& chunk) const;

    /// For each of `slots`, a sum over its lasting values that differ from their initial ones. So
    /// the sum is the same whichever columns are in use.
    void sum_up(Span slots, std::span<std::uint64_t> sums) const;

  private:
    static constexpr std::size_t places = 512;

    [[nodiscard]] std::size_t place_of(std::uint64_t key) const {
        std::size_t place = key % places;
        while (addresses_[place].key != key && addresses_[place].key != 0)
            place = (place + 1) % places;
        return place;
    }
    void update_addresses();
    void resize(std::size_t count);
    void sort_by_id(std::size_t sorted);

    std::vector<Stored> columns_;
    std::array<Address, places> addresses_{};  ///< by key, with open addressing
    std::vector<const void*> rows_;
    std::vector<float> zeros_;  ///< never empty, so that its address is no other array's
    std::vector<Slot> by_id_;
    std::size_t size_ = 0;
    std::size_t owned_ = 0;
    std::uint64_t revision_ = 0;
};

}  // namespace skittish
