#pragma once

#include <optional>
#include <string>

#include "body/life.hpp"
#include "common/xml/reader.hpp"

/// Inheritance by Fisher's infinitesimal model, as in Barton, Etheridge and Véber, "The
/// infinitesimal model: Definition, derivation, and implications" (2017).
namespace skittish {

class TraitFinder;

/// A <gene>. Its bounds are those of its row of Species::traits.
struct Gene {
    std::string name;
    float heritability = 0.5F;
    float spread = 1;    ///< the founders' standard deviation
    float mutation = 0;  ///< the standard deviation that each birth adds, in spreads
    /// The share by which hunger grows faster at the high bound than at the low or, if this is
    /// negative, at the low than at the high.
    float cost = 0;
};

/// How a species' individuals come by their traits. It is in Species::modules.
struct Heredity {
    struct BySex {
        float female;
        float male;
    };

    std::vector<Gene> genes;    ///< these are the first of Species::traits
    std::vector<BySex> middle;  ///< the founders' mean of each of Species::traits
};

/// Empty for a species that does not breed.
std::span<const Gene> genes_of(const Species& species);
std::optional<std::size_t> number_of_gene(const Species& species, std::string_view name);

namespace col {
inline constexpr Of<"life.sex", Sex> sex{"", bounds::one_of(sex_names), seen};
/// The part of each gene's value that is passed on: its breeding value, in spreads from the middle.
inline constexpr Of<"gene.own", Rows<float>> breeding_values{"", bounds::within(1e6), seen};
/// Those of the father of the litter that a female carries.
inline constexpr Of<"gene.mate", Rows<float>> mates_values{"", breeding_values.bounds, lasting};
}  // namespace col

using Inheriting = View<Reads<col::species, col::sex, col::mates_values>,
                        Writes<col::breeding_values, col::traits>>;
/// Gives a newborn its traits. For a founder, `mother` is no_slot.
void inherit(const Context& context, const Inheriting& herd, Slot slot, Slot mother);

/// The share by which an animal's genes make its hunger grow faster.
float cost_of_genes(const Species& species, const View<Reads<col::traits>>& herd, Slot slot);

/// Reads a species' <gene>s, <male> and <female>.
void read_heredity(const xml::Element& root, TraitFinder& finder, Species& species);
/// The values of its genes that can change during a run.
void read_gene_values(const xml::Element& root, Species& species);

}  // namespace skittish
