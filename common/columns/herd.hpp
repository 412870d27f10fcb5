#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "common/checkpoint.hpp"
#include "common/columns/column.hpp"
#include "common/columns/digest.hpp"
#include "common/columns/id_table.hpp"

namespace skittish {

/// Where an animal's values lie in the columns now. Unlike an id, it may change at any tick, and no
/// result may depend on it.
using Slot = std::uint32_t;
inline constexpr Slot no_slot = IdTable::none;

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
    /// The first place that `address_of` tries. It is right if it has that key.
    [[nodiscard]] const Address& likely_address_of(std::uint64_t key) const {
        return addresses_[key % places];
    }
    [[nodiscard]] const std::vector<Stored>& columns() const { return columns_; }
    /// What a column that is not in use reads as.
    [[nodiscard]] const void* zeros() const { return zeros_.data(); }

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::size_t owned() const { return owned_; }
    [[nodiscard]] std::span<const AnimalId> ids() const;
    /// A row of col::traits, which must be in use.
    [[nodiscard]] std::span<const float> own_values(std::size_t row) const;
    /// The slots that are owned, in the order of their ids.
    [[nodiscard]] std::vector<Slot> by_id(Span ids = every_id) const;
    /// no_slot if the animal is not here.
    [[nodiscard]] Slot slot_of(AnimalId id) const { return slots_[id]; }
    /// Rises whenever animals that are owned come, go or change their slots.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

    /// Adds animals with these ids and initial values. Returns the first one's slot.
    Slot add(std::span<const AnimalId> ids);
    /// Keeps only the animals that are in `slots`, in that order, and owns them all.
    void rearrange(std::span<const Slot> slots);

    /// What other bands can see of the animals in these runs of slots.
    [[nodiscard]] Bytes pack_copies(std::span<const Span> runs) const;
    /// Takes that from a herd which has the same columns, and adds its animals without owning them.
    void add_copies(ByteView packed);
    void drop_copies();

    /// Replaces `values` with all that lasts between ticks, as it lies in memory.
    void save_values(Bytes& values) const;
    /// Puts those back, in a herd whose slots and columns have not changed since.
    void restore_values(ByteView values);

    /// These animals' columns, of those that are kept at least as long as `least`.
    [[nodiscard]] Chunk pack(std::span<const Slot> slots, Keep least) const;
    /// What `unpack` does with an animal that is not here.
    enum class Strangers : std::uint8_t { add, ignore };
    /// Takes the values in a chunk from `pack`. A column that the chunk lacks is left as it is.
    /// Returns the slots that were written.
    std::vector<Slot> unpack(const Chunk& chunk, Strangers strangers);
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

    std::vector<Stored> columns_;
    std::array<Address, places> addresses_{};  ///< by key, with open addressing
    std::vector<const void*> rows_;
    std::vector<float> zeros_;  ///< never empty, so that its address is no other array's
    IdTable slots_;
    std::size_t length_ = 0;  ///< of every array, which keeps its room for copies between ticks
    std::size_t size_ = 0;
    std::size_t owned_ = 0;
    std::uint64_t revision_ = 0;
};

}  // namespace skittish
