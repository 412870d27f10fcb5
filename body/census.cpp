#include "body/census.hpp"

#include <utility>

namespace skittish {
namespace {

/// Takes `gone` out of `slots`. Both are in the order of `id_at`.
void remove_from(std::vector<Slot>& slots, std::span<const Slot> gone, const auto& id_at) {
    auto kept = std::ranges::lower_bound(slots, id_at(gone.front()), {}, id_at);
    auto next = kept;
    for (const Slot slot : gone) {
        const auto found = std::ranges::lower_bound(next, slots.end(), id_at(slot), {}, id_at);
        if (found == slots.end() || *found != slot) continue;
        kept = kept == next ? found : std::copy(next, found, kept);
        next = found + 1;
    }
    slots.erase(kept, next);
}

}  // namespace

void Census::update(const Columns& herd, std::size_t species_count) {
    const bool all_new = revision_ != herd.revision() || edition == 0;
    if (std::exchange(brains_changed_, false) || all_new) list_cohorts(herd);
    if (all_new) {
        list_everyone(herd, species_count);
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

void Census::list_cohorts(const Columns& herd) {
    cohorts.clear();
    for (Slot slot = 0; herd.owns(slot); ++slot) {
        const Cohort own{
            {slot, slot}, herd[col::species][slot], herd[col::mover][slot], herd[col::brain][slot]};
        const auto joins = [&](const Cohort& last) {
            return last.species == own.species && last.mover == own.mover &&
                   last.brain == own.brain && last.size() < Cohort::largest;
        };
        if (cohorts.empty() || !joins(cohorts.back())) cohorts.push_back(own);
        ++cohorts.back().end;
    }
}

void Census::list_everyone(const Columns& herd, std::size_t species_count) {
    ++edition;
    living.resize(species_count);
    for (std::vector<Slot>& slots : living) slots.clear();
    walkers.clear();
    walkers.reserve(herd.size());
    carcasses.clear();
    for (const Slot slot : herd.by_id()) {
        if (herd[col::alive][slot] == 0) {
            carcasses.push_back(slot);
            continue;
        }
        living[herd[col::species][slot]].push_back(slot);
        if (herd[col::mover][slot] != Mover::wings) walkers.push_back(slot);
    }
}

/// In a large herd someone dies at nearly every tick, so the lists are mended, not made again.
void Census::strike_off(const Columns& herd) {
    const auto id_at = [&](Slot slot) { return herd.id(slot); };
    std::ranges::sort(dead_, {}, id_at);
    remove_from(walkers, dead_, id_at);
    for (std::vector<Slot>& slots : living) remove_from(slots, dead_, id_at);
    for (const Slot slot : dead_)
        carcasses.insert(std::ranges::lower_bound(carcasses, id_at(slot), {}, id_at), slot);
}

std::size_t Census::living_count() const {
    std::size_t count = 0;
    for (const std::vector<Slot>& slots : living) count += slots.size();
    return count;
}

}  // namespace skittish
