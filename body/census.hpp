#pragma once

#include <optional>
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
    Box bounds;  ///< round all its animals, dead or alive, at the start of this tick
};

/// Lists of the animals by kind. They are not state: they follow from the herd, and are kept up as
/// it changes. Each list is in the order of the slots, so no result may depend on its order. During
/// a tick, the lists include the copies of other bands' animals.
class Census {
  public:
    using Columns = View<Reads<col::species, col::mover, col::brain, col::alive, col::meat_s>>;

    std::vector<Cohort> cohorts;            ///< of the animals that this band owns
    std::vector<Cohort> copies;             ///< of the others
    std::vector<std::vector<Slot>> living;  ///< by species
    std::vector<Slot> carcasses;            ///< those with meat left
    /// This rises whenever the carcasses have changed.
    std::uint64_t carrion_edition = 0;

    /// Brings the lists up to date, if they are not.
    void update(const Columns& herd, std::size_t species_count);
    void list_copies(const Columns& herd);
    void drop_copies();
    void note_death(Slot slot) { dead_.push_back(slot); }
    void note_bare_carcass() { carrion_due_ = true; }
    void note_new_brains() { brains_changed_ = true; }

    /// Of those that this band owns.
    [[nodiscard]] std::size_t living_count() const;

  private:
    void list_animals(const Columns& herd, std::span<const Cohort> some);
    void strike_off(const Columns& herd);

    std::optional<std::uint64_t> revision_;  ///< of the herd that was listed
    std::vector<Slot> dead_;                 ///< since then
    bool carrion_due_ = false;
    bool brains_changed_ = false;
    Slot owned_ = 0;
};

/// Sets the bounds of some cohorts.
void measure_cohorts(const Context& context, const View<Reads<col::position>>& herd,
                     std::span<Cohort> cohorts);
inline void measure_own_cohorts(const Context& context, const View<Reads<col::position>>& herd,
                                Census& census) {
    measure_cohorts(context, herd, census.cohorts);
}

}  // namespace skittish
