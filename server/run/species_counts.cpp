#include "server/run/species_counts.hpp"

#include <fmt/core.h>

#include <numeric>

#include "common/text.hpp"

namespace skittish {
namespace {

constexpr float afraid = 0.4F;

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

void SpeciesCounts::sample(const World& world) {
    const View<Reads<col::action, col::emotions>> herd(world.herd());
    species_.resize(world.census().living.size());
    std::vector<std::uint32_t> now_afraid(species_.size());
    for (const Cohort& cohort : world.census().cohorts) {
        for (Slot slot = cohort.begin; slot < cohort.end && cohort.mover != Mover::script; ++slot) {
            ++species_[cohort.species].actions.at(index(herd[col::action][slot]));
            now_afraid[cohort.species] += herd[col::emotions][fear_row][slot] > afraid ? 1U : 0U;
        }
    }
    for (std::size_t i = 0; i < species_.size(); ++i) {
        if (now_afraid[i] <= species_[i].most_afraid) continue;
        species_[i].most_afraid = now_afraid[i];
        species_[i].most_afraid_at_s = world.time_s();
    }
}

std::vector<std::string> SpeciesCounts::report(const World& world) const {
    constexpr auto causes =
        std::to_array<std::string_view>({"caught", "starved", "died of thirst"});

    std::vector<std::string> lines;
    for (std::size_t i = 0; i < species_.size(); ++i) {
        const auto count = static_cast<std::uint64_t>(
            std::ranges::count(values_of<col::species>(world.herd()), i));
        if (count == 0) continue;
        const std::string budget = time_budget(species_[i].actions);
        std::string line =
            fmt::format("{} {}: {}", with_commas(count), world.context().conditions.species[i].name,
                        budget.empty() ? "scripted" : budget);
        if (species_[i].most_afraid > 0) {
            line += fmt::format("; {} afraid at {:.0f} s", with_commas(species_[i].most_afraid),
                                species_[i].most_afraid_at_s);
        }
        for (std::size_t cause = 0; cause < causes.size(); ++cause) {
            const auto dead = std::ranges::count_if(world.deaths(), [&](const Death& death) {
                return world.at(col::species, death.id) == i && index(death.cause) == cause;
            });
            if (dead > 0)
                line += fmt::format("; {} {}", with_commas(static_cast<std::uint64_t>(dead)),
                                    causes.at(cause));
        }
        lines.push_back(line);
    }
    return lines;
}

}  // namespace skittish
