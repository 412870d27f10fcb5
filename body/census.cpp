#include "body/census.hpp"

#include <utility>

namespace skittish {
namespace {

/// Takes `gone` out of `slots`. Both are in order.
void remove_from(std::vector<Slot>& slots, std::span<const Slot> gone) {
    auto kept = std::ranges::lower_bound(slots, gone.front());
    auto next = kept;
    for (const Slot slot : gone) {
        const auto found = std::lower_bound(next, slots.end(), slot);
        if (found == slots.end() || *found != slot) continue;
        kept = kept == next ? found : std::copy(next, found, kept);
        next = found + 1;
    }
    slots.erase(kept, next);
}

/// A copy's brain is not known, and does not matter.
void list_cohorts(const Census::Columns& herd, Span slots, std::vector<Cohort>& cohorts) {
    cohorts.clear();
    const auto species = herd[col::species];
    const auto movers = herd[col::mover];
    const auto brain_at = [&, brains = herd[col::brain], owned = herd.owns(slots.begin)](
                              Slot slot) { return owned ? brains[slot] : std::uint16_t{0}; };
    for (Slot first = slots.begin; first < slots.end; first = cohorts.back().end) {
        Cohort cohort{{first, first + 1}, species[first], movers[first], brain_at(first)};
        const Slot last = std::min(first + Cohort::largest, slots.end);
        while (cohort.end < last && species[cohort.end] == cohort.species &&
               movers[cohort.end] == cohort.mover && brain_at(cohort.end) == cohort.brain)
            ++cohort.end;
        cohorts.push_back(cohort);
    }
}

}  // namespace

void Census::update(const Columns& herd, std::size_t species_count) {
    const bool all_new = revision_ != herd.revision();
    owned_ = static_cast<Slot>(herd.owned());
    if (std::exchange(brains_changed_, false) || all_new) list_cohorts(herd, {0, owned_}, cohorts);
    if (all_new) {
        living.resize(species_count);
        for (std::vector<Slot>& slots : living) slots.clear();
        carcasses.clear();
        copies.clear();
        list_animals(herd, cohorts);
    } else if (!dead_.empty()) {
        strike_off(herd);
    } else if (!carrion_due_) {
        return;
    }
    std::erase_if(carcasses, [&](Slot slot) { return herd[col::meat_s][slot] <= 0; });
    ++carrion_edition;
    revision_ = herd.revision();
    dead_.clear();
    carrion_due_ = false;
}

void Census::list_animals(const Columns& herd, std::span<const Cohort> some) {
    const auto alive = herd[col::alive];
    for (const Cohort& cohort : some) {
        std::vector<Slot>& of_species = living[cohort.species];
        for (Slot slot = cohort.begin; slot < cohort.end; ++slot) {
            if (alive[slot] != 0) {
                of_species.push_back(slot);
            } else if (herd[col::meat_s][slot] > 0) {
                carcasses.push_back(slot);
            }
        }
    }
}

void Census::list_copies(const Columns& herd) {
    list_cohorts(herd, {owned_, static_cast<Slot>(herd.size())}, copies);
    list_animals(herd, copies);
    ++carrion_edition;
}

void Census::drop_copies() {
    const auto drop_from = [this](std::vector<Slot>& slots) {
        slots.erase(std::ranges::lower_bound(slots, owned_), slots.end());
    };
    std::ranges::for_each(living, drop_from);
    drop_from(carcasses);
    copies.clear();
}

/// In a large herd someone dies at nearly every tick, so the lists are mended, not made again.
void Census::strike_off(const Columns& herd) {
    std::ranges::sort(dead_);
    for (std::vector<Slot>& slots : living) remove_from(slots, dead_);
    for (const Slot slot : dead_) {
        if (herd[col::meat_s][slot] > 0)
            carcasses.insert(std::ranges::lower_bound(carcasses, slot), slot);
    }
}

std::size_t Census::living_count() const {
    std::size_t count = 0;
    for (const std::vector<Slot>& slots : living)
        count +=
            copies.empty()
                ? slots.size()
                : static_cast<std::size_t>(std::ranges::lower_bound(slots, owned_) - slots.begin());
    return count;
}

}  // namespace skittish
