#pragma once

#include <vector>

#include "body/columns.hpp"
#include "body/context.hpp"

namespace skittish {

namespace col {
/// The number of the animal's brain among the world's, and of the one that it was born with.
inline constexpr Of<"brain", std::uint16_t> brain{"", bounds::up_to(0xFFFF), lasting};
inline constexpr Of<"brain.born_with", std::uint16_t> born_with{"", brain.bounds, lasting};
}  // namespace col

/// Animals in consecutive slots that are alike, so that a kernel can treat their species and their
/// brain as constants.
struct Cohort : Span {
    /// Small enough to share among threads, and for its columns to stay in the cache.
    static constexpr std::uint32_t largest = 512;

    std::uint8_t species = 0;
    Mover mover = Mover::legs;
    std::uint16_t brain = 0;
};

/// Lists of the animals by kind. They are not state: they follow from the herd, and are kept up as
/// it changes. Each list holds slots in the order of their ids, and includes the copies of other
/// bands' animals.
class Census {
  public:
    using Columns = View<Reads<col::species, col::mover, col::brain, col::alive, col::meat_s>>;

    /// Only of the animals that this band owns.
    std::vector<Cohort> cohorts;
    std::vector<std::vector<Slot>> living;  ///< by species
    std::vector<Slot> walkers;              ///< the living that are not in the air
    std::vector<Slot> carcasses;            ///< those with meat left
    /// These rise when every list is made again, and when the carcasses have changed.
    std::uint64_t edition = 0;
    std::uint64_t carrion_edition = 0;

    /// Brings the lists up to date, if they are not.
    void update(const Columns& herd, std::size_t species_count);
    void note_death(Slot slot) { dead_.push_back(slot); }
    void note_bare_carcass() { carrion_due_ = true; }
    void note_new_brains() { brains_changed_ = true; }

    [[nodiscard]] std::size_t living_count() const;

  private:
    void list_cohorts(const Columns& herd);
    void list_everyone(const Columns& herd, std::size_t species_count);
    void strike_off(const Columns& herd);

    std::uint64_t revision_ = 0;  ///< of the herd that was listed
    std::vector<Slot> dead_;      ///< since then
    bool carrion_due_ = false;
    bool brains_changed_ = false;
};

}  // namespace skittish
