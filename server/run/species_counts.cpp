#include "server/run/species_counts.hpp"

#include <fmt/core.h>

#include <numeric>

#include "common/text.hpp"
#include "server/ranks/orders.hpp"

namespace skittish {
namespace {

constexpr float afraid = 0.4F;

void add_to(auto& sums, const auto& more) {
    std::ranges::transform(sums, more, sums.begin(), std::plus{});
}

/// "graze 61%, flee 20%", largest first.
std::string time_budget(const std::array<std::uint64_t, action_names.size()>& counts) {
    std::vector<std::size_t> order(counts.size() - 1);
    std::iota(order.begin(), order.end(), 1);  // all but dead
    std::ranges::stable_sort(order, std::greater{},
                             [&](std::size_t action) { return counts.at(action); });
    const auto total =
        static_cast<double>(std::accumulate(counts.begin() + 1, counts.end(), std::uint64_t{0}));
    std::string budget;
    for (const std::size_t action : order) {
        if (counts.at(action) == 0) break;
        const double percent = 100 * static_cast<double>(counts.at(action)) / total;
        budget += fmt::format("{}{} {}%", budget.empty() ? "" : ", ", action_names.at(action),
                              percent < 1 ? "<1" : fmt::format("{:.0f}", percent));
    }
    return budget;
}

}  // namespace

std::vector<SpeciesCount> count_species(const World& world) {
    announce(world, order::Count{});
    const View<Reads<col::action, col::posture, col::emotions>> herd(world.herd());
    const std::span fear = herd[col::emotions][fear_row];
    std::vector<SpeciesCount> counts(world.census().living.size());
    for (const Cohort& cohort : world.census().cohorts) {
        SpeciesCount& count = counts[cohort.species];
        count.animals += cohort.size();
        count.carcasses += static_cast<std::uint64_t>(std::ranges::count(
            herd[col::posture].subspan(cohort.begin, cohort.size()), Posture::dead));
        if (cohort.mover == Mover::script) {
            count.placed += static_cast<std::uint64_t>(
                std::ranges::count_if(herd.ids().subspan(cohort.begin, cohort.size()),
                                      [&](AnimalId id) { return id >= world.model().animals; }));
            continue;
        }
        count.afraid += static_cast<std::uint64_t>(std::ranges::count_if(
            fear.subspan(cohort.begin, cohort.size()), [](float level) { return level > afraid; }));
        for (const Action action : herd[col::action].subspan(cohort.begin, cohort.size()))
            ++count.actions.at(index(action));
    }
    for (std::size_t species = 0; species < counts.size(); ++species) {
        counts[species].births = world.state().births.of_species(species);
        counts[species].deaths = world.state().deaths.of_species(species);
    }
    if (!world.bands().divided()) return counts;

    const auto of_ranks = gather(world, counts);
    for (std::size_t rank = 1; rank < of_ranks.size(); ++rank) {
        for (auto count = counts.begin(); const SpeciesCount& more : of_ranks[rank]) {
            add_to(count->actions, more.actions);
            add_to(count->deaths, more.deaths);
            count->animals += more.animals;
            count->placed += more.placed;
            count->births += more.births;
            count->afraid += more.afraid;
            count++->carcasses += more.carcasses;
        }
    }
    return counts;
}

void SpeciesCounts::follow(const World& world) {
    const auto ticks_per_sample = static_cast<Tick>(std::max(world.model().tick_rate_hz / 2, 1.0));
    if ((world.tick() - 1) % ticks_per_sample != 0) return;
    const std::vector<SpeciesCount> now = count_species(world);
    species_.resize(now.size());
    for (std::size_t i = 0; i < species_.size(); ++i) {
        add_to(species_[i].actions, now[i].actions);
        if (now[i].afraid <= species_[i].most_afraid) continue;
        species_[i].most_afraid = now[i].afraid;
        species_[i].most_afraid_at_s = world.time_s();
    }
}

std::vector<std::string> SpeciesCounts::report(const World& world,
                                               std::span<const SpeciesCount> at_end) const {
    constexpr auto causes =
        std::to_array<std::string_view>({"caught", "starved", "died of thirst", "died of old age"});

    std::vector<std::string> lines;
    for (std::size_t i = 0; i < species_.size(); ++i) {
        const bool breeds = index_of(world.model().breeding_species(), i).has_value();
        const std::uint64_t count = at_end[i].animals - (breeds ? at_end[i].carcasses : 0);
        const std::string budget = time_budget(species_[i].actions);
        if (count == 0 && (!breeds || budget.empty())) continue;
        std::string line = fmt::format(
            "{} {}{}: {}", with_commas(count), world.context().conditions.species[i].name,
            breeds ? " alive at the end" : "", budget.empty() ? "scripted" : budget);
        if (species_[i].most_afraid > 0) {
            line += fmt::format("; {} afraid at {:.0f} s", with_commas(species_[i].most_afraid),
                                species_[i].most_afraid_at_s);
        }
        if (breeds) line += fmt::format("; {} born", with_commas(at_end[i].births));
        for (std::size_t cause = 0; cause < causes.size(); ++cause) {
            if (const std::uint64_t dead = at_end[i].deaths.at(cause); dead > 0)
                line += fmt::format("; {} {}", with_commas(dead), causes.at(cause));
        }
        lines.push_back(line);
    }
    return lines;
}

}  // namespace skittish
