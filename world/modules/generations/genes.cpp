#include "world/modules/generations/genes.hpp"

#include <ranges>

#include "common/maths/portable.hpp"
#include "common/maths/random.hpp"
#include "common/text.hpp"

namespace skittish {
namespace {

/// Two independent draws from the standard normal distribution, by Box and Muller's method.
Vec2 normal_pair(const std::array<float, 4>& chance) {
    const double radius = std::sqrt(std::max(-2 * portable::log(1.0 - chance[0]), 0.0));
    return portable::direction(2 * portable::pi * chance[1]) * static_cast<float>(radius);
}

}  // namespace

std::span<const Gene> genes_of(const Species& species) {
    const auto* const heredity = species.modules.find<Heredity>();
    return heredity != nullptr ? std::span(heredity->genes) : std::span<const Gene>();
}

std::optional<std::size_t> number_of_gene(const Species& species, std::string_view name) {
    return index_of(std::views::transform(genes_of(species), &Gene::name), name);
}

// In spreads, with heritability h², mutation m, and N(variance) a normal draw:
//   a founder's breeding value is  a = N(h²),
//   a child's is                   a = (mother's + father's) / 2 + N(h² / 2 + m²),
//   and the value that shows is    a + N(1 - h²).
// Only the value that shows is held to its bounds, so they do not push the mean about.
void inherit(const Context& context, const Inheriting& herd, Slot slot, Slot mother) {
    const Species& species = context.conditions.species[herd[col::species][slot]];
    const auto& [genes, middles] = species.modules.get<Heredity>();
    for (std::uint32_t row = 0; row < middles.size(); ++row) {
        float value = herd[col::sex][slot] == Sex::male ? middles[row].male : middles[row].female;
        if (row < genes.size()) {
            const Gene& gene = genes[row];
            const Vec2 normal = normal_pair(draw(context.seed, Purpose::genes, herd.id(slot), row));
            const std::span bred = herd[col::breeding_values][row];
            bred[slot] =
                mother == no_slot
                    ? normal.x * std::sqrt(gene.heritability)
                    : (bred[mother] + herd[col::mates_values][row][mother]) / 2 +
                          normal.x * std::sqrt(gene.heritability / 2 + square(gene.mutation));
            value += gene.spread * (bred[slot] + normal.y * std::sqrt(1 - gene.heritability));
        }
        herd[col::traits][row][slot] =
            std::clamp(value, species.traits[row].low, species.traits[row].high);
    }
}

float cost_of_genes(const Species& species, const View<Reads<col::traits>>& herd, Slot slot) {
    float cost = 0;
    for (std::size_t row = 0; const Gene& gene : genes_of(species)) {
        const Species::Varied& trait = species.traits[row];
        const float value = herd[col::traits][row++][slot];
        if (trait.high > trait.low)
            cost += gene.cost *
                    ((value - (gene.cost > 0 ? trait.low : trait.high)) / (trait.high - trait.low));
    }
    return cost;
}

}  // namespace skittish
